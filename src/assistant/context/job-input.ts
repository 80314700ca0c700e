import { ofKind, type StoredRecord } from "../../reasoning/records.ts";
import type { Outcome, Verdict } from "../../store/task-state.ts";
import { abridge } from "../../support/abridge.ts";
import { beijingDay } from "../../support/clock.ts";
import type { Brief } from "../phases/conclude/prompt.ts";
import type { TaskHandle } from "../task/handle.ts";
import { contextOf, readingsOf } from "./conversation.ts";

// Keeps a prompt with several advisors' conversations inside the smallest context window in use.
const PIECE_CHARACTERS = 16_000;

export const forPrompt = (text: string): string => abridge(text, PIECE_CHARACTERS);

export const attemptsOf = (handle: TaskHandle): StoredRecord<"attempt">[] => ofKind(handle.records(), "attempt");

export function briefOf(handle: TaskHandle): Brief {
  const { state, task, round, draft } = handle;
  return {
    today: beijingDay(handle.services.clock.now()),
    request: [state.origin, task.request.text].flatMap((text) => (text ? forPrompt(text) : [])).join("\n\n"),
    material: contextOf(readingsOf(task)).map(({ label, text }) => ({ label, text: forPrompt(text) })),
    doubted_answer: round.earlierAnswer,
    draft: forPrompt(draft.text),
    failed_attempts: attemptsOf(handle).map(({ body }) => `${body.attempt} → ${body.observed_failure}`),
  };
}

/** Models give in to pressure, so a change without a stated reason is no verdict. */
export const verdictOf = ({ verdict, reason }: { verdict: Verdict; reason: string }): Outcome["verdict"] => ({
  verdict: verdict === "correct" && !reason ? "undecided" : verdict,
  reason,
});

export const NO_VERDICT: Outcome["verdict"] = { verdict: "undecided", reason: "" };
