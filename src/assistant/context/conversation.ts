import { byRound, standingOf } from "../../reasoning/rounds.ts";
import type { Reading } from "../../store/task-state.ts";
import type { Task } from "../../store/tasks.ts";
import { abridge } from "../../support/abridge.ts";
import { DAY } from "../../support/clock.ts";
import { clip } from "../../support/text.ts";
import type { ContextItem, DraftInput } from "../phases/draft/prompt.ts";
import type { TaskHandle } from "../task/handle.ts";
import type { Services } from "../task/services.ts";

const TURNS = 6;
const TURN_CHARACTERS = 6000;
const ORIGIN_CHARACTERS = 16_000;
const MEMORIES = 3;
const MEMORY_CHARACTERS = 1200;

const resetKey = (chat: string, conversation: string): string => `new:${chat}:${conversation}`;

/** `/new`: what was said before is no longer context. */
export function startAfresh({ tasks, facts }: Services, chat: string, conversation: string): void {
  const [latest] = tasks.ofConversation(chat, conversation, { limit: 1 });
  if (latest) facts.set(resetKey(chat, conversation), String(latest.seq));
}

/** The best answer that a task has shown. */
export function answerOf({ state }: Task): string {
  const { outcome, draft } = state;
  return outcome ? [outcome.report, outcome.text].filter(Boolean).join("\n\n") : (draft?.text ?? "");
}

/** The tasks before this one in its conversation that were answered or failed, oldest first. A thread does not go stale. */
export function earlierTasks({ task, services }: TaskHandle): Task[] {
  const after = Number(services.facts.get(resetKey(task.chat, task.conversation)) ?? 0);
  const isThread = task.conversation !== task.asker;
  // A later /new must not take the context from a question that was already waiting its work.
  const range = { after: after < task.seq ? after : 0, before: task.seq, limit: TURNS };
  const own = services.tasks.ofConversation(task.chat, task.conversation, range);
  // A thread that was opened under an answer begins with that answer.
  const rootId = isThread ? own.at(-1)?.request.quotedTask : undefined;
  const root = rootId && services.tasks.get({ chat: task.chat }, rootId);
  return [...own, ...(root && root.conversation !== task.conversation ? [root] : [])]
    .slice(0, TURNS)
    .filter((earlier) => answerOf(earlier) || earlier.status === "failed")
    .filter((earlier) => isThread || task.createdAt - earlier.createdAt < DAY)
    .reverse();
}

/** The task whose answer a message may refer to: the quoted one, else the last to this person, else the thread's. */
export function priorTask({ task, services }: TaskHandle, earlier: Task[]): Task | undefined {
  const { quotedTask, quotedMessage } = task.request;
  const quoted = quotedTask === undefined ? undefined : services.tasks.get({ chat: task.chat }, quotedTask);
  if (quoted) return quoted;
  // "Is that right?" under a colleague's message is about that message.
  if (quotedMessage && task.conversation === task.asker) return undefined;
  return earlier.findLast(({ asker }) => asker === task.asker) ?? earlier.at(-1);
}

/** All that the user has said on a task's question, from the first asking on. */
export function originOf({ state: { origin = "" }, request: { text } }: Task): string {
  return abridge(origin.endsWith(text) ? origin : [origin, text].filter(Boolean).join("\n"), ORIGIN_CHARACTERS);
}

export const peopleOf = ({ request, state }: Task): string[] => [
  ...new Set([...request.people, ...(state.people ?? [])]),
];

export const readingsOf = ({ state }: Task): Reading[] => [...(state.originReadings ?? []), ...state.readings];

export const contextOf = (readings: Reading[]): ContextItem[] =>
  readings.map(({ label, text, problem }) => ({ label, text: [text, problem].filter(Boolean).join("\n") }));

/** The answer that the message refers to comes last, right before it. */
export function historyOf(earlier: Task[], prior: Task | undefined): DraftInput["history"] {
  const ordered = prior ? [...earlier.filter(({ id }) => id !== prior.id), prior] : earlier;
  return ordered.map((task) => ({
    context: contextOf(task.state.readings).map(({ label, text }) => ({ label, text: abridge(text, TURN_CHARACTERS) })),
    question: abridge(task.request.text, TURN_CHARACTERS),
    answer: abridge(answerOf(task), TURN_CHARACTERS),
  }));
}

export function recalled({ task, services }: TaskHandle): ContextItem[] {
  const { memory, book } = services;
  const endedInFailure = (id: string): boolean => {
    const last = byRound(book.ofTask({ chat: task.chat }, id)).at(-1);
    return last !== undefined && standingOf(last) === "validation_failed";
  };
  return memory.relevantTo(task.chat, task.request.text, MEMORIES).map(({ kind, source, subject, text, task }) => ({
    label: `From this chat's memory: a ${kind} by ${source} on "${subject}"${endedInFailure(task) ? ", which did NOT solve it" : ""}`,
    text: clip(text, MEMORY_CHARACTERS),
  }));
}
