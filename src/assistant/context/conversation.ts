// Which tasks came before this one.
import { DAY } from "../../support/clock.ts";
import { correctionOf } from "../task/corrections.ts";
import { TaskHandle } from "../task/handle.ts";
import type { Services } from "../task/services.ts";
import { shownAnswer } from "./said.ts";

const EXCHANGES = 6;

const resetKey = (chat: string, conversation: string): string => `new:${chat}:${conversation}`;

/** `/new`: what was said before, by colleagues too, is no longer context. */
export function startAfresh({ tasks, facts }: Services, chat: string, conversation: string): void {
  const last = tasks.lastSeqIn(chat);
  if (last) facts.set(resetKey(chat, conversation), String(last));
}

/** A task keeps this from when it was asked, so that a later `/new` neither cuts its history nor brings more back. */
export const historyBoundary = ({ facts }: Services, chat: string, conversation: string): number =>
  Number(facts.get(resetKey(chat, conversation)) ?? 0);

/** A content filter that refused a question would refuse every request that has it as history. */
export const wasRefused = ({ state, rounds }: TaskHandle): boolean =>
  state.draft?.refused === true ||
  rounds.some(({ asked }) => asked.some(({ consultation }) => consultation?.body.status === "filtered"));

/** The tasks before this one in its conversation that were answered or failed, oldest first. */
export function earlierTasks(handle: TaskHandle): TaskHandle[] {
  const { task, services } = handle;
  // A scheduled question goes on from nothing that its author has said since, though they may go on from it.
  if (task.request.scheduled) return [];
  const boundary = task.request.historyAfter ?? historyBoundary(services, task.chat, task.conversation);
  const range = { after: boundary < task.seq ? boundary : 0, before: task.seq, limit: EXCHANGES };
  const own = services.tasks.ofConversation(task.chat, task.conversation, range);
  const isThread = task.conversation !== task.asker;
  // A thread that was opened under an answer begins with that answer.
  const root = isThread ? handle.other(own.at(-1)?.request.quotedTask)?.task : undefined;
  const all = [...own, ...(root && root.conversation !== task.conversation ? [root] : [])];
  const restart = all.findIndex(({ state }) => state.draft?.withoutHistory);
  return (
    all
      .slice(0, restart < 0 ? EXCHANGES : Math.min(restart + 1, EXCHANGES))
      // A person's own history is forgotten after a day; a thread's is not.
      .filter((earlier) => isThread || task.createdAt - earlier.createdAt < DAY)
      .map((earlier) => new TaskHandle(services, earlier))
      .filter((earlier) => shownAnswer(earlier) || earlier.task.status === "failed")
      .reverse()
  );
}

/** The quoted task, else the last to this person, else the thread's. */
function referredTo(handle: TaskHandle, earlier: TaskHandle[]): TaskHandle | undefined {
  const { request, conversation, asker } = handle.task;
  const quoted = handle.other(request.quotedTask);
  if (quoted) return quoted;
  // "Is that right?" under a colleague's message is about that message.
  if (request.quotedMessage && conversation === asker) return undefined;
  return earlier.findLast(({ task }) => task.asker === asker) ?? earlier.at(-1);
}

/** The task whose answer a message may refer to or, if that has been corrected since, its correction. */
export function priorTask(handle: TaskHandle, earlier: TaskHandle[]): TaskHandle | undefined {
  const referred = referredTo(handle, earlier);
  return referred && (correctionOf(referred, handle.task.seq) ?? referred);
}

/** The exchanges to tell a model of. The one that the message refers to comes last, right before it. */
export function historyOf(handle: TaskHandle): TaskHandle[] {
  const earlier = earlierTasks(handle);
  const prior = priorTask(handle, earlier);
  // A colleague's correction is in another conversation, and a wrong answer must not be told without it.
  const all = [...earlier, ...earlier.flatMap((one) => correctionOf(one, handle.task.seq) ?? [])];
  const others = all.filter(
    ({ task }, index) => task.id !== prior?.task.id && index === all.findIndex((one) => one.task.id === task.id),
  );
  const ordered = prior ? [...others, prior] : others;
  return ordered.filter((one) => !wasRefused(one) || one.task.id === handle.task.request.quotedTask);
}
