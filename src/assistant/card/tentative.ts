// The best answer in hand while the present round has no conclusion.
import { planExchangeOf } from "../../protocol/state.ts";
import { planOf } from "../rounds/advice.ts";
import type { TaskHandle } from "../task/handle.ts";
import { CARD_WORDING } from "./wording.ts";

export interface Tentative {
  label: string;
  text?: string;
}

export function confidenceOf(handle: TaskHandle): string {
  const say = handle.say(CARD_WORDING);
  const { confidence } = handle.draft;
  return confidence === undefined ? say.confidenceUnknown : say.confidence(Math.round(confidence * 100));
}

/** The newest workable plan from an advisor, while the round has come to neither a conclusion nor a disagreement. */
export function advised(handle: TaskHandle): Tentative | undefined {
  const round = handle.rounds.at(-1);
  if (round?.decision || round?.disputes.length) return undefined;
  const giver = handle.consultations().findLast(({ state }) => planExchangeOf(state) !== undefined);
  return giver && { label: handle.say(CARD_WORDING).tentativeFrom(giver.title), text: planOf(handle, giver) };
}

/** The answer of an earlier round, with what the records say became of it. Nothing for a draft that nobody judged. */
export function earlierAnswer(handle: TaskHandle): Tentative | undefined {
  const { answer } = handle;
  if (!answer || (answer.basis === "draft" && !answer.validation)) return undefined;
  const say = handle.say(CARD_WORDING);
  const { reviewers, validation, text } = answer;
  const facts = [
    reviewers.length > 0 ? say.wasReviewedBy(say.list(reviewers.map(({ title }) => title))) : say.wasUnreviewed,
    ...(validation?.passed === false ? [say.didNotSolve[validation.by]] : []),
  ];
  return { label: say.earlierAnswer(facts), text };
}
