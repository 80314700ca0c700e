import type { HttpInstance } from "@larksuiteoapi/node-sdk";
import { type Clock, SECOND, withDeadline } from "../support/clock.ts";
import type { HttpReply, Send } from "../support/http.ts";

/** What the SDK hands to its HTTP instance. It passes on the fields that it does not know. */
export interface HttpRequest<Body> {
  method: string;
  url: string;
  params?: Record<string, string>;
  headers?: Record<string, string>;
  data?: object;
  /** Sent as multipart, in place of `data`. */
  form?: FormData;
  timeout?: number;
  signal?: AbortSignal;
  read?: (response: Response) => Promise<Body>;
  /** In place of `read`, for a request without a form, where the cheaper `send` will do. */
  readReply?: (reply: HttpReply) => Promise<Body>;
}

const TIMEOUT_MS = 15 * SECOND;

/** The SDK logs whole requests, with the app secret in them. */
export const silentSdkLogger = { error() {}, warn() {}, info() {}, debug() {}, trace() {} };

/** Stands in for the SDK's axios, which has no time-out and cannot GET on workerd. */
export function createHttpInstance(fetch: typeof globalThis.fetch, clock: Clock, send: Send = fetch): HttpInstance {
  const request = (options: HttpRequest<unknown>): Promise<unknown> =>
    withDeadline(clock, options.timeout ?? TIMEOUT_MS, options.signal, async (signal) => {
      const method = options.method.toUpperCase();
      const url = new URL(options.url);
      for (const [name, value] of Object.entries(options.params ?? {})) url.searchParams.append(name, value);
      const isJson = method !== "GET" && !options.form;
      const call = {
        method,
        headers: isJson ? { ...options.headers, "content-type": "application/json; charset=utf-8" } : options.headers,
        body: isJson ? JSON.stringify(options.data) : undefined,
        signal,
      };
      if (options.readReply) return await options.readReply(await send(url.href, call));
      const response = await fetch(url.href, { ...call, body: call.body ?? options.form });
      return await (options.read ? options.read(response) : response.json());
    });
  // `Client.request` and `WSClient` use no other method of the instance.
  return { request } as HttpInstance;
}
