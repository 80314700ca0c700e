import type { FailureKind } from "../vocabulary/exchanges.ts";
import type { ConsultationStatus } from "../vocabulary/reasoning.ts";

const STATUSES: Record<FailureKind, ConsultationStatus> = {
  unreachable: "unavailable",
  unavailable: "unavailable",
  overloaded: "error",
  bad_request: "error",
  bad_key: "auth_failed",
  arrears: "auth_failed",
  unknown_model: "auth_failed",
  rate_limited: "rate_limited",
  filtered: "filtered",
  incomplete: "malformed",
  too_large: "malformed",
  looping: "malformed",
  timeout: "timeout",
  needs_human: "needs_human",
  cancelled: "cancelled",
};

export const consultationStatusOf = (kind: FailureKind): ConsultationStatus => STATUSES[kind];
