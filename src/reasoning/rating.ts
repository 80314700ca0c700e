// What a record says of whether an answer was right.
import type { Rating } from "../vocabulary/reasoning.ts";
import { taskOf } from "./ids.ts";
import { firedIn, looksAgain, type Round } from "./projection.ts";
import type { StoredRecord } from "./records.ts";

export interface RatingNews {
  task: string;
  rating: Rating;
}

/** A pass in a further round is of that round's answer, which need not be the one that the task gave first. */
function ratingOfPass(task: string, round: Round): Rating | undefined {
  const { follows } = round.assessment.body;
  const verdict = round.decision?.verdict;
  if (!follows || taskOf(follows) !== task || verdict === "keep") return "solved";
  if (verdict === "correct") return "corrected";
  return firedIn(round, "user_challenge", "cannot_solve") ? undefined : "solved";
}

/** `round` is the record's own. A challenge alone rates nothing: its verdict does. */
export function ratingNewsOf({ task, body }: StoredRecord, round: Round): RatingNews | undefined {
  if (body.kind === "validation") {
    const rating = body.outcome === "fail" ? "not_solved" : ratingOfPass(task, round);
    return rating && { task, rating };
  }
  const { follows } = round.assessment.body;
  if (body.kind !== "conclusion" || !follows || !looksAgain(round)) return undefined;
  // Only the bot gives a verdict. A caller of the API corrects an answer by superseding it.
  const verdict = body.verdict ?? (body.supersedes ? "correct" : "undecided");
  if (verdict === "undecided") return undefined;
  return { task: taskOf(follows), rating: verdict === "keep" ? "upheld" : "corrected" };
}

/** A correction is final, and a model that upholds an answer does not overrule the person who tried it. */
export function ratingAfter(before: Rating | undefined, news: Rating): Rating {
  return before === "corrected" || (before && news === "upheld") ? before : news;
}

export const wasRight = (rating: Rating): boolean => rating === "solved" || rating === "upheld";
