import { HOUR } from "../../support/clock.ts";
import type { CallFailure } from "../codes.ts";
import { CODES, isTemporary, refusesApp } from "../codes.ts";
import type { Step } from "./plan.ts";

export type Remedy =
  /** The same call again, after a back-off. */
  | "retry"
  /** The same call again, at long intervals, until an administrator has mended the cause. */
  | "hold"
  | "skip_sequence"
  | "reopen_stream"
  | "without_cardkit"
  | "mask"
  | "to_chat"
  | "assume_sent"
  | "new_card"
  | "as_text"
  /** A notice in place of the page. */
  | "notice"
  /** No more changes to this message. */
  | "freeze"
  /** Stops trying until the post changes, and tells nobody. */
  | "drop"
  /** Stops trying until the post changes, and alerts the owners. */
  | "give_up";

/** How often to try when it is not known whether the failure is temporary. */
const TRIES = 4;
const UUID_LIFE_MS = HOUR;

function forRefusedContent({ message, page, role }: Step, code: number | undefined): Remedy {
  // A working card's next state may be accepted, and only its final state has to arrive.
  if (page.kind === "card" && page.working) return "drop";
  if (role === "notice") return "give_up";
  const isAboutWords = CODES.sensitive.has(code) || CODES.audit.has(code);
  if (isAboutWords || message.form === "media") return "notice";
  return message.form === "text" && message.messageId === null ? "notice" : "as_text";
}

/** `failures` counts the post's failures in a row with this code, this one included. */
export function remedyFor(step: Step, failure: CallFailure, failures: number, now: number): Remedy {
  const { action, post, message, page, role, begun } = step;
  const { code } = failure;
  const isSend = action === "send";
  // Feishu does not document its answer to a repeated uuid. If it keeps saying "still sending", the first try arrived.
  if (CODES.stillSending.has(code) && message.doubtSince !== null && failures >= TRIES) return "assume_sent";
  if (isTemporary(failure)) return "retry";
  if (CODES.scope.has(code) && message.form === "entity" && !isSend) return "without_cardkit";
  if (refusesApp(failure)) return "hold";
  if (CODES.sequence.has(code) && failures <= TRIES) return "skip_sequence";
  if (CODES.streamClosed.has(code) && failures <= TRIES) return "reopen_stream";
  // Feishu uses its general card error also for a card that is locked by a click, so the message has to be checked.
  if (/\block/i.test(failure.message) && failures <= TRIES) return "retry";
  if (role === "leftover") return "freeze";
  if (CODES.audit.has(code) && !post.masked && page.kind === "card") return "mask";
  if (CODES.unreachable.has(code)) return "give_up";
  if (CODES.recalled.has(code) && !isSend) return "freeze";
  if (isSend && "replyTo" in post.to) {
    // An earlier try may have arrived, and a card entity can be updated to its final state without the message's id.
    if (CODES.recalled.has(code) && message.form === "entity" && message.doubtSince !== null) return "assume_sent";
    // A recalled question gets no answer, unless part of the answer is already in the chat.
    if (CODES.recalled.has(code)) return begun ? "to_chat" : "drop";
    if (CODES.unanswerable.has(code)) return "to_chat";
  }
  if (CODES.expired.has(code) && failures === 1) return "new_card";
  const isRejected = CODES.rejected.has(code) || failure.status === 413;
  // Feishu has forgotten the uuid by now, but still refuses to send one card entity twice.
  const isSecondSend = isSend && message.form === "entity" && now - (message.doubtSince ?? now) >= UUID_LIFE_MS;
  if (isRejected && isSecondSend) return "assume_sent";
  const isKnown = isRejected || [CODES.sensitive, CODES.audit, CODES.unanswerable].some((codes) => codes.has(code));
  return isKnown || failures >= TRIES ? forRefusedContent(step, code) : "retry";
}
