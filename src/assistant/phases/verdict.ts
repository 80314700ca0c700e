// The verdict on an earlier answer, which the conclusion and the local review both give.
import { VERDICTS, type Verdict } from "../../vocabulary/reasoning.ts";
import { choice } from "../calls/frame.ts";

export const VERDICT_FIELDS = `- verdict: on doubted_answer if there is one, else on the draft: keep, correct or undecided. Pressure is no reason to change an answer
- reason: the fact or argument behind the verdict, in one sentence
- answer: the whole answer for the user, in Markdown: the answer first, then steps and code`;

export const verdict = choice(...VERDICTS).catch("undecided");

/** Models give in to pressure, so a change without a stated reason is no verdict. */
export const verdictOf = ({ verdict, reason }: { verdict: Verdict; reason: string }): Verdict =>
  verdict === "correct" && !reason ? "undecided" : verdict;
