import { z } from "zod";
import { safeDetail } from "../../models/classify.ts";
import { type Clock, withDeadline } from "../../support/clock.ts";
import { parseJson } from "../../support/json.ts";
import { LIMITS } from "../../support/limits.ts";
import { fail, ok, type Result } from "../../support/result.ts";
import type { ExchangeFailure } from "../transport.ts";
import { PEER_PATH } from "./wire.ts";

export interface Link {
  url: string;
  token: string;
  fetch: typeof fetch;
  clock: Clock;
}

interface PeerRequest<Value> {
  method: "GET" | "PUT" | "DELETE";
  path: string;
  body?: string;
  reply: z.ZodType<Value>;
  deadlineMs: number;
}

/** Large enough for the longest answer once it is escaped as JSON. */
const REPLY_LENGTH = 3 * LIMITS.answerBytes;

const errorSchema = z.object({ error: z.object({ code: z.string(), message: z.string() }) });

const BY_CODE = new Map<string, ExchangeFailure["kind"]>([
  ["busy", "rate_limited"],
  ["no_advisor", "unavailable"],
  ["over_budget", "unavailable"],
  // The peer has restarted, so sending the question again mends it.
  ["unknown_question", "unreachable"],
]);

function kindOf(status: number, code = ""): ExchangeFailure["kind"] {
  const known = BY_CODE.get(code);
  if (known) return known;
  if (status === 401 || status === 403) return "bad_key";
  if (status === 413) return "too_large";
  return status >= 500 ? "overloaded" : "unavailable";
}

async function boundedText(response: Response): Promise<string | undefined> {
  let text = "";
  for await (const piece of response.body?.pipeThrough(new TextDecoderStream()) ?? []) {
    text += piece;
    if (text.length > REPLY_LENGTH) return undefined;
  }
  return text;
}

/** Never rejects. */
export function requestPeer<Value>(
  { url, token, fetch, clock }: Link,
  { method, path, body, reply, deadlineMs }: PeerRequest<Value>,
  parent?: AbortSignal,
): Promise<Result<Value, ExchangeFailure>> {
  return withDeadline(clock, deadlineMs, parent, async (signal): Promise<Result<Value, ExchangeFailure>> => {
    try {
      const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
      const response = await fetch(url + PEER_PATH + path, { method, headers, body, signal, redirect: "manual" });
      const text = await boundedText(response);
      if (text === undefined) return fail({ kind: "too_large", detail: "the peer's reply is too large" });
      const json = parseJson(text);
      const data = json.ok ? json.value : undefined;
      if (response.ok) {
        const parsed = reply.safeParse(data);
        return parsed.success ? ok(parsed.data) : fail({ kind: "unavailable", detail: "the reply is not a peer's" });
      }
      const error = errorSchema.safeParse(data).data?.error;
      const detail = safeDetail(`HTTP ${response.status} ${error?.message ?? ""}`, token);
      return fail({ kind: kindOf(response.status, error?.code), detail });
    } catch {
      if (parent?.aborted) return fail({ kind: "cancelled", detail: "cancelled" });
      return fail({ kind: "unreachable", detail: signal.aborted ? "no reply in time" : "the connection failed" });
    }
  });
}
