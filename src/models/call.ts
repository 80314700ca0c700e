import { _iterSSEMessages as serverSentEvents } from "openai/streaming";
import { onAbort } from "../support/clock.ts";
import { parseJson } from "../support/json.ts";
import { fail, type Result, rootCause } from "../support/result.ts";
import { classify, safeDetail } from "./classify.ts";
import type { Endpoint, ModelContext } from "./endpoint.ts";
import { isError } from "./error-body.ts";
import type { ModelFailure } from "./model.ts";
import { DONE } from "./reply.ts";

export interface Call<Value> {
  path: string;
  body: Record<string, unknown>;
  /** The size limit for one event, or for the whole body if it is not a stream. */
  eventBytes: number;
  /** Runs once the vendor has answered 2xx. What it throws is classified as the call's failure. */
  read(events: AsyncIterable<unknown>): Promise<Result<Value, ModelFailure>>;
}

class Unreadable extends Error {}

class Refused extends Error {
  constructor(readonly body: unknown) {
    super();
  }
}

function jsonOrText(text: string): unknown {
  const parsed = parseJson(text);
  return parsed.ok ? parsed.value : text;
}

function eventOf(text: string): unknown {
  const event = parseJson(text);
  if (!event.ok) throw new Unreadable();
  if (isError(event.value)) throw new Refused(event.value);
  return event.value;
}

async function* eventsOf(response: Response, onEvent: () => void): AsyncIterable<unknown> {
  if (/json|html/.test(response.headers.get("content-type")?.replace("ndjson", "") ?? "")) {
    yield eventOf(await response.text());
    return;
  }
  let done = false;
  // Read to the end, so that the connection can be used again.
  for await (const { event, data } of serverSentEvents(response, new AbortController())) {
    onEvent();
    if (done || event === "ping" || !data.trim()) continue;
    if (event === "error") throw new Refused(jsonOrText(data));
    done = data.startsWith("[DONE]");
    yield done ? DONE : eventOf(data);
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

  let response: Response | undefined;

  const send = async (): Promise<Response> => {
    const headers = new Headers({ "content-type": "application/json" });
    if (endpoint.apiKey) headers.set("authorization", `Bearer ${endpoint.apiKey}`);
    // A redirect could take a question that must stay on this machine somewhere else.
    const init = { method: "POST", headers, body: JSON.stringify(body), signal: controller.signal };
    const raw = await fetch(endpoint.baseUrl + path, { ...init, redirect: "manual" });
    const meter = new TransformStream<Uint8Array, Uint8Array>({
      transform(bytes, stream) {
        unread += bytes.length;
        if (unread > eventBytes) stream.error(new Unreadable());
        else stream.enqueue(bytes);
      },
    });
    return new Response(raw.body?.pipeThrough(meter, { signal: controller.signal }), raw);
  };

  const failureOf = (error: unknown): ModelFailure => {
    if (error instanceof Refused) {
      const status = response?.ok ? undefined : response?.status;
      const retryAfter = response?.headers.get("retry-after");
      return classify({ status, error: error.body, retryAfter }, endpoint, clock.now());
    }
    if (unread > eventBytes) return { kind: "too_large", detail: `a reply of more than ${eventBytes} bytes` };
    if (error instanceof Unreadable) {
      return { kind: "incomplete", detail: "the reply is not whole JSON; if this goes on, check the base URL" };
    }
    return { kind: "unreachable", detail: safeDetail(`connection failed: ${rootCause(error)}`, endpoint.apiKey) };
  };

  let result: Result<Value, ModelFailure>;
  try {
    controller.signal.throwIfAborted();
    response = await send();
    if (!response.ok) throw new Refused(jsonOrText(await response.text().catch(() => "")));
    result = await read(
      eventsOf(response, () => {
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
