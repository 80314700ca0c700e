export const MODES = ["fast", "standard", "strict", "offline", "ci"] as const;
export type Mode = (typeof MODES)[number];

/** In rising order. */
export const MATERIALITIES = ["trivial", "low", "material", "high", "critical"] as const;
export type Materiality = (typeof MATERIALITIES)[number];

export const isMaterial = (materiality: Materiality): boolean => materiality !== "trivial" && materiality !== "low";

export const CONFIDENCES = ["low", "medium", "high"] as const;
export type Confidence = (typeof CONFIDENCES)[number];

export const CAPABILITIES = [
  "independent_reasoning",
  "code_review",
  "architecture_review",
  "security_review",
  "vision",
] as const;
export type Capability = (typeof CAPABILITIES)[number];

export const TRIGGERS = [
  "explicit_request",
  "user_challenge",
  "low_confidence",
  "manual_step",
  "cannot_solve",
  "alternative_offered",
  "needs_human",
  "second_opinion",
  "high_stakes",
] as const;
export type Trigger = (typeof TRIGGERS)[number];

export const EVIDENCE_KINDS = [
  "message",
  "tool_run",
  "record",
  "document",
  "file",
  "test",
  "command",
  "runtime",
  "prior_external_opinion",
] as const;

export const CONSULTATION_STATUSES = [
  "completed",
  "timeout",
  "unavailable",
  "error",
  "rate_limited",
  "auth_failed",
  "malformed",
  "empty",
  "filtered",
  "no_answer",
  "not_actionable",
  "needs_human",
  "cancelled",
] as const;
export type ConsultationStatus = (typeof CONSULTATION_STATUSES)[number];

export const STANCES = ["supports", "opposes", "alternative", "inconclusive"] as const;
export type Stance = (typeof STANCES)[number];

/** What became of an answer that was looked at again. */
export const VERDICTS = ["keep", "correct", "undecided"] as const;
export type Verdict = (typeof VERDICTS)[number];

/** What was learnt of a task's answer after it was given. The first two say that it was right. */
export const RATINGS = ["solved", "upheld", "corrected", "not_solved"] as const;
export type Rating = (typeof RATINGS)[number];

/** How far a round has come. The API gives it as the `standing` of the round's assessment. */
export const STANDINGS = ["open", "planned", "disputed", "concluded", "validated", "validation_failed"] as const;
export type Standing = (typeof STANDINGS)[number];

export type TaskStatus = "running" | "waiting_user" | "done" | "cancelled" | "failed" | "expired";
