import { readWritten } from "../models/written-text.ts";
import { fail, ok, type Result } from "../support/result.ts";
import type { Answer, ExchangeFailure } from "./transport.ts";

/** For an answer that no model client has read: takes out its thinking, and refuses a tool call written as text. */
export function answerOnly(reply: Result<Answer, ExchangeFailure>): Result<Answer, ExchangeFailure> {
  if (!reply.ok) return reply;
  const { answer, markup } = readWritten(reply.value.text);
  if (markup) return fail({ kind: "incomplete", detail: "it wrote a tool call in place of an answer" });
  return ok({ ...reply.value, text: answer });
}
