import type { Decision, Round } from "../../reasoning/projection.ts";
import type { Remarks } from "../../store/task-state.ts";

/** A task's newest decision, with what its card says beside it. */
export interface Answer extends Decision, Omit<Remarks, "text" | "verdict"> {
  round: Round;
  text: string;
  /** The fact or argument behind the verdict. */
  reason?: string;
}

export function answerIn(rounds: Round[], remarks: Remarks = {}): Answer | undefined {
  const round = rounds.findLast(({ decision }) => decision);
  if (!round?.decision) return undefined;
  const { decision } = round;
  const { report, blocked, unmet, leftToUser, unverified, byRules, lesson } = remarks;
  const text = remarks.text || decision.conclusion.body.decision;
  const verdict = decision.verdict ?? remarks.verdict?.verdict;
  const reason = remarks.verdict?.reason;
  return {
    ...decision,
    ...{ round, report, blocked, unmet, leftToUser, unverified, byRules, lesson, text, verdict, reason },
  };
}
