import { DAY, MINUTE, SECOND } from "../support/clock.ts";
import type { Fault, FaultKind } from "../vocabulary/calls.ts";
import type { FailureKind } from "../vocabulary/exchanges.ts";
import type { ConsultationStatus } from "../vocabulary/reasoning.ts";

/** A summary of how an advisor's consultations went. Times are in epoch milliseconds, and 0 means never. */
export interface AdvisorHealth {
  advisor: string;
  failuresInARow: number;
  failedAt: number;
  authFailedAt: number;
  neededHumanAt: number;
  limitedUntil: number;
}

export interface AdvisorOutcome {
  advisor: string;
  status: ConsultationStatus;
  retryAfterSeconds?: number;
  /** Known where the bot made the call itself. It tells apart causes that share a status. */
  failureKind?: FailureKind;
  /** Free of secrets. */
  diagnostic?: string;
}

/** Undefined for a reply that could be read, whatever it was worth. */
export function faultOf({ status, failureKind, diagnostic = "" }: AdvisorOutcome): Fault | undefined {
  if (status === "completed" || status === "no_answer" || status === "not_actionable") return undefined;
  const kind: FaultKind | "cancelled" = failureKind ?? (status === "malformed" ? "incomplete" : status);
  return kind === "cancelled" ? undefined : { kind, detail: diagnostic };
}

export function healthAfter(before: AdvisorHealth | undefined, outcome: AdvisorOutcome, now: number): AdvisorHealth {
  const { advisor, status, retryAfterSeconds } = outcome;
  const health = before ?? {
    advisor,
    failuresInARow: 0,
    failedAt: 0,
    authFailedAt: 0,
    neededHumanAt: 0,
    limitedUntil: 0,
  };
  // Any reply, even a refusal, resets the count of failures in a row.
  const reached = { ...health, failuresInARow: 0 };
  switch (status) {
    case "cancelled":
      return health;
    case "timeout":
    case "unavailable":
    case "error":
      return { ...health, failuresInARow: health.failuresInARow + 1, failedAt: now };
    case "auth_failed":
      return { ...reached, authFailedAt: now };
    case "needs_human":
      return { ...reached, neededHumanAt: now };
    case "rate_limited": {
      // The wait is capped: nothing ends a rate limit early, so a huge retry-after would exclude the advisor for good.
      const wait = retryAfterSeconds === undefined ? MINUTE : Math.min(Math.ceil(retryAfterSeconds * SECOND), DAY);
      return { ...reached, limitedUntil: Math.max(health.limitedUntil, now + wait) };
    }
    default:
      return reached;
  }
}

/** With every time `ms` earlier, for a clock that was set back by that much. */
export function setBack(health: AdvisorHealth, ms: number): AdvisorHealth {
  const earlier = (at: number): number => Math.max(0, at - ms);
  return {
    ...health,
    failedAt: earlier(health.failedAt),
    authFailedAt: earlier(health.authFailedAt),
    neededHumanAt: earlier(health.neededHumanAt),
    limitedUntil: earlier(health.limitedUntil),
  };
}
