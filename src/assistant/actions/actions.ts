// What people do to tasks. Each function belongs inside a transaction, and whoever calls it has checked who may.
import type { Attachment } from "../../chat/events.ts";
import { sentence } from "../../chat/view.ts";
import type { TaskRequest } from "../../store/task-state.ts";
import type { Statement, Task } from "../../store/tasks.ts";
import type { ToolRun } from "../../store/tool-runs.ts";
import { newId } from "../../support/ids.ts";
import type { Phrase } from "../../support/language.ts";
import { excerpt } from "../../support/text.ts";
import { awaitedRun, closeApproval } from "../loop/approval.ts";
import { endRun } from "../rounds/consultations.ts";
import { callAsker, rememberRetrospective } from "../rounds/finish.ts";
import { closeProtocol, mayGoFurther, recordable, reopen } from "../rounds/rounds.ts";
import type { TaskHandle } from "../task/handle.ts";
import type { Services } from "../task/services.ts";

export type NewTask = Pick<Task, "chat" | "asker" | "message" | "conversation" | "language"> & { request: TaskRequest };

type Said = Omit<Statement, "task">;

export const isOpen = ({ status }: Task): boolean => status === "running" || status === "waiting_user";

export function startTask(services: Services, asked: NewTask): void {
  const id = newId("t");
  const now = services.clock.now();
  const phase = asked.request.attachments.length > 0 || asked.request.quotedMessage ? "read" : "draft";
  const state = { phase, startedAt: now, workedMs: 0, readings: [], notes: [] } satisfies Task["state"];
  services.tasks.create({ ...asked, id, status: "running", tries: 1, createdAt: now, state });
  services.outbox.post({ id, chat: asked.chat, task: id, to: { replyTo: asked.message }, content: { kind: "task" } });
  services.statusChanged(id);
}

function closeEarly(handle: TaskHandle, status: "cancelled" | "expired" | "failed"): void {
  const awaited = awaitedRun(handle);
  if (awaited) closeApproval(handle, awaited, "lapsed");
  for (const run of handle.runs().filter(({ state }) => !state.ending)) endRun(handle, run, { cause: "cancelled" });
  for (const run of handle.services.toolRuns.ofTask(handle.task.id).filter((run) => run.status === "started")) {
    handle.services.toolRuns.update(run.id, { status: "unknown" });
    handle.note(
      handle.say({
        zh: `${run.tool} 执行到一半被中止，结果未知。`,
        en: `${run.tool} was cut off, so its outcome is unknown.`,
      }),
    );
  }
  handle.rest(status);
}

export const stopTask = (handle: TaskHandle): void => closeEarly(handle, "cancelled");

export const expireTask = (handle: TaskHandle): void => closeEarly(handle, "expired");

/** For a fault of the bot's own: the card says so, with the best answer in hand. */
export function failTask(handle: TaskHandle, reason: Phrase): void {
  closeProtocol(handle, { kind: "aborted", reason: handle.say(reason) });
  handle.note(
    handle.say({
      zh: `${reason.zh}。可以重新提问；管理员可凭任务编号查日志。`,
      en: `Failed: ${reason.en}. You can ask again; an owner can find the task id in the log.`,
    }),
  );
  closeEarly(handle, "failed");
  callAsker(handle);
}

export const mayAskOthers = ({ status, state }: Task): boolean =>
  status === "done" && (state.outcome?.basis === "draft" || state.outcome?.basis === "reused");

export function askOthers(handle: TaskHandle, said: Said): void {
  handle.services.tasks.addStatement({ ...said, task: handle.task.id });
  reopen(handle, { trigger: "explicit_request", by: "rule", words: said.text }, [
    { kind: "message", reference: said.id },
  ]);
}

export const mayValidate = ({ status, state }: Task): boolean =>
  status === "done" && state.round?.conclusion !== undefined && state.outcome?.validation?.by !== "user";

/** "Solved" or "not solved". Returns whether a further round has begun. */
export function validate(handle: TaskHandle, solved: boolean, said: Said, people: string[] = []): boolean {
  const { round, state, services } = handle;
  const evidence = [{ kind: "message", reference: said.id } as const];
  services.tasks.addStatement({ ...said, task: handle.task.id });
  const check = handle.say({ zh: "用户确认", en: "The user's confirmation" });
  handle.record({
    kind: "validation",
    conclusion: round.conclusion ?? "",
    check,
    outcome: solved ? "pass" : "fail",
    evidence,
  });
  if (state.outcome) handle.patch({ outcome: { ...state.outcome, validation: { passed: solved, by: "user" } } });
  rememberRetrospective(handle, solved ? "confirmed" : "refuted");
  if (solved) return false;
  const attempt = recordable(excerpt(state.outcome?.text ?? "", 400));
  const observed_failure = recordable(
    handle.say({ zh: `用户反馈：${said.text}`, en: `The user said: ${said.text}` }),
    2000,
  );
  handle.record({ kind: "attempt", assessment: round.assessment, attempt, observed_failure, evidence });
  if (!mayGoFurther(round)) return false;
  handle.patch({ notes: [], people: [...(state.people ?? []), ...people] });
  reopen(handle, { trigger: "user_challenge", by: "rule", words: excerpt(said.text, 60) }, evidence);
  return true;
}

export const awaitsEvidence = (handle: TaskHandle): boolean =>
  handle.task.status === "waiting_user" && handle.state.phase === "experiment" && !awaitedRun(handle);

export function testify(handle: TaskHandle, said: Said, attachments: Attachment[]): void {
  handle.services.tasks.addStatement({ ...said, task: handle.task.id });
  handle.patch({ testimony: { message: said.id, attachments } });
  handle.goTo("experiment");
}

export function decide(handle: TaskHandle, run: ToolRun, approved: boolean, owner: string): void {
  closeApproval(handle, run, approved ? "approved" : "denied", owner);
  handle.goTo(handle.state.phase);
}

export function forgetTask(handle: TaskHandle): void {
  const { book, memory, outbox, tasks, statusChanged } = handle.services;
  const { id, chat } = handle.task;
  if (isOpen(handle.task)) stopTask(handle);
  book.forget(chat, id);
  memory.forget(chat, id);
  outbox.forget(chat, id, sentence(handle.say({ zh: "这个任务已删除。", en: "This task was deleted." })));
  tasks.delete(chat, id);
  statusChanged(id);
}
