// What a waiting task waits for. Each change belongs inside a transaction, and its caller has checked who may.
import type { Attachment } from "../../chat/events.ts";
import type { Statement } from "../../store/tasks.ts";
import type { ToolRun } from "../../store/tool-runs.ts";
import { awaitedRun, closeApproval } from "../loop/approval.ts";
import type { TaskHandle } from "../task/handle.ts";

export const awaitsEvidence = (handle: TaskHandle): boolean =>
  handle.task.status === "waiting_user" && handle.state.phase === "experiment" && !awaitedRun(handle);

export function testify(handle: TaskHandle, said: Omit<Statement, "task">, attachments: Attachment[]): void {
  handle.services.tasks.addStatement({ ...said, task: handle.task.id });
  handle.patch({ testimony: { message: said.id, attachments } });
  handle.resume();
}

export function decide(handle: TaskHandle, run: ToolRun, approved: boolean, owner: string): void {
  closeApproval(handle, run, approved ? "approved" : "denied", owner);
  handle.resume();
}
