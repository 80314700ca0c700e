// How tasks are joined when one corrects another's answer.
import { heldConclusions } from "../../reasoning/projection.ts";
import type { TaskHandle } from "./handle.ts";

/**
 * The task whose answer has taken the place of this one's, however many corrections lie between.
 * With `before`, only tasks with a lower `seq` count.
 */
export function correctionOf(handle: TaskHandle, before = Number.POSITIVE_INFINITY): TaskHandle | undefined {
  const { rounds, task, services } = handle;
  const successors = heldConclusions(rounds).flatMap((id) => services.book.successorOf(task.chat, id)?.task ?? []);
  const next = handle.other(successors.findLast((id) => id !== task.id));
  if (!next || next.task.seq <= task.seq || next.task.seq >= before) return undefined;
  return correctionOf(next, before) ?? next;
}

/** The cards of the answers that this task corrected quote its answer, so they are redrawn and listed anew when that changes. */
export function redrawCorrected(handle: TaskHandle): void {
  for (const { decision } of handle.rounds) {
    const wrong = handle.other(handle.read("conclusion", decision?.conclusion.body.supersedes)?.task);
    if (!wrong || wrong.task.seq >= handle.task.seq) continue;
    handle.services.outbox.revise(wrong.task.id);
    handle.services.statusChanged(wrong.task.id);
    redrawCorrected(wrong);
  }
}
