// Steps 4 and 5: self-check and follow-ups.
import { excerpt } from "../support/text.ts";
import type { Marker } from "./markers.ts";
import { end, firstOnly, marked, move, retryOrEnd, send } from "./moves.ts";
import {
  type ConsultationEvent,
  type ConsultationState,
  FRESH_EXCHANGE,
  questionIdOf,
  type Timing,
  type Transition,
} from "./state.ts";

const LEAST_FOLLOW_UPS = 2;
export const MOST_FOLLOW_UPS = 3;

export type FollowUpNeed = "always" | "if_open" | "never";

function stepsAreStored(stored: Marker[], questionId: string): boolean {
  const lastTry = stored.slice(
    Math.max(
      0,
      stored.findLastIndex((marker) => marker.kind === "sent"),
    ),
  );
  const [first] = lastTry;
  return (
    first?.kind === "sent" &&
    first.questionId === questionId &&
    lastTry.some((marker) => marker.kind === "verified") &&
    lastTry.at(-1)?.kind === "poll_answered"
  );
}

export function onAudit(state: ConsultationState, stored: Marker[], timing: Timing): Transition {
  const { heard, exchange } = state;
  const questionId = questionIdOf(state);
  const whole =
    heard?.complete && heard.questionId === questionId && (exchange > 0 || stepsAreStored(stored, questionId));
  if (!whole || !heard.excerpt) {
    return marked(
      firstOnly(state, { kind: "audit_failed" }),
      retryOrEnd(state, { cause: whole ? "empty" : "malformed" }, timing),
    );
  }
  const marker: Marker =
    exchange === 0
      ? { kind: "audit_passed" }
      : { kind: "follow_up", number: exchange, question: excerpt(state.followUp ?? "", 80), excerpt: heard.excerpt };
  return marked([marker], move({ ...state, step: "grade" }, { type: "grade" }));
}

/** Whether the reply now being graded can be followed up: `if_open` when a plain "valid" would confirm the plan. */
export function followUpNeed({ exchange, planExchange }: ConsultationState): FollowUpNeed {
  if (exchange >= MOST_FOLLOW_UPS) return "never";
  return exchange - (planExchange ?? exchange) >= LEAST_FOLLOW_UPS ? "if_open" : "always";
}

export function onGraded(
  state: ConsultationState,
  graded: Extract<ConsultationEvent, { type: "graded" }>,
  timing: Timing,
): Transition {
  if (graded.grade === "unknown") return end({ ...state, planExchange: undefined }, { cause: "no_answer" });
  const { exchange } = state;
  const standsBy = graded.retracts ? undefined : state.planExchange;
  const planExchange = graded.grade === "valid" ? (standsBy ?? exchange) : undefined;
  const judged = { ...state, planExchange };
  if (exchange >= MOST_FOLLOW_UPS)
    return end(judged, { cause: planExchange === undefined ? "not_actionable" : "confirmed" });
  const confirmed = planExchange !== undefined && exchange - planExchange >= LEAST_FOLLOW_UPS && !graded.open;
  if (confirmed) return end(judged, { cause: "confirmed" });
  return send({ ...judged, ...FRESH_EXCHANGE, exchange: exchange + 1, followUp: graded.followUp }, timing);
}
