import { readWritten } from "../models/written-text.ts";
import type { Clock } from "../support/clock.ts";
import { gradually } from "../support/gradual.ts";
import { fail, ok, type Result } from "../support/result.ts";
import type { Answer, ExchangeFailure } from "./transport.ts";

/** For an answer that no model client has read: takes out its thinking, and refuses a tool call written as text. */
export async function answerOnly(
  reply: Result<Answer, ExchangeFailure>,
  clock: Clock,
): Promise<Result<Answer, ExchangeFailure>> {
  if (!reply.ok) return reply;
  const { answer, markup } = await gradually(readWritten(reply.value.text), clock);
  if (markup) return fail({ kind: "incomplete", detail: "it wrote a tool call in place of an answer" });
  return ok({ ...reply.value, text: answer });
}
