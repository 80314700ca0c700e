import type { Client } from "@larksuiteoapi/node-sdk";
import { z } from "zod";
import type { FeishuSettings } from "../settings/settings.ts";
import { type Clock, MINUTE, onAbort, SECOND } from "../support/clock.ts";
import type { HttpReply, Send } from "../support/http.ts";
import { parseJson } from "../support/json.ts";
import { LIMITS } from "../support/limits.ts";
import type { Logger } from "../support/log.ts";
import { fail, messageOf, ok, type Result } from "../support/result.ts";
import { clip } from "../support/text.ts";
import { readBody } from "./body.ts";
import { type CallFailure, CODES } from "./codes.ts";
import { createHttpInstance, type HttpRequest, silentSdkLogger } from "./http.ts";

export interface Call {
  method: "GET" | "POST" | "PUT" | "PATCH";
  /** From `/open-apis/` on, with ids already encoded. */
  path: string;
  query?: Record<string, string>;
  body?: object;
  form?: FormData;
}

type Reply<Value> = Promise<Result<Value, CallFailure>>;

export interface FeishuClient {
  /** `answer` describes the whole answer, since not every endpoint puts its payload under `data`. */
  call<Answer>(call: Call, answer: z.ZodType<Answer>, signal: AbortSignal): Reply<Answer>;
  download(call: Call, signal: AbortSignal): Reply<Uint8Array>;
}

const TRANSFER_MS = 2 * MINUTE;
const RENEW_EARLY_MS = 3 * MINUTE;
const TOKEN_PATH = "/open-apis/auth/v3/tenant_access_token/internal";

const outcome = z.object({ code: z.number(), msg: z.string().catch("") });
const grant = z.object({ tenant_access_token: z.string().min(1), expire: z.number() });

/** Feishu also reports failures under HTTP 200, so the `code` in the body decides. */
async function readAnswer<Answer>(response: HttpReply, answer: z.ZodType<Answer>): Reply<Answer> {
  const json = parseJson(await response.text());
  const { data } = outcome.safeParse(json.ok && json.value);
  const parsed = json.ok && response.ok && data?.code === 0 ? answer.safeParse(json.value) : undefined;
  if (parsed?.success) return ok(parsed.data);
  const reset = Number(response.headers.get("x-ogw-ratelimit-reset"));
  return fail({
    status: response.status,
    code: data?.code || undefined,
    message: data?.code ? data.msg : `HTTP ${response.status} with an answer that is not Feishu's`,
    retryAfterMs: reset > 0 ? Math.min(reset * SECOND, 10 * MINUTE) : undefined,
  });
}

async function readFile(response: Response): Reply<Uint8Array> {
  if (!response.ok) return readAnswer(response, z.never());
  const bytes = await readBody(response, LIMITS.attachmentBytes);
  if (!bytes) return fail({ status: 413, message: "the file is over the limit" });
  // JSON may be the user's file or an error under HTTP 200. Only the file has a content-disposition header.
  if (response.headers.has("content-disposition") || !response.headers.get("content-type")?.includes("json"))
    return ok(bytes);
  const answer = await readAnswer(new Response(bytes), z.never());
  return !answer.ok && answer.error.code ? answer : ok(bytes);
}

interface ClientOptions {
  feishu: Pick<FeishuSettings, "appId" | "appSecret" | "baseUrl">;
  fetch: typeof globalThis.fetch;
  send?: Send;
  clock: Clock;
  log: Logger;
}

/**
 * The SDK is loaded by the first call. Its token cache is turned off, because it is global, ignores the injected clock
 * and never renews.
 */
export function createClient({ feishu, fetch, clock, log, ...lent }: ClientOptions): FeishuClient {
  const { appId, appSecret, baseUrl } = feishu;
  let sdk: Promise<Client> | undefined;
  let token: { value: string; renewAt: number } | undefined;
  let renewal: Reply<string> | undefined;

  async function load(): Promise<Client> {
    const { Client } = await import("./sdk.ts");
    const httpInstance = createHttpInstance(fetch, clock, lent.send);
    return new Client({
      appId,
      appSecret,
      domain: baseUrl,
      httpInstance,
      disableTokenCache: true,
      logger: silentSdkLogger,
    });
  }

  type Options<Value> = Pick<
    HttpRequest<Result<Value, CallFailure>>,
    "read" | "readReply" | "signal" | "timeout" | "headers"
  >;

  async function send<Value>({ method, path, query, body, form }: Call, options: Options<Value>): Reply<Value> {
    const request = { method, url: baseUrl + path, params: query, data: body, form, ...options };
    sdk ??= load();
    const result = await sdk
      .then((client) => client.request<Result<Value, CallFailure>>(request))
      .catch((error: Error) =>
        fail<CallFailure>({
          message: error.name === "AbortError" ? "no answer in time" : messageOf(error.cause ?? error),
        }),
      );
    if (result.ok) return result;
    const message = clip(
      result.error.message.replaceAll(appSecret, "…").replaceAll(token?.value ?? appSecret, "…"),
      500,
    );
    log.debug(
      { method, path, status: result.error.status, code: result.error.code, reason: message },
      "a Feishu call failed",
    );
    return fail({ ...result.error, message });
  }

  async function renew(): Reply<string> {
    const call: Call = { method: "POST", path: TOKEN_PATH, body: { app_id: appId, app_secret: appSecret } };
    const granted = await send(call, { readReply: (reply) => readAnswer(reply, grant) });
    renewal = undefined;
    if (!granted.ok) return fail({ ...granted.error, noToken: true });
    const life = granted.value.expire * SECOND;
    token = {
      value: granted.value.tenant_access_token,
      renewAt: clock.monotonic() + Math.max(life - RENEW_EARLY_MS, life / 2),
    };
    return ok(token.value);
  }

  /** Callers share one renewal, so a caller that is aborted stops waiting but does not cancel it. */
  function authorise(signal: AbortSignal): Reply<string> {
    if (token && clock.monotonic() < token.renewAt) return Promise.resolve(ok(token.value));
    renewal ??= renew();
    const shared = renewal;
    return new Promise((resolve) => {
      const stopListening = onAbort(signal, () => resolve(fail({ message: "cancelled" })));
      void shared.then(resolve).finally(stopListening);
    });
  }

  async function authorised<Value>(
    call: Call,
    options: Options<Value> & { signal: AbortSignal },
    mayRetry = true,
  ): Reply<Value> {
    const bearer = await authorise(options.signal);
    if (!bearer.ok) return bearer;
    const result = await send(call, { ...options, headers: { Authorization: `Bearer ${bearer.value}` } });
    if (result.ok || !CODES.token.has(result.error.code)) return result;
    if (token?.value === bearer.value) token = undefined;
    return mayRetry ? authorised(call, options, false) : result;
  }

  return {
    call(call, answer, signal) {
      const read = (reply: HttpReply) => readAnswer(reply, answer);
      return authorised(call, call.form ? { signal, timeout: TRANSFER_MS, read } : { signal, readReply: read });
    },
    download: (call, signal) => authorised(call, { signal, timeout: TRANSFER_MS, read: readFile }),
  };
}
