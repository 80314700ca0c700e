import type { Child } from "hono/jsx";
import { REASONING_WORDING } from "../../reasoning/wording.ts";
import { fold } from "../../store/memory-terms.ts";
import type { ListedTask } from "../../store/task-search.ts";
import { clip } from "../../support/text.ts";
import { type Element, Empty } from "./layout.tsx";
import { OutcomeBadge } from "./outcomes.tsx";
import { pathOf, pathOfChat } from "./paths.ts";
import type { Reading } from "./reading.ts";
import { pathOfQuery } from "./task-query.ts";
import { TASKS_WORDING } from "./tasks-wording.ts";

const WORDS_SHOWN = 120;
const BEFORE_MATCH = 30;

/** The part of `words` where a term first occurs, with that term marked. */
function excerptOf(words: string, terms: string[]): Child {
  const folded = fold(words);
  const term = terms.map(fold).find((one) => folded.includes(one));
  // A few letters change their length with their case, and positions then no longer agree.
  if (!term || folded.length !== words.length) return clip(words, WORDS_SHOWN);
  const [start, end] = [folded.indexOf(term), folded.indexOf(term) + term.length];
  const lead = words.slice(0, start);
  const before = end > WORDS_SHOWN && start > BEFORE_MATCH ? `…${[...lead].slice(-BEFORE_MATCH).join("")}` : lead;
  const after = clip(words.slice(end), Math.max(0, WORDS_SHOWN - before.length - term.length));
  return [before, <mark>{words.slice(start, end)}</mark>, after];
}

/** Who asked, where and when. */
export function Origin({ task, reading }: { task: ListedTask; reading: Reading }): Element {
  const { asker, chat, startedAt } = task;
  return (
    <>
      {asker && (
        <a class="asker" href={pathOfQuery({ q: asker })}>
          {reading.person(asker)}
        </a>
      )}
      {chat ? (
        <a class="chat" href={pathOfChat(chat)}>
          {reading.chat(chat)}
        </a>
      ) : (
        <span>{TASKS_WORDING[reading.language].fromApi}</span>
      )}
      <time datetime={new Date(startedAt).toISOString()}>{reading.time(startedAt)}</time>
    </>
  );
}

export function TaskList(props: { tasks: ListedTask[]; reading: Reading; terms?: string[]; empty?: string }): Element {
  const { tasks, reading, terms = [] } = props;
  const { language } = reading;
  const say = TASKS_WORDING[language];
  if (tasks.length === 0) return <Empty>{props.empty ?? say.noTasks}</Empty>;
  return (
    <ul class="tasks">
      {tasks.map((task) => (
        <li>
          <div>
            <a class="words" href={pathOf(task.task)}>
              {excerptOf(task.words || task.subject || say.noWords, terms)}
            </a>
            <p class="facts soft">
              <Origin task={task} reading={reading} />
              <code>{task.task}</code>
              {task.confidence !== null && <span>{say.confidence(task.confidence)}</span>}
              {task.triggers.map((trigger) => (
                <span>{REASONING_WORDING[language].trigger[trigger]}</span>
              ))}
            </p>
          </div>
          <OutcomeBadge outcome={task.outcome} language={language} />
        </li>
      ))}
    </ul>
  );
}
