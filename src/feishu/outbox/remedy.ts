import { DAY, HOUR, MINUTE, SECOND } from "../../support/clock.ts";
import type { CallFailure } from "../codes.ts";
import { CODES, isTemporary, isUnexplained, refusesApp, subCodeOf } from "../codes.ts";
import type { Step } from "./plan.ts";

export type Remedy =
  /** The same call again, after a back-off. */
  | "retry"
  /** The same call again, at growing intervals, since nothing says whether or when it will work. */
  | "persist"
  /** The same call again, at long intervals, until an administrator has mended the cause. */
  | "hold"
  | "skip_sequence"
  | "reopen_stream"
  | "without_cardkit"
  | "mask_contacts"
  | "mask_numbers"
  /** The same card, with figures in place of its charts. */
  | "without_charts"
  /** The reply goes to its fallback destination. */
  | "redirect"
  | "assume_sent"
  /** A new message, with a new uuid, in place of one that may or may not have arrived. */
  | "send_afresh"
  /** A new card in place of one that takes no more changes. */
  | "new_card"
  /** An ordinary card in place of a card entity, which is closed once that is possible. */
  | "as_inline"
  | "as_text"
  /** A notice in place of the page. */
  | "notice"
  /** No more changes to this message. */
  | "freeze"
  /** Stops trying until the post changes, and tells nobody. */
  | "drop"
  /** Stops trying until the post changes, and alerts the owners. */
  | "give_up";

/** What the writer knows beyond the failed step. */
export interface Circumstances {
  now: number;
  /** The post's failures in a row with this code, this one included. */
  failures: number;
  /** How long the writer has waited out unexplained failures since it last delivered anything. */
  persistedMs: number;
  hidesNumbers: boolean;
  hasFallback: boolean;
}

/** How often to try when a failure of this kind usually passes within seconds. */
const TRIES = 4;
const UUID_LIFE_MS = HOUR;

/** How long an unexplained failure lasts before each further step is taken. */
export const PERSIST_MS = { asInline: 30 * SECOND, asText: 15 * MINUTE, alert: 15 * MINUTE, giveUp: 3 * DAY };

const isWorking = ({ page }: Step): boolean => page.kind === "card" && page.working;

/** The fault may lie in Feishu or in this one card, so the post is kept, and in time tried in plainer forms. */
function forUnexplained(step: Step, { failures, persistedMs }: Circumstances): Remedy {
  const { action, message, role } = step;
  if (persistedMs >= PERSIST_MS.giveUp) return role === "leftover" ? "freeze" : "give_up";
  if (action === "create" && failures >= TRIES) return "as_inline";
  if (role === "leftover" || isWorking(step)) return "persist";
  if (message.form === "entity" && persistedMs >= PERSIST_MS.asInline)
    return action === "send" ? "send_afresh" : "as_inline";
  return message.form === "inline" && persistedMs >= PERSIST_MS.asText ? "as_text" : "persist";
}

function forRefusedContent(step: Step, code: number | undefined): Remedy {
  const { message, page, role } = step;
  // A working card's next state may be accepted, and only its final state has to arrive.
  if (isWorking(step)) return "drop";
  if (role === "notice") return "give_up";
  const isAboutWords = CODES.sensitive.has(code) || CODES.audit.has(code);
  if (isAboutWords || message.form === "media") return "notice";
  const hasChart = page.kind === "card" && page.card.body.elements.some(({ tag }) => tag === "chart");
  if (hasChart && message.form !== "text" && CODES.rejected.has(code)) return "without_charts";
  return message.form === "text" && message.messageId === null ? "notice" : "as_text";
}

function forUnsentEntity(
  { message }: Step,
  failure: CallFailure,
  { failures, now }: Circumstances,
): Remedy | undefined {
  // The service that sends messages may not yet have heard of a card that was just created.
  if (/card_?id is invalid/i.test(failure.message)) return failures < TRIES ? "retry" : "as_inline";
  // An earlier try used the entity up, which does not prove that its message arrived.
  if (CODES.alreadyBound.has(subCodeOf(failure))) return "send_afresh";
  const isUuidForgotten = now - (message.doubtSince ?? now) >= UUID_LIFE_MS;
  return CODES.rejected.has(failure.code) && isUuidForgotten ? "send_afresh" : undefined;
}

function forReply({ message, begun }: Step, code: number | undefined, hasFallback: boolean): Remedy | undefined {
  if (CODES.recalled.has(code)) {
    // An earlier try may have arrived, and a card entity can be updated to its final state without the message's id.
    if (message.form === "entity" && message.doubtSince !== null) return "assume_sent";
    // A recalled question gets no answer, unless part of the answer is already in the chat.
    if (!begun) return "drop";
  } else if (!CODES.unanswerable.has(code)) return undefined;
  return hasFallback ? "redirect" : "give_up";
}

export function remedyFor(step: Step, failure: CallFailure, circumstances: Circumstances): Remedy {
  const { action, post, message, page, role } = step;
  const { failures, hidesNumbers, hasFallback } = circumstances;
  const { code } = failure;
  const isSend = action === "send";
  // Feishu does not document its answer to a repeated uuid. If it keeps saying "still sending", the first try arrived.
  if (CODES.stillSending.has(code) && message.doubtSince !== null && failures >= TRIES) return "assume_sent";
  if (isUnexplained(failure)) return forUnexplained(step, circumstances);
  if (isTemporary(failure)) return "retry";
  if (CODES.scope.has(code) && message.form === "entity" && !isSend) return "without_cardkit";
  if (refusesApp(failure)) return "hold";
  if (CODES.sequence.has(code) && failures <= TRIES) return "skip_sequence";
  if (CODES.streamClosed.has(code) && failures <= TRIES) return "reopen_stream";
  // A card that is still streaming is too new to be gone.
  if (CODES.unknownCard.has(code) && message.streamingSince !== null && failures < TRIES) return "retry";
  if (role === "leftover") return "freeze";
  if (CODES.audit.has(code) && page.kind === "card" && !hidesNumbers)
    return post.masked ? "mask_numbers" : "mask_contacts";
  if (CODES.unreachable.has(code)) return "give_up";
  if (CODES.recalled.has(code) && !isSend) return "freeze";
  const forSend =
    (isSend && "replyTo" in post.to && forReply(step, code, hasFallback)) ||
    (isSend && message.form === "entity" && forUnsentEntity(step, failure, circumstances));
  if (forSend) return forSend;
  if (CODES.expired.has(code) && failures === 1) return "new_card";
  if (CODES.unknownCard.has(code) && message.form === "entity") return "as_inline";
  return forRefusedContent(step, code);
}
