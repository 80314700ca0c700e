import { REASONING_WORDING } from "../../reasoning/wording.ts";
import type { TaskPage, TaskSummary } from "../../store/shared.ts";
import { beijingTime } from "../../support/clock.ts";
import type { Language } from "../../support/language.ts";
import { Badge, type Element, Empty } from "./layout.tsx";
import { pathOf, TASKS } from "./paths.ts";
import { FATE_TONES, STANDING_TONES } from "./tones.ts";
import { COCKPIT_WORDING } from "./wording.ts";

export function TaskBadges({ summary, language }: { summary: TaskSummary; language: Language }): Element {
  const { standing, status, fared } = summary;
  return (
    <span class="facts">
      {status && status !== "done" && (
        <Badge tone={status === "failed" ? "bad" : "idle"}>{REASONING_WORDING[language].task[status]}</Badge>
      )}
      {fared === "challenged" && <Badge tone={FATE_TONES[fared]}>{COCKPIT_WORDING[language].fates[fared]}</Badge>}
      <Badge tone={STANDING_TONES[standing]}>{REASONING_WORDING[language].standing[standing]}</Badge>
    </span>
  );
}

export function TaskList({ tasks, language }: { tasks: TaskSummary[]; language: Language }): Element {
  const text = COCKPIT_WORDING[language];
  if (tasks.length === 0) return <Empty>{text.noTasks}</Empty>;
  return (
    <ul class="tasks">
      {tasks.map((summary) => (
        <li>
          <div>
            <a href={pathOf(summary.task)}>{summary.subject || summary.task}</a>
            <p class="facts soft">
              <span>{beijingTime(summary.startedAt).slice(0, 16)}</span>
              <code>{summary.task}</code>
              {summary.confidence !== null && <span>{`${text.confidence} ${summary.confidence}`}</span>}
              {summary.triggers.map((trigger) => (
                <span>{REASONING_WORDING[language].trigger[trigger]}</span>
              ))}
            </p>
          </div>
          <TaskBadges summary={summary} language={language} />
        </li>
      ))}
    </ul>
  );
}

export function TasksPage(props: { page: TaskPage; isFirst: boolean; language: Language }): Element {
  const { page, language } = props;
  const text = COCKPIT_WORDING[language];
  return (
    <>
      <div class="heading">
        <h1>{text.tasks}</h1>
        <form class="find" action={TASKS}>
          <input name="id" placeholder={text.findHint} aria-label={text.findHint} autocapitalize="none" required />
          <button type="submit">{text.find}</button>
        </form>
      </div>
      <section class="card">
        <TaskList tasks={page.tasks} language={language} />
      </section>
      <div class="heading">
        <span>{!props.isFirst && <a href={TASKS}>← {text.newest}</a>}</span>
        {page.next !== undefined && <a href={`${TASKS}?cursor=${page.next}`}>{text.older} →</a>}
      </div>
    </>
  );
}
