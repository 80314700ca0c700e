import type { Policy } from "./policy.ts";

export const PERSONAL_SHARE = 1 / 5;

/** Consulting stops here, which leaves the remainder for plain answers. */
export const CONSULTING_SHARE = 0.8;

export type Purpose = "answering" | "consulting";

export interface ReachedLimit {
  whose: "team" | "person";
  yuan: number;
}

/** In yuan, by everyone and by the one who asks. A peer is no person. */
export interface Amounts {
  total: number;
  user?: number;
}

type Budget = Pick<Policy, "dailyBudgetYuan">;

export const personalBudget = ({ dailyBudgetYuan }: Budget): number =>
  Number((dailyBudgetYuan * PERSONAL_SHARE).toFixed(4));

/** The budget rule: the limit that today's spend has reached for `purpose`, if any. */
export function reachedLimit(policy: Budget, spent: Amounts, purpose: Purpose): ReachedLimit | undefined {
  const share = purpose === "consulting" ? CONSULTING_SHARE : 1;
  if (spent.total >= policy.dailyBudgetYuan * share) return { whose: "team", yuan: policy.dailyBudgetYuan };
  const yuan = personalBudget(policy);
  return spent.user !== undefined && spent.user >= yuan * share ? { whose: "person", yuan } : undefined;
}

/** A paid call that is about to be made. */
export interface Claim extends Budget {
  yuan: number;
  user?: string;
  purpose: Purpose;
}

export interface NoRoom extends ReachedLimit {
  /** The money is not spent but set aside for calls under way, which may leave some of it. */
  isReserved: boolean;
}

/**
 * Why a call may not begin, if it may not. Its own price is left out, so that the last of a budget can be used however
 * small the budget is. A call that costs nothing does not wait for others.
 */
export function lackOfRoom(claim: Claim, spent: Amounts, reserved: Required<Amounts>): NoRoom | undefined {
  const limit = reachedLimit(claim, spent, claim.purpose);
  if (limit || claim.yuan === 0) return limit && { ...limit, isReserved: false };
  const user = spent.user === undefined ? undefined : spent.user + reserved.user;
  const crowded = reachedLimit(claim, { total: spent.total + reserved.total, user }, claim.purpose);
  return crowded && { ...crowded, isReserved: true };
}
