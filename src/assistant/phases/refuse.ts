import { overBudget } from "../calls/budget.ts";
import type { PhaseWork } from "../task/phase-work.ts";

/** Ends the task for want of budget, and says which. */
export function refuse(work: PhaseWork, refusal: string): void {
  work.commit(() => {
    work.warn(refusal);
    work.patch({ overBudget: true });
    work.end("failed");
  });
}

/** Says so and ends the task if today's budget allows no more answers. */
export async function refusedForBudget(work: PhaseWork): Promise<boolean> {
  const refusal = await overBudget(work, "answering");
  if (refusal) refuse(work, refusal);
  return refusal !== undefined;
}
