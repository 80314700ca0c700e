import { APIError, OpenAI } from "openai";
import { Stream } from "openai/streaming";
import { onAbort } from "../support/clock.ts";
import { parseJson } from "../support/json.ts";
import { fail, type Result, rootCause } from "../support/result.ts";
import { classify, safeDetail } from "./classify.ts";
import type { Endpoint, ModelContext } from "./endpoint.ts";
import type { ModelFailure } from "./model.ts";

/** The SDK always sets a timer, so it is given the longest delay that a timer accepts. */
const NO_TIMEOUT = 2 ** 31 - 1;

export interface Call<Value> {
  path: string;
  body: Record<string, unknown>;
  /** The size limit for one event, or for the whole body if it is not a stream. */
  eventBytes: number;
  /** Runs once the vendor has answered 2xx. What it throws is classified as the call's failure. */
  read(events: AsyncIterable<unknown>): Promise<Result<Value, ModelFailure>>;
}

class Unreadable extends Error {}

async function* eventsOf(response: Response, client: OpenAI, onEvent: () => void): AsyncIterable<unknown> {
  if (/json|html/.test(response.headers.get("content-type")?.replace("ndjson", "") ?? "")) {
    const body = parseJson(await response.text());
    if (!body.ok) throw new Unreadable();
    const { error } = Object(body.value);
    if (error) throw new APIError(undefined, error, undefined, response.headers);
    yield body.value;
    return;
  }
  for await (const event of Stream.fromSSEResponse(response, new AbortController(), client)) {
    onEvent();
    yield event;
  }
}

/** Makes one request, with no retry, and returns every failure as a value. */
export async function call<Value>(
  endpoint: Endpoint,
  { fetch, clock }: ModelContext,
  { path, body, eventBytes, read }: Call<Value>,
  signal: AbortSignal,
): Promise<Result<Value, ModelFailure>> {
  const controller = new AbortController();
  const stopListening = onAbort(signal, () => controller.abort());
  let unread = 0;

  const send: typeof fetch = async (url, init) => {
    // Only these headers are sent. The SDK would add others from OPENAI_* variables, which are meant for another
    // vendor.
    const headers = new Headers({ "content-type": "application/json" });
    if (endpoint.apiKey) headers.set("authorization", `Bearer ${endpoint.apiKey}`);
    // A redirect could take a question that must stay on this machine somewhere else.
    const response = await fetch(url, { ...init, headers, redirect: "manual" });
    const meter = new TransformStream<Uint8Array, Uint8Array>({
      transform(bytes, stream) {
        unread += bytes.length;
        if (unread > eventBytes) stream.error(new Unreadable());
        else stream.enqueue(bytes);
      },
    });
    return new Response(response.body?.pipeThrough(meter, { signal: controller.signal }), response);
  };

  const failureOf = (error: unknown): ModelFailure => {
    if (error instanceof APIError && (error.status || error.error)) {
      const words = error.error ?? error.message.replace(/^\d+ (status code \(no body\))?/, "");
      const retryAfter = error.headers?.get("retry-after");
      return classify({ status: error.status, error: words, retryAfter }, endpoint, clock.now());
    }
    if (unread > eventBytes) return { kind: "too_large", detail: `a reply of more than ${eventBytes} bytes` };
    if (error instanceof Unreadable || error instanceof SyntaxError) {
      return { kind: "incomplete", detail: "the reply is not whole JSON; if this goes on, check the base URL" };
    }
    return { kind: "unreachable", detail: safeDetail(`connection failed: ${rootCause(error)}`, endpoint.apiKey) };
  };

  let result: Result<Value, ModelFailure>;
  try {
    const options = { baseURL: endpoint.baseUrl, apiKey: "unused", maxRetries: 0, timeout: NO_TIMEOUT };
    const client = new OpenAI({ ...options, fetch: send, logLevel: "off" });
    const response = await client.post(path, { body, signal: controller.signal }).asResponse();
    result = await read(
      eventsOf(response, client, () => {
        unread = 0;
      }),
    );
  } catch (error) {
    result = fail(failureOf(error));
  }
  stopListening();
  if (!result.ok) controller.abort();
  return signal.aborted && !result.ok ? fail({ kind: "cancelled", detail: "cancelled" }) : result;
}
