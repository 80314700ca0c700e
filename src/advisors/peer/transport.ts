import { z } from "zod";
import { safeDetail } from "../../models/classify.ts";
import { SECOND } from "../../support/clock.ts";
import { parseJson } from "../../support/json.ts";
import { LIMITS } from "../../support/limits.ts";
import { fail, ok, type Result } from "../../support/result.ts";
import { byteLength, clip } from "../../support/text.ts";
import { answerOnly } from "../answer-only.ts";
import type { Answer, Conversation, ExchangeFailure, ExchangeListener, Question, Transport } from "../transport.ts";
import { type Link, requestPeer } from "./request.ts";
import { followsSchema, type QuestionState, receiptSchema, type Submission, stateSchema } from "./wire.ts";

const REQUEST_MS = 30 * SECOND;
const CANCEL_MS = 2 * SECOND;

const pathOf = (questionId: string): string => `/questions/${encodeURIComponent(questionId)}`;

/** The question is sent whole; earlier exchanges are shortened until the body is within the peer's limit. */
function bodyOf({ text, history }: Question, follows: Submission["follows"]): string | undefined {
  for (let length = LIMITS.apiBodyBytes; length >= 1; length /= 2) {
    const shortened = history.map((earlier) => ({
      question: clip(earlier.question, length),
      answer: clip(earlier.answer, length),
    }));
    const body = JSON.stringify({ text, history: shortened, follows } satisfies Submission);
    if (byteLength(body) <= LIMITS.apiBodyBytes) return body;
  }
  return undefined;
}

async function pollToEnd(
  link: Link,
  questionId: string,
  listener: ExchangeListener,
  signal: AbortSignal,
): Promise<Result<NonNullable<QuestionState["answer"]> & { id: string }, ExchangeFailure>> {
  for (let seen = 0; ; ) {
    const path = `${pathOf(questionId)}?seen=${seen}`;
    const state = await requestPeer(link, { method: "GET", path, reply: stateSchema, deadlineMs: REQUEST_MS }, signal);
    if (!state.ok) return state;
    const { id, characters, usage, answer, failure } = state.value;
    if (characters > seen) listener.progress(characters);
    seen = Math.max(seen, characters);
    if (!answer && !failure) continue;
    // The peer has paid, so it costs this instance's budget nothing.
    for (const { provider, model, input_tokens: inputTokens, output_tokens: outputTokens } of usage) {
      listener.spend({ provider, model, inputTokens, outputTokens, yuan: 0 });
    }
    if (failure) {
      const { kind, detail, retry_after_seconds: retryAfterSeconds } = failure;
      return fail({ kind, detail: safeDetail(detail, link.token), retryAfterSeconds });
    }
    if (answer && byteLength(answer.text) <= LIMITS.answerBytes) return ok({ ...answer, id });
    return fail({ kind: "too_large", detail: `more than ${LIMITS.answerBytes} bytes` });
  }
}

function openConversation(link: Link, resume = ""): Conversation {
  const stored = parseJson(resume);
  let follows = stored.ok ? followsSchema.safeParse(stored.value).data : undefined;
  /** Submitted and not answered, so the peer may still be working on it. */
  let pending: string | undefined;

  async function cancel(): Promise<void> {
    if (pending === undefined) return;
    const path = pathOf(pending);
    pending = undefined;
    await requestPeer(link, { method: "DELETE", path, reply: z.unknown(), deadlineMs: CANCEL_MS });
  }

  async function exchange(
    question: Question,
    listener: ExchangeListener,
    signal: AbortSignal,
  ): Promise<Result<Answer, ExchangeFailure>> {
    const body = bodyOf(question, question.history.length > 0 ? follows : undefined);
    if (!body) return fail({ kind: "too_large", detail: `a peer takes ${LIMITS.apiBodyBytes} bytes at most` });
    pending = question.id;
    listener.sent();
    const path = pathOf(question.id);
    const receipt = await requestPeer(
      link,
      { method: "PUT", path, body, reply: receiptSchema, deadlineMs: REQUEST_MS },
      signal,
    );
    if (!receipt.ok) return receipt;
    // Uses this instance's clock, since the peer's may differ.
    listener.receipt({ questionId: receipt.value.id, receivedAt: link.clock.now(), status: "accepted" });
    const answer = await pollToEnd(link, question.id, listener, signal);
    if (!answer.ok) return answer;
    const { id, text, advisor, provider } = answer.value;
    pending = undefined;
    follows = { advisor, question: question.id };
    return answerOnly(ok({ questionId: id, text, provider, resume: JSON.stringify(follows) }), link.clock);
  }

  return {
    async ask(question, listener, signal) {
      const result = await exchange(question, listener, signal);
      if (signal.aborted) await cancel();
      return result;
    },
    close: cancel,
  };
}

export const createPeerTransport = (link: Link): Transport => ({ open: (resume) => openConversation(link, resume) });
