// What people say of a finished answer. Each function belongs inside a transaction, and its caller has checked who may.
import type { Decision } from "../../reasoning/projection.ts";
import type { Statement } from "../../store/tasks.ts";
import { excerpt } from "../../support/text.ts";
import { recordFailedFix } from "../rounds/failed-fix.ts";
import { mayGoFurther, reopen } from "../rounds/open.ts";
import { rememberRetrospective } from "../rounds/remember.ts";
import { correctionOf } from "../task/corrections.ts";
import type { TaskHandle } from "../task/handle.ts";
import { ACTION_WORDING } from "./wording.ts";

type Said = Omit<Statement, "task">;

/** Absent while the task is open, and when it ended undecided. */
export const finalDecision = ({ task, rounds }: TaskHandle): Decision | undefined =>
  task.status === "done" ? rounds.at(-1)?.decision : undefined;

/** An answer that a later task has corrected is closed: whatever is said of it now belongs to the correction. */
const standingDecision = (handle: TaskHandle): Decision | undefined =>
  correctionOf(handle) ? undefined : finalDecision(handle);

export const mayAskOthers = (handle: TaskHandle): boolean =>
  ["draft", "reused"].includes(standingDecision(handle)?.basis ?? "");

export function askOthers(handle: TaskHandle, said: Said): void {
  handle.services.tasks.addStatement({ ...said, task: handle.task.id });
  reopen(handle, { trigger: "explicit_request", by: "rule", words: said.text }, [
    { kind: "message", reference: said.id },
  ]);
}

export const mayValidate = (handle: TaskHandle): boolean => {
  const decision = standingDecision(handle);
  return decision !== undefined && decision.validation?.by !== "user";
};

/** "Solved" or "not solved". Returns whether a further round has begun. */
export function validate(handle: TaskHandle, solved: boolean, said: Said, people: string[] = []): boolean {
  const { answer, state, services } = handle;
  if (!answer) return false;
  const say = handle.say(ACTION_WORDING);
  const evidence = [{ kind: "message", reference: said.id } as const];
  services.tasks.addStatement({ ...said, task: handle.task.id });
  const outcome = solved ? "pass" : "fail";
  handle.record({ kind: "validation", conclusion: answer.conclusion.id, check: say.confirmation, outcome, evidence });
  services.outbox.revise(handle.task.id);
  rememberRetrospective(handle, solved ? "confirmed" : "refuted");
  if (solved) return false;
  recordFailedFix(handle, answer.text, said.text, evidence);
  if (!mayGoFurther(handle)) return false;
  handle.patch({ warnings: [], people: [...(state.people ?? []), ...people] });
  reopen(handle, { trigger: "user_challenge", by: "rule", words: excerpt(said.text, 60) }, evidence);
  return true;
}
