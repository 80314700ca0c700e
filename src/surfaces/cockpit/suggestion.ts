// Whether the figures bear a change of the confidence threshold. docs/cockpit.md states the rule.
import { wasRight } from "../../reasoning/rating.ts";
import type { Statistics } from "../../store/shared.ts";
import { type Share, shareOf } from "../../support/share.ts";
import { countOf } from "./numbers.ts";

/** `count` of `of` were wrong, for `raise`, or were changed, for `lower`. */
export interface Suggestion extends Pick<Share, "count" | "of"> {
  move: "raise" | "lower";
  to: number;
}

const FEWEST = 20;
const TOO_OFTEN_WRONG = 1 / 3;
const TOO_SELDOM_CHANGED = 1 / 10;
/** A threshold above these would consult on nearly every question, and one below them on none. */
const CANDIDATES = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9];

/** Those whose stated confidence is at least `from`, and less than `below`. */
export const ratedBetween = (ratings: Statistics["ratings"], from: number, below: number): Statistics["ratings"] =>
  ratings.filter(({ confidence }) => confidence !== null && confidence >= from && confidence < below);

function raising({ ratings }: Statistics, threshold: number): Suggestion | undefined {
  const wrongBetween = (from: number, below: number): Share => {
    const rated = ratedBetween(ratings, from, below);
    return shareOf(countOf(rated.filter(({ rating }) => !wasRight(rating))), countOf(rated));
  };
  const to = CANDIDATES.find((candidate) => wrongBetween(threshold, candidate).of >= FEWEST);
  if (to === undefined) return undefined;
  const [{ count, of, interval }, surer] = [wrongBetween(threshold, to), wrongBetween(to, Infinity)];
  // People rate bad answers more readily, so a high share means little if surer answers have it too.
  const bar = Math.max(TOO_OFTEN_WRONG, surer.of >= FEWEST ? (surer.share ?? 0) : 0);
  return interval && interval[0] > bar ? { move: "raise", to, count, of } : undefined;
}

function lowering({ verdicts, triggers }: Statistics, threshold: number): Suggestion | undefined {
  const clear = verdicts.filter(({ trigger, verdict }) => trigger === "low_confidence" && verdict !== "undecided");
  const [count, of] = [countOf(clear.filter(({ verdict }) => verdict === "correct")), countOf(clear)];
  // While advisors are down the assistant reviews itself, which says nothing of what their advice is worth.
  const advised = countOf(
    triggers.filter(({ trigger, status }) => trigger === "low_confidence" && status === "completed"),
  );
  const { interval } = shareOf(Math.min(count, advised), Math.min(of, advised));
  const to = CANDIDATES.findLast((candidate) => candidate < threshold);
  return to && interval && interval[1] < TOO_SELDOM_CHANGED ? { move: "lower", to, count, of } : undefined;
}

export function suggestionFor(statistics: Statistics, threshold: number): Suggestion | undefined {
  const [raise, lower] = [raising(statistics, threshold), lowering(statistics, threshold)];
  return raise && lower ? undefined : (raise ?? lower);
}
