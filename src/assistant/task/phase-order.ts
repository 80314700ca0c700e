import type { Phase } from "../../store/task-state.ts";

/** Which phase may follow which. Any phase may also end the task, or wait for a person and then begin again. */
export const NEXT_PHASES: Record<Phase, readonly Phase[]> = {
  read: ["draft"],
  draft: ["plan", "compare"],
  compare: ["plan"],
  plan: ["consult", "conclude", "review", "execute"],
  consult: ["plan", "conclude"],
  conclude: ["experiment", "execute"],
  experiment: ["conclude"],
  review: [],
  execute: ["plan"],
};

/** Where a task that has ended goes on when its answer is looked at again. */
export const REOPENS_AT: Phase = "plan";
