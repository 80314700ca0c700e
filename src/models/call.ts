import { createParser, type EventSourceMessage } from "eventsource-parser";
import type { HttpReply } from "../support/http.ts";
import { parseJson } from "../support/json.ts";
import { fail, type Result, rootCause } from "../support/result.ts";
import { classify, safeDetail } from "./classify.ts";
import type { Endpoint, ModelContext } from "./endpoint.ts";
import { isError } from "./error-body.ts";
import type { ModelFailure } from "./model.ts";
import { DONE } from "./reply.ts";

export interface Call<Value> {
  path: string;
  body: Record<string, unknown> | FormData;
  /** The size limit for one event, or for the whole body if it is not a stream. */
  eventBytes: number;
  /** Runs once the vendor has answered 2xx. Leaving the events early ends the request. What it throws is the failure. */
  read(events: AsyncIterable<unknown>): Promise<Result<Value, ModelFailure>>;
}

class Unreadable extends Error {}

class TooLarge extends Error {}

class Refused extends Error {
  constructor(readonly body: unknown) {
    super();
  }
}

async function multipartOf(form: FormData): Promise<{ type: string; content: Uint8Array<ArrayBuffer> }> {
  const encoded = new Response(form);
  return { type: encoded.headers.get("content-type") ?? "", content: new Uint8Array(await encoded.arrayBuffer()) };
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

/** Reads a body as text or as events, and fails once `mostBytes` have come without an event's end. */
class BodyReader {
  readonly #decoder = new TextDecoder();
  #unread = 0;

  constructor(
    private readonly reply: HttpReply,
    private readonly mostBytes: number,
  ) {}

  #decode(bytes: Uint8Array): string {
    this.#unread += bytes.length;
    if (this.#unread > this.mostBytes) throw new TooLarge();
    return this.#decoder.decode(bytes, { stream: true });
  }

  async text(): Promise<string> {
    let text = "";
    for await (const bytes of this.reply.body ?? []) text += this.#decode(bytes);
    return text;
  }

  async *events(): AsyncIterable<unknown> {
    if (/json|html/.test(this.reply.headers.get("content-type")?.replace("ndjson", "") ?? "")) {
      yield eventOf(await this.text());
      return;
    }
    const arrived: EventSourceMessage[] = [];
    const parser = createParser({ onEvent: (message) => arrived.push(message) });
    let done = false;
    // Read to the end, so that the connection can be used again.
    for await (const bytes of this.reply.body ?? []) {
      parser.feed(this.#decode(bytes));
      for (const { event, data } of arrived.splice(0)) {
        this.#unread = 0;
        if (done || event === "ping" || !data.trim()) continue;
        if (event === "error") throw new Refused(jsonOrText(data));
        done = data.startsWith("[DONE]");
        yield done ? DONE : eventOf(data);
      }
    }
  }
}

/** Makes one request, with no retry, and returns every failure as a value. */
export async function call<Value>(
  endpoint: Endpoint,
  { fetch, send = fetch, clock, giveWay }: ModelContext,
  { path, body, eventBytes, read }: Call<Value>,
  signal: AbortSignal,
): Promise<Result<Value, ModelFailure>> {
  let response: HttpReply | undefined;

  const post = async (): Promise<HttpReply> => {
    const { type, content } =
      body instanceof FormData ? await multipartOf(body) : { type: "application/json", content: JSON.stringify(body) };
    return send(endpoint.baseUrl + path, {
      method: "POST",
      headers: {
        "content-type": type,
        ...(endpoint.apiKey && { authorization: `Bearer ${endpoint.apiKey}` }),
      },
      body: content,
      // A redirect could take a question that must stay on this machine somewhere else.
      redirect: "manual",
      signal,
    });
  };

  const failureOf = (error: unknown): ModelFailure => {
    if (error instanceof Refused) {
      const status = response?.ok ? undefined : response?.status;
      const retryAfter = response?.headers.get("retry-after");
      return classify({ status, error: error.body, retryAfter }, endpoint, clock.now());
    }
    if (error instanceof TooLarge) return { kind: "too_large", detail: `a reply of more than ${eventBytes} bytes` };
    if (error instanceof Unreadable) {
      return { kind: "incomplete", detail: "the reply is not whole JSON; if this goes on, check the base URL" };
    }
    return { kind: "unreachable", detail: safeDetail(`connection failed: ${rootCause(error)}`, endpoint.apiKey) };
  };

  let result: Result<Value, ModelFailure>;
  try {
    signal.throwIfAborted();
    response = await post();
    const reader = new BodyReader(response, eventBytes);
    if (!response.ok) throw new Refused(jsonOrText(await reader.text().catch(() => "")));
    result = await read(reader.events());
  } catch (error) {
    result = fail(failureOf(error));
  }
  if (!signal.aborted) await giveWay?.();
  return signal.aborted && !result.ok ? fail({ kind: "cancelled", detail: "cancelled" }) : result;
}
