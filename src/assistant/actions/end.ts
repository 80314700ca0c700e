// Ending a task before its work has. Each function belongs inside a transaction.
import { sentence } from "../../chat/view.ts";
import type { Task } from "../../store/tasks.ts";
import { awaitedRun, closeApproval } from "../loop/approval.ts";
import { callAsker } from "../rounds/call-asker.ts";
import { closeProtocol } from "../rounds/close.ts";
import { endConsultation } from "../rounds/consultations.ts";
import { redrawCorrected } from "../task/corrections.ts";
import type { TaskHandle } from "../task/handle.ts";
import { ACTION_WORDING } from "./wording.ts";

export type Fault = keyof (typeof ACTION_WORDING)["en"]["fault"];

export const isOpen = ({ status }: Task): boolean => status === "running" || status === "waiting_user";

function endEarly(handle: TaskHandle, status: "cancelled" | "expired" | "failed"): void {
  const { toolRuns } = handle.services;
  const awaited = awaitedRun(handle);
  if (awaited) closeApproval(handle, awaited, "lapsed");
  for (const consultation of handle.consultations().filter(({ state }) => !state.ending))
    endConsultation(handle, consultation, { cause: "cancelled" });
  for (const run of toolRuns.ofTask(handle.task.id).filter((run) => run.status === "started")) {
    toolRuns.update(run.id, { status: "unknown" });
    handle.warn(handle.say(ACTION_WORDING).cutOff(run.tool));
  }
  handle.end(status);
}

export const stopTask = (handle: TaskHandle): void => endEarly(handle, "cancelled");

/** The question was recalled, so nobody wants its answer or a check of it. */
export function withdrawTask(handle: TaskHandle): void {
  if (isOpen(handle.task)) stopTask(handle);
  else handle.dropSecondOpinion();
}

export const expireTask = (handle: TaskHandle): void => endEarly(handle, "expired");

/** For a fault of the bot's own: the card says so, with the best answer in hand. */
export function failTask(handle: TaskHandle, fault: Fault): void {
  // Only the second opinion has failed, and the answer stands.
  if (handle.task.status === "done") {
    handle.dropSecondOpinion();
    return;
  }
  const say = handle.say(ACTION_WORDING);
  closeProtocol(handle, { kind: "aborted", reason: say.fault[fault] });
  handle.warn(say.failed(say.fault[fault]));
  endEarly(handle, "failed");
  callAsker(handle, "failed");
}

export function forgetTask(handle: TaskHandle): void {
  const { book, memory, outbox, tasks, statusChanged } = handle.services;
  const { id, chat } = handle.task;
  if (isOpen(handle.task)) stopTask(handle);
  redrawCorrected(handle);
  book.forget(chat, id);
  memory.forget(chat, id);
  outbox.forget(chat, id, sentence(handle.say(ACTION_WORDING).deleted));
  tasks.delete(chat, id);
  statusChanged(id);
}
