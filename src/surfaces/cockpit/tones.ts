import type { AvailabilityStatus } from "../../reasoning/availability.ts";
import type { Body } from "../../reasoning/records.ts";
import type { TaskOutcome } from "../../vocabulary/outcomes.ts";
import type { ConsultationStatus } from "../../vocabulary/reasoning.ts";

/** A class in the style sheet. Each use has a text label too, so colour never carries meaning alone. */
export type Tone = "good" | "warn" | "bad" | "idle" | "info";

export const AVAILABILITY_TONES: Record<AvailabilityStatus, Tone> = {
  available: "good",
  not_configured: "idle",
  disabled: "idle",
  unavailable: "bad",
  temporarily_failed: "bad",
  rate_limited: "warn",
};

export const OUTCOME_TONES: Record<TaskOutcome, Tone> = {
  answered: "info",
  solved: "good",
  not_solved: "bad",
  corrected: "warn",
  undecided: "warn",
  refused: "bad",
  failed: "bad",
  stopped: "idle",
  expired: "idle",
  waiting: "warn",
  working: "idle",
};

export const CONSULTATION_TONES: Record<ConsultationStatus, Exclude<Tone, "info">> = {
  completed: "good",
  malformed: "warn",
  empty: "warn",
  filtered: "warn",
  no_answer: "warn",
  not_actionable: "warn",
  timeout: "bad",
  unavailable: "bad",
  error: "bad",
  rate_limited: "bad",
  auth_failed: "bad",
  needs_human: "bad",
  cancelled: "idle",
};

export function toneOf(body: Body): Tone {
  switch (body.kind) {
    case "consultation":
      return CONSULTATION_TONES[body.status];
    case "validation":
      return body.outcome === "pass" ? "good" : "bad";
    case "second_opinion":
      return body.agree === false ? "warn" : "idle";
    case "attempt":
    case "disagreement":
      return "warn";
    case "resolution":
    case "conclusion":
      return "info";
    default:
      return "idle";
  }
}
