import type { Explanation } from "../../reasoning/explain.ts";
import { type Field, fieldsOf } from "../../reasoning/fields.ts";
import { ofKind, type StoredRecord } from "../../reasoning/records.ts";
import { REASONING_WORDING } from "../../reasoning/wording.ts";
import { Diagram } from "./diagram.tsx";
import { Badge, Card, type Element } from "./layout.tsx";
import { Markdown } from "./markdown.tsx";
import { anchorOf, pathOf } from "./paths.ts";
import type { Reading } from "./reading.ts";
import { toneOf } from "./tones.ts";
import { COCKPIT_WORDING } from "./wording.ts";

const RECORDS_SHOWN = 200;

const Fields = ({ fields, shown }: { fields: Field[]; shown: StoredRecord[] }): Element => (
  <dl>
    {fields.map(({ label, text, role, isMarkdown }) => (
      <>
        <dt>{label}</dt>
        <dd>
          {role === "reference" ? (
            <a href={shown.some(({ id }) => id === text) ? anchorOf(text) : pathOf(text)}>{text}</a>
          ) : isMarkdown ? (
            <Markdown text={text} />
          ) : (
            text
          )}
        </dd>
      </>
    ))}
  </dl>
);

function Entry(props: { record: StoredRecord; task: string; shown: StoredRecord[]; reading: Reading }): Element {
  const { record, shown, reading } = props;
  const { language } = reading;
  const text = COCKPIT_WORDING[language];
  const removed = record.redacted.length > 0 ? [{ label: text.redacted, text: record.redacted.join(", ") }] : [];
  const fields: Field[] = [...fieldsOf(record.body, shown, language), ...removed];
  const details = fields.filter(({ role }) => role === "detail");
  return (
    <li id={record.id} class={toneOf(record.body)}>
      <div class="facts">
        <h3>{REASONING_WORDING[language].kind[record.body.kind]}</h3>
        <code class="soft">{record.id}</code>
        <time class="soft" datetime={record.recorded_at}>
          {reading.time(Date.parse(record.recorded_at)) + record.recorded_at.slice(16, 19)}
        </time>
        {record.task !== props.task && <Badge tone="idle">{text.otherTask}</Badge>}
      </div>
      <Fields fields={fields.filter(({ role }) => role !== "detail")} shown={shown} />
      {details.length > 0 && (
        <details>
          <summary>{text.details(details.length)}</summary>
          <Fields fields={details} shown={shown} />
        </details>
      )}
    </li>
  );
}

export function TaskRecords(props: {
  explanation: Explanation;
  /** Advisors' titles by id. */
  titles: Map<string, string>;
  reading: Reading;
}): Element {
  const { explanation, reading } = props;
  const { language } = reading;
  const text = COCKPIT_WORDING[language];
  const { task } = explanation.record;
  const chain = explanation.chain.slice(-RECORDS_SHOWN);
  const assessments = ofKind(explanation.chain, "assessment");
  const known = new Set(assessments.map(({ id }) => id));
  return (
    <>
      {assessments.some(({ body }) => body.follows && !known.has(body.follows)) && (
        <p class="notice idle">{text.forgotten}</p>
      )}
      {chain.length < explanation.chain.length && (
        <p class="notice idle">{text.shortened(chain.length, explanation.chain.length)}</p>
      )}
      <div class="split">
        <Card title={text.provenance} hint={text.provenanceHint}>
          <Diagram chain={chain} titles={props.titles} language={language} />
        </Card>
        <Card title={text.timeline}>
          <ol class="timeline">
            {chain.map((record) => (
              <Entry record={record} task={task} shown={chain} reading={reading} />
            ))}
          </ol>
        </Card>
      </div>
    </>
  );
}
