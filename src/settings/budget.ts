import type { Policy } from "./policy.ts";

export const PERSONAL_SHARE = 1 / 5;

/** Consulting stops here, which leaves the remainder for plain answers. */
export const CONSULTING_SHARE = 0.8;

export type Purpose = "answering" | "consulting";

export interface ReachedLimit {
  whose: "team" | "person";
  yuan: number;
}

export const personalBudget = ({ dailyBudgetYuan }: Policy): number =>
  Number((dailyBudgetYuan * PERSONAL_SHARE).toFixed(4));

/** The budget rule: the limit that today's spend has reached for `purpose`, if any. A peer is no person. */
export function reachedLimit(
  policy: Policy,
  spent: { total: number; user?: number },
  purpose: Purpose,
): ReachedLimit | undefined {
  const share = purpose === "consulting" ? CONSULTING_SHARE : 1;
  if (spent.total >= policy.dailyBudgetYuan * share) return { whose: "team", yuan: policy.dailyBudgetYuan };
  const yuan = personalBudget(policy);
  return spent.user !== undefined && spent.user >= yuan * share ? { whose: "person", yuan } : undefined;
}
