import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { onAbort } from "../support/clock.ts";

export interface Listener {
  url: string;
  server: Server;
  close(): Promise<void>;
}

/** What `fetch` throws when a connection is refused or broken. */
export const connectionLost = (): TypeError =>
  new TypeError("fetch failed", { cause: Object.assign(new Error("socket hang up"), { code: "ECONNRESET" }) });

type Handler = (request: Request, signal: AbortSignal) => Promise<Response>;

/** A `fetch` that calls `handle`. The signal is passed separately: a garbage-collected Request stops following it. */
export const inProcess =
  (handle: Handler): typeof fetch =>
  async (input, init) => {
    const request = new Request(input, init);
    return handle(request, init?.signal ?? request.signal);
  };

/** Resolves to undefined as soon as `signal` is aborted. */
export function unlessAborted<Value>(pending: Value | Promise<Value>, signal: AbortSignal): Promise<Value | undefined> {
  return new Promise((resolve, reject) => {
    const stopListening = onAbort(signal, () => resolve(undefined));
    Promise.resolve(pending).then(resolve, reject).finally(stopListening);
  });
}

/** Passes `body` on, and calls `broken` in place of an error. */
function untilBroken(body: ReadableStream<Uint8Array>, broken: () => void): ReadableStream<Uint8Array> {
  const reader = body.getReader();
  return new ReadableStream({
    async pull(controller) {
      const read = await reader.read().catch(broken);
      if (read?.done) controller.close();
      else if (read) controller.enqueue(read.value);
    },
    cancel: (reason) => reader.cancel(reason).catch(() => {}),
  });
}

/** Serves `handle` on loopback. Where it throws, or its stream fails, the client sees a broken connection. */
export async function listen(handle: (request: Request) => Response | Promise<Response>, port = 0): Promise<Listener> {
  const server = createServer(
    getRequestListener(
      async (request, { outgoing }) => {
        // Deferred, so that what was already written leaves first.
        const hangUp = (): void => void setImmediate(() => outgoing.socket?.end());
        try {
          const response = await handle(request);
          if (!response.body || !response.headers.get("content-type")?.startsWith("text/event-stream")) return response;
          const stream = new Response(untilBroken(response.body, hangUp), response);
          // Otherwise the adapter holds the headers back while it looks for the end of the body.
          stream.headers.set("transfer-encoding", "chunked");
          return stream;
        } catch {
          outgoing.destroy();
          return new Response(null, { status: 500 });
        }
      },
      { overrideGlobalObjects: false },
    ),
  );
  await new Promise<void>((resolve, reject) => server.once("error", reject).listen(port, "127.0.0.1", resolve));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    server,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
