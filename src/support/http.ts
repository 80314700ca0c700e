/** The part of a `Response` that an API call needs. The body is read once, in either way. */
export interface HttpReply extends Pick<Response, "ok" | "status" | "text"> {
  headers: Pick<Headers, "get">;
  body: AsyncIterable<Uint8Array> | null;
}

export interface HttpCall {
  method: string;
  headers?: Record<string, string>;
  body?: string | Uint8Array<ArrayBuffer>;
  redirect?: "manual";
  /** Also ends the reading of the body. */
  signal: AbortSignal;
}

/** The part of `fetch` that an API call needs, so that a runtime can lend something cheaper in its place. */
export type Send = (url: string, call: HttpCall) => Promise<HttpReply>;
