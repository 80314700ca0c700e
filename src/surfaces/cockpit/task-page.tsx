import type { Explanation } from "../../reasoning/explain.ts";
import { type Field, fieldsOf } from "../../reasoning/fields.ts";
import { ofKind, type StoredRecord } from "../../reasoning/records.ts";
import { REASONING_WORDING } from "../../reasoning/wording.ts";
import type { TaskSummary, Usage } from "../../store/shared.ts";
import { beijingTime } from "../../support/clock.ts";
import type { Language } from "../../support/language.ts";
import { yuan } from "../../support/text.ts";
import { Diagram } from "./diagram.tsx";
import { Badge, Card, type Element } from "./layout.tsx";
import { anchorOf, pathOf } from "./paths.ts";
import { TaskBadges } from "./task-list.tsx";
import { toneOf } from "./tones.ts";
import { COCKPIT_WORDING } from "./wording.ts";

const RECORDS_SHOWN = 200;

const Fields = ({ fields, shown }: { fields: Field[]; shown: StoredRecord[] }): Element => (
  <dl>
    {fields.map(({ label, text, role }) => (
      <>
        <dt>{label}</dt>
        <dd>
          {role === "reference" ? (
            <a href={shown.some(({ id }) => id === text) ? anchorOf(text) : pathOf(text)}>{text}</a>
          ) : (
            text
          )}
        </dd>
      </>
    ))}
  </dl>
);

function Entry(props: { record: StoredRecord; task: string; shown: StoredRecord[]; language: Language }): Element {
  const { record, shown, language } = props;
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
          {beijingTime(Date.parse(record.recorded_at))}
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

export function TaskPage(props: {
  explanation: Explanation;
  /** Absent until the shared task index has caught up with this task. */
  summary: TaskSummary | undefined;
  usage: Usage;
  /** Advisors' titles by id. */
  titles: Map<string, string>;
  language: Language;
}): Element {
  const { explanation, summary, usage, language } = props;
  const text = COCKPIT_WORDING[language];
  const { task } = explanation.record;
  const chain = explanation.chain.slice(-RECORDS_SHOWN);
  const assessments = ofKind(explanation.chain, "assessment");
  const known = new Set(assessments.map(({ id }) => id));
  return (
    <>
      <header class="title">
        <h1>{assessments.find((one) => one.task === task)?.body.subject ?? task}</h1>
        <p class="facts soft">
          {summary && <TaskBadges summary={summary} language={language} />}
          <code>{task}</code>
          {summary && <span>{summary.chat ? `${text.chat} ${summary.chat}` : text.fromApi}</span>}
          {usage.calls > usage.unpricedCalls && <span>{`${text.spend} ${yuan(usage.yuan)}`}</span>}
          {usage.estimatedCalls > 0 && <span>{text.estimated(usage.estimatedCalls)}</span>}
        </p>
      </header>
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
              <Entry record={record} task={task} shown={chain} language={language} />
            ))}
          </ol>
        </Card>
      </div>
    </>
  );
}
