import { overBudget } from "../calls/budget.ts";
import type { PhaseWork } from "../task/phase-work.ts";

/** Says so and ends the task if today's budget allows no more answers. */
export async function refusedForBudget(work: PhaseWork): Promise<boolean> {
  const refusal = await overBudget(work, "answering");
  if (!refusal) return false;
  work.commit(() => {
    work.warn(refusal);
    work.end("failed");
  });
  return true;
}
