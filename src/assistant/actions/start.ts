import type { Destination } from "../../chat/outbox.ts";
import { storedPartOf } from "../../settings/policy.ts";
import type { Reading, TaskRequest } from "../../store/task-state.ts";
import type { Task } from "../../store/tasks.ts";
import { newId } from "../../support/ids.ts";
import { historyBoundary } from "../context/conversation.ts";
import { TaskHandle } from "../task/handle.ts";
import { type Origin, routeOf } from "../task/origin.ts";
import type { Services } from "../task/services.ts";
import { lacksWords, WORDS_WAIT_MS } from "./join.ts";

export interface NewTask extends Pick<Task, "chat" | "asker" | "conversation" | "language"> {
  origin: Origin;
  destination: Destination | "nobody";
  request: TaskRequest;
  /** What is known of the request before anything is read, such as that it came late. */
  readings?: Reading[];
}

/** Belongs inside a transaction. Returns the task's id. */
export function startTask(
  services: Services,
  { origin, destination, request, readings = [], ...asked }: NewTask,
): string {
  const id = newId("t");
  const now = services.clock.now();
  const historyAfter = historyBoundary(services, asked.chat, asked.conversation);
  const task = services.tasks.create({
    ...asked,
    id,
    originId: origin.id,
    status: "running",
    tries: 1,
    createdAt: now,
    request: { ...request, ...routeOf(origin, destination), historyAfter },
    state: {
      phase: request.attachments.length > 0 || request.quotedMessage ? "read" : "draft",
      policy: storedPartOf(services.policies.policyFor(asked.chat)),
      startedAt: now,
      workedMs: 0,
      awaitsWordsUntil: origin.kind === "message" && lacksWords(request) ? now + WORDS_WAIT_MS : undefined,
      readings,
      warnings: [],
    },
  });
  new TaskHandle(services, task).post(id, { kind: "task" });
  services.statusChanged(id);
  return id;
}
