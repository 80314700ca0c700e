import type { Explanation } from "../../reasoning/explain.ts";
import { ofKind } from "../../reasoning/records.ts";
import type { TaskTexts } from "../../store/chat-reader.ts";
import type { Usage } from "../../store/shared.ts";
import type { ListedTask } from "../../store/task-search.ts";
import { excerpt, yuan } from "../../support/text.ts";
import { Card, type Element, Notices } from "./layout.tsx";
import { Markdown } from "./markdown.tsx";
import { OutcomeBadge } from "./outcomes.tsx";
import { pathOf } from "./paths.ts";
import type { Reading } from "./reading.ts";
import { Origin } from "./task-list.tsx";
import { TaskRecords } from "./task-records.tsx";
import { TASKS_WORDING, type TasksWording } from "./tasks-wording.ts";
import { COCKPIT_WORDING } from "./wording.ts";

const TITLE_LENGTH = 80;

function Answer({ texts, isOpen, say }: { texts: TaskTexts; isOpen: boolean; say: TasksWording }): Element {
  const { answer, isDraft, warnings, correctedBy } = texts;
  return (
    <Card title={answer && isDraft ? say.draft : say.answer}>
      {correctedBy && (
        <p class="notice warn">
          {say.correctedBy} <a href={pathOf(correctedBy)}>{correctedBy}</a>
        </p>
      )}
      {answer ? <Markdown text={answer} /> : <p class="soft">{isOpen ? say.noAnswerYet : say.noAnswer}</p>}
      <Notices texts={warnings} />
    </Card>
  );
}

export function TaskPage(props: {
  id: string;
  /** Absent where the task index has missed the task. */
  listed: ListedTask | undefined;
  /** Absent for an API caller's task. */
  texts: TaskTexts | undefined;
  /** Absent until a draft is finished. */
  explanation: Explanation | undefined;
  usage: Usage;
  titles: Map<string, string>;
  reading: Reading;
}): Element {
  const { id, listed, texts, explanation, usage, titles, reading } = props;
  const say = TASKS_WORDING[reading.language];
  const subject = ofKind(explanation?.chain ?? [], "assessment").find(({ task }) => task === id)?.body.subject;
  const title = excerpt(listed?.words ?? "", TITLE_LENGTH) || subject || (texts ? say.noWords : id);
  const { calls, unpricedCalls, estimatedCalls } = usage;
  return (
    <>
      <header class="title">
        <h1>{title}</h1>
        <p class="facts soft">
          {listed && <OutcomeBadge outcome={listed.outcome} language={reading.language} />}
          {listed && <Origin task={listed} reading={reading} />}
          <code>{id}</code>
          {calls > 0 && <span>{calls > unpricedCalls ? say.spend(yuan(usage.yuan)) : say.unknownSpend}</span>}
        </p>
        {unpricedCalls > 0 && <p class="soft">{say.unpriced(unpricedCalls, calls)}</p>}
        {estimatedCalls > 0 && <p class="soft">{COCKPIT_WORDING[reading.language].estimated(estimatedCalls)}</p>}
      </header>
      <Notices texts={reading.notices} />
      {texts && listed?.words && texts.question !== title && (
        <Card title={say.question}>
          <p class="verbatim question">{texts.question || say.noWords}</p>
          {texts.attachments.length > 0 && <p class="soft">{say.attachments(texts.attachments)}</p>}
        </Card>
      )}
      {texts && (
        <Answer texts={texts} isOpen={listed?.outcome === "working" || listed?.outcome === "waiting"} say={say} />
      )}
      {explanation ? <TaskRecords {...{ explanation, titles, reading }} /> : <p class="soft">{say.noRecords}</p>}
    </>
  );
}
