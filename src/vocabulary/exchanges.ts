/** Why a vendor refused a request. The catalogue's error rules name one of these. */
export const REFUSAL_KINDS = [
  "bad_key",
  "arrears",
  "unknown_model",
  "rate_limited",
  // A 5xx status, or the vendor's own way of saying that it is busy.
  "overloaded",
  "filtered",
  "bad_request",
] as const;

export const MODEL_FAILURE_KINDS = [
  ...REFUSAL_KINDS,
  // The connection was refused or broke.
  "unreachable",
  // The stream ended without a finish reason, or was cut by a length limit.
  "incomplete",
  "too_large",
  // The model kept repeating itself, and was cut off.
  "looping",
  "cancelled",
] as const;
export type ModelFailureKind = (typeof MODEL_FAILURE_KINDS)[number];

/** Every way in which an exchange with an advisor can fail. */
export const FAILURE_KINDS = [
  ...MODEL_FAILURE_KINDS,
  // Trying again will not help: the site has changed, say, or the executable is missing.
  "unavailable",
  "timeout",
  "needs_human",
] as const;
export type FailureKind = (typeof FAILURE_KINDS)[number];

/** Failures that last until the bot's owner changes a setting or the vendor's account. */
export const SETUP_FAILURE_KINDS = ["bad_key", "arrears", "unknown_model"] as const satisfies FailureKind[];
export type SetupFailureKind = (typeof SETUP_FAILURE_KINDS)[number];

export const isSetupFailure = (kind: FailureKind): kind is SetupFailureKind =>
  SETUP_FAILURE_KINDS.some((one) => one === kind);

export interface Failure<Kind extends FailureKind = FailureKind> {
  kind: Kind;
  /** What the other side reported, such as its status, code and message: short, and free of secrets. */
  detail: string;
  retryAfterSeconds?: number;
}

export type ReceiptStatus = "accepted" | "rejected";

/** What an advisor's answer is worth: a workable plan, only general advice, or "I don't know". */
export const GRADES = ["valid", "direction", "unknown"] as const;
export type Grade = (typeof GRADES)[number];
