import { onAnswer, onFailure, onHeartbeat, onReceipt, onSent } from "./exchange.ts";
import { end, move, send } from "./moves.ts";
import { onAudit, onGraded } from "./review.ts";
import type { ConsultationEvent, ConsultationState, Timing, Transition } from "./state.ts";

function resume(state: ConsultationState, timing: Timing): Transition {
  if (state.step === "audit") return move(state, { type: "read_markers" });
  if (state.step === "grade") return move(state, { type: "grade" });
  return send(state, timing);
}

/**
 * The ask-ai protocol with one advisor. The caller stores the state and the markers in one transaction, and only
 * then performs the effects. An event that does not belong to the current step changes nothing.
 */
export function advance(state: ConsultationState, event: ConsultationEvent, timing: Timing): Transition {
  const { step } = state;
  const unchanged = move(state);
  if (step === "ended") return unchanged;
  const inFlight = step === "send" || step === "verify" || step === "poll";
  switch (event.type) {
    case "resume":
      return resume(state, timing);
    case "cancel":
      return end(state, { cause: event.cause ?? "cancelled" });
    case "sent":
      return step === "send" ? onSent(state, event.at, timing, event.loadingMs) : unchanged;
    case "receipt":
      return step === "send" || step === "verify" ? onReceipt(state, event, timing) : unchanged;
    case "tick":
      if (step === "pause") return send(state, timing);
      return inFlight ? onHeartbeat(state, event.at, event.characters, timing) : unchanged;
    case "answer":
      return inFlight ? onAnswer(state, event.heard) : unchanged;
    case "failed":
      return inFlight ? onFailure(state, event.failure, timing) : unchanged;
    case "audit":
      return step === "audit" ? onAudit(state, event.stored, timing) : unchanged;
    case "graded":
      return step === "grade" ? onGraded(state, event, timing) : unchanged;
    case "helped":
      if (step !== "person") return unchanged;
      return event.solved
        ? send(state, timing)
        : end(state, { cause: "failure", failure: { kind: "needs_human", detail: "" } });
  }
}
