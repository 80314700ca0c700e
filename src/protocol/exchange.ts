// Steps 1 to 3: send, verify, poll.
import { MINUTE, SECOND } from "../support/clock.ts";
import { LIMITS } from "../support/limits.ts";
import type { Failure } from "../vocabulary/exchanges.ts";
import { end, firstOnly, marked, move, pause, retryOrEnd } from "./moves.ts";
import {
  type ConsultationEvent,
  type ConsultationState,
  type Heard,
  questionIdOf,
  type Timing,
  type Transition,
} from "./state.ts";

const RECEIPT_CHECKS = 3;
const HAND_OFFS = 3;
const RATE_WAITS = 3;

/** The checks for a receipt begin once a model that may have to load has had `loadingMs` for that. */
export const onSent = (state: ConsultationState, at: number, timing: Timing, loadingMs = 0): Transition =>
  marked(
    firstOnly(state, { kind: "sent", questionId: questionIdOf(state), at }),
    move({ ...state, step: "verify", sentAt: at }, { type: "wait", ms: loadingMs + timing.retryMs }),
  );

function failCheck(state: ConsultationState, timing: Timing): Transition {
  const checked = { ...state, checks: state.checks + 1 };
  return marked(
    firstOnly(state, { kind: "verify_failed" }),
    checked.checks < RECEIPT_CHECKS
      ? move(checked, { type: "wait", ms: timing.retryMs })
      : end(checked, { cause: "no_receipt" }),
  );
}

export function onReceipt(
  state: ConsultationState,
  receipt: Extract<ConsultationEvent, { type: "receipt" }>,
  timing: Timing,
): Transition {
  if (state.step === "send") {
    const sent = onSent(state, receipt.at, timing);
    return marked(sent.markers, onReceipt(sent.state, receipt, timing));
  }
  const valid = receipt.questionId === questionIdOf(state) && receipt.receivedAt > 0 && receipt.status === "accepted";
  if (!valid) return failCheck(state, timing);
  const polling: ConsultationState = { ...state, step: "poll" };
  return marked(
    firstOnly(state, { kind: "verified" }),
    state.heard ? onAnswer(polling, state.heard) : move(polling, { type: "wait", ms: timing.pollMs }),
  );
}

export function onAnswer(state: ConsultationState, heard: Heard): Transition {
  // An answer that overtakes its receipt waits for it: no marker, no next step.
  if (state.step !== "poll") return move({ ...state, heard });
  return marked(
    firstOnly(state, { kind: "poll_answered", poll: state.poll, excerpt: heard.excerpt }),
    move({ ...state, step: "audit", heard }, { type: "read_markers" }),
  );
}

function onPoll(state: ConsultationState, at: number, characters: number, timing: Timing): Transition {
  const leftMs = state.sentAt + LIMITS.exchangeMs - at;
  const again = (next: ConsultationState): Transition =>
    leftMs > 0 ? move(next, { type: "wait", ms: Math.min(timing.pollMs, leftMs) }) : end(next, { cause: "overran" });
  if (characters > state.characters) {
    return marked(
      firstOnly(state, { kind: "poll_growing", poll: state.poll, characters }),
      again({ ...state, characters }),
    );
  }
  return marked(
    [{ kind: "poll_empty", poll: state.poll }],
    state.poll < timing.pollLimit ? again({ ...state, poll: state.poll + 1 }) : end(state, { cause: "silent" }),
  );
}

export function onHeartbeat(state: ConsultationState, at: number, characters: number, timing: Timing): Transition {
  if (state.step === "send") return retryOrEnd(state, { cause: "not_sent" }, timing);
  return state.step === "verify" ? failCheck(state, timing) : onPoll(state, at, characters, timing);
}

/** A follow-up is worth waiting for, since switching would throw a valid answer's conversation away. */
function waitOutRateLimit(state: ConsultationState, failure: Failure, timing: Timing): Transition {
  const ms = failure.retryAfterSeconds === undefined ? timing.pollMs : failure.retryAfterSeconds * SECOND;
  const rateWaitedMs = state.rateWaitedMs + ms;
  if (state.rateWaits >= RATE_WAITS || rateWaitedMs > MINUTE) return end(state, { cause: "failure", failure });
  return pause({ ...state, rateWaits: state.rateWaits + 1, rateWaitedMs }, ms);
}

export function onFailure(state: ConsultationState, failure: Failure, timing: Timing): Transition {
  const { kind } = failure;
  if (kind === "needs_human" && state.handOffs < HAND_OFFS) {
    const waiting: ConsultationState = { ...state, step: "person", handOffs: state.handOffs + 1 };
    return move(waiting, { type: "drop_exchange" }, { type: "ask_person" });
  }
  if (kind === "incomplete" && state.step === "poll") {
    return onAnswer(state, { questionId: questionIdOf(state), excerpt: "（响应中断）", complete: false });
  }
  if (kind === "rate_limited" && state.exchange > 0) return waitOutRateLimit(state, failure, timing);
  const mayPass = kind === "unreachable" || kind === "overloaded" || kind === "incomplete";
  return marked(
    state.step === "verify" ? firstOnly(state, { kind: "verify_failed" }) : [],
    mayPass ? retryOrEnd(state, { cause: "failure", failure }, timing) : end(state, { cause: "failure", failure }),
  );
}
