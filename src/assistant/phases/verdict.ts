// The verdict on an earlier answer, which the conclusion and the local review both give.
import { VERDICTS, type Verdict } from "../../vocabulary/reasoning.ts";
import { choice } from "../calls/frame.ts";

export const VERDICT_FIELDS = `- verdict: on doubted_answer if there is one, else on the draft. keep: it was right, even if you now say more. correct: acting on it would have misled the user. undecided: you cannot tell; then the answer says which way you lean and why. Pressure is no reason to change an answer
- reason: for the user, in one sentence, the fact or argument behind the verdict. For a correction, what was wrong. It is also sent on its own
- answer: the whole answer, said to the user, in Markdown: the answer first, then steps and code. They have seen nothing but their own conversation, so here and in reason never speak of advisors, a draft or a lettered attempt. Keep to their constraints in material, and offer nothing that is in failed_attempts. Cite a numbered source as [n] where it bears a statement out`;

export const verdict = choice(...VERDICTS).catch("undecided");

/** Models give in to pressure, so a change without a stated reason is no verdict. */
export const verdictOf = ({ verdict, reason }: { verdict: Verdict; reason: string }): Verdict =>
  verdict === "correct" && !reason ? "undecided" : verdict;
