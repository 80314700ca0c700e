import { abridge } from "../../support/abridge.ts";
import { beijingDay } from "../../support/clock.ts";
import type { TaskHandle } from "../task/handle.ts";
import { gatherContext } from "./gather.ts";
import { earlierAnswerOf } from "./said.ts";

/** What every job after the draft is told of the task. */
export interface JobInput {
  today: string;
  request: string;
  /** What the user sent or quoted. */
  material: { label: string; text: string }[];
  /** An earlier answer that is now in doubt. */
  doubted_answer?: string;
  draft: string;
  failed_attempts: string[];
}

// Keeps a prompt with several advisors' conversations inside the smallest context window in use.
const PIECE_CHARACTERS = 16_000;

export const forPrompt = (text: string): string => abridge(text, PIECE_CHARACTERS);

export const requestOf = ({ state, task }: TaskHandle): string =>
  [state.earlierQuestion, task.request.text].flatMap((text) => (text ? forPrompt(text) : [])).join("\n\n");

export const failedAttemptsOf = ({ rounds }: TaskHandle): { tried: string; result: string }[] =>
  rounds.flatMap(({ failedAttempts }) =>
    failedAttempts.map(({ body }) => ({ tried: body.attempt, result: body.observed_failure })),
  );

export function jobInputOf(handle: TaskHandle): JobInput {
  const doubted = earlierAnswerOf(handle).text;
  return {
    today: beijingDay(handle.services.clock.now()),
    request: requestOf(handle),
    material: gatherContext(handle)
      .filter(({ source }) => source === "reading" || source === "source")
      .map(({ label, text }) => ({ label, text: forPrompt(text) })),
    doubted_answer: doubted && forPrompt(doubted),
    draft: forPrompt(handle.draft.text),
    failed_attempts: failedAttemptsOf(handle).map(({ tried, result }) => `${tried} → ${result}`),
  };
}
