import { abridge } from "../../support/abridge.ts";
import type { TaskHandle } from "../task/handle.ts";
import { describeAttempt, failedAttemptsOf } from "./attempts.ts";
import { asHistory, gatherContext } from "./gather.ts";
import type { ContextItem } from "./item.ts";
import { nowItem } from "./now.ts";
import { earlierAnswerOf } from "./said.ts";

/** What every job after the draft is told of the task. */
export interface JobInput {
  now: string;
  /** The conversation so far, memory, what the user sent or quoted, and what tools gave. */
  material: { label: string; text: string }[];
  request: string;
  /** The chat's persona. The name tells the model what to do with it. */
  word_the_answer_as_this_chat_asks?: string;
  /** An earlier answer that is now in doubt. */
  doubted_answer?: string;
  draft: string;
  /** What another model answered without seeing the draft, where the two conflict. */
  second_opinion?: string;
  failed_attempts: string[];
}

// For one question, draft or reply, of which a prompt may hold several.
const PIECE_CHARACTERS = 16_000;

export const forPrompt = (text: string): string => abridge(text, PIECE_CHARACTERS);

export const requestOf = ({ state, task }: TaskHandle): string =>
  [state.earlierQuestion, task.request.text].flatMap((text) => (text ? forPrompt(text) : [])).join("\n\n");

/** The answer of the second model that contradicted the draft, in the round that it started. */
export function contradictionOf({ rounds }: TaskHandle): string | undefined {
  const second = rounds.at(-2)?.decision?.secondOpinion;
  return second?.agree === false ? second.answer : undefined;
}

/** The context less what the request, the doubted answer and the failed attempts say already. */
export function backgroundOf(handle: TaskHandle): ContextItem[] {
  const { earlierQuestion = "" } = handle.state;
  const failed = failedAttemptsOf(handle).flatMap((attempt) => [attempt.tried, describeAttempt(attempt)]);
  const said = [earlierQuestion, earlierAnswerOf(handle).text ?? "", ...failed].map(asHistory);
  const wasAsked = (text: string): boolean => `\n${earlierQuestion}\n`.includes(`\n${text}\n`);
  const isRepeat = ({ source, text }: ContextItem): boolean =>
    source.startsWith("earlier_") &&
    (!text || said.includes(text) || (source === "earlier_question" && wasAsked(text)));
  return gatherContext(handle).filter((item) => !isRepeat(item));
}

export function jobInputOf(handle: TaskHandle): JobInput {
  const doubted = earlierAnswerOf(handle).text;
  return {
    now: nowItem(handle).text,
    material: backgroundOf(handle).map(({ label, text }) => ({ label, text })),
    request: requestOf(handle),
    word_the_answer_as_this_chat_asks: handle.policy.instructions,
    doubted_answer: doubted && forPrompt(doubted),
    draft: forPrompt(handle.draft.text),
    second_opinion: contradictionOf(handle),
    failed_attempts: failedAttemptsOf(handle).map(describeAttempt),
  };
}
