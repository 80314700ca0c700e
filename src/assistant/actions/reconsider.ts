// What people say of a finished answer. Each function belongs inside a transaction, and its caller has checked who may.
import type { Statement } from "../../store/tasks.ts";
import { excerpt } from "../../support/text.ts";
import { mayGoFurther, reopen } from "../rounds/open.ts";
import { recordable } from "../rounds/recordable.ts";
import { rememberRetrospective } from "../rounds/remember.ts";
import type { TaskHandle } from "../task/handle.ts";
import { ACTION_WORDING } from "./wording.ts";

type Said = Omit<Statement, "task">;

export const mayAskOthers = ({ task, answer }: TaskHandle): boolean =>
  task.status === "done" && (answer?.basis === "draft" || answer?.basis === "reused");

export function askOthers(handle: TaskHandle, said: Said): void {
  handle.services.tasks.addStatement({ ...said, task: handle.task.id });
  reopen(handle, { trigger: "explicit_request", by: "rule", words: said.text }, [
    { kind: "message", reference: said.id },
  ]);
}

export const mayValidate = ({ task, answer }: TaskHandle): boolean =>
  task.status === "done" && answer !== undefined && answer.validation?.by !== "user";

/** "Solved" or "not solved". Returns whether a further round has begun. */
export function validate(handle: TaskHandle, solved: boolean, said: Said, people: string[] = []): boolean {
  const { round, answer, state, services } = handle;
  if (!answer) return false;
  const say = handle.say(ACTION_WORDING);
  const evidence = [{ kind: "message", reference: said.id } as const];
  services.tasks.addStatement({ ...said, task: handle.task.id });
  const outcome = solved ? "pass" : "fail";
  handle.record({ kind: "validation", conclusion: answer.conclusion.id, check: say.confirmation, outcome, evidence });
  services.outbox.revise(handle.task.id);
  rememberRetrospective(handle, solved ? "confirmed" : "refuted");
  if (solved) return false;
  const attempt = recordable(excerpt(answer.text, 400));
  const observed_failure = recordable(say.userSaid(said.text), 2000);
  handle.record({ kind: "attempt", assessment: round.assessment.id, attempt, observed_failure, evidence });
  if (!mayGoFurther(handle)) return false;
  handle.patch({ warnings: [], people: [...(state.people ?? []), ...people] });
  reopen(handle, { trigger: "user_challenge", by: "rule", words: excerpt(said.text, 60) }, evidence);
  return true;
}
