import { type ClientRequest, Agent as HttpAgent, type IncomingMessage, request } from "node:http";
import { Agent as HttpsAgent } from "node:https";
import { onAbort, SECOND } from "../../support/clock.ts";
import type { HttpReply, Send } from "../../support/http.ts";

// As in `fetch`. An idle connection is given up before most servers would close it under a new request.
const CONNECT_MS = 10 * SECOND;
const POOL = { keepAlive: true, timeout: 4 * SECOND };
const HEADERS = { accept: "*/*", "accept-encoding": "identity", "user-agent": "node" };

const agents = { http: new HttpAgent(POOL), https: new HttpsAgent(POOL) };
const decoder = new TextDecoder();

function limitConnecting(outgoing: ClientRequest, connected: "connect" | "secureConnect"): void {
  const timer = setTimeout(() => outgoing.destroy(new Error("ETIMEDOUT")), CONNECT_MS);
  outgoing.once("socket", (socket) => socket.once(connected, () => clearTimeout(timer)));
  outgoing.once("close", () => clearTimeout(timer));
}

/** By events, as iterating over a stream costs more than the rest of a short reply. */
const textOf = (incoming: IncomingMessage): Promise<string> =>
  new Promise((resolve, reject) => {
    const cutShort = (): void => reject(incoming.errored ?? new Error("aborted"));
    if (incoming.destroyed) return cutShort();
    const chunks: Buffer[] = [];
    incoming.on("data", (chunk) => chunks.push(chunk));
    incoming.on("error", reject);
    incoming.on("close", () => (incoming.readableEnded ? resolve(decoder.decode(Buffer.concat(chunks))) : cutShort()));
  });

function replyOf(incoming: IncomingMessage): HttpReply {
  const status = incoming.statusCode ?? 0;
  return {
    ok: status >= 200 && status < 300,
    status,
    headers: { get: (name) => incoming.headers[name.toLowerCase()]?.toString() ?? null },
    body: incoming,
    text: () => textOf(incoming),
  };
}

const isRedirect = ({ status }: HttpReply): boolean => status >= 300 && status < 400;

const sendOnce: Send = (url, { method, headers, body, signal }) =>
  new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const target = new URL(url);
    const isSecure = target.protocol === "https:";
    const agent = isSecure ? agents.https : agents.http;
    const outgoing = request(target, { method, agent, headers: { ...HEADERS, ...headers } });
    if (!outgoing.reusedSocket) limitConnecting(outgoing, isSecure ? "secureConnect" : "connect");
    let incoming: IncomingMessage | undefined;
    const stopListening = onAbort(signal, () => (incoming ?? outgoing).destroy(signal.reason));
    outgoing.on("error", reject).once("close", stopListening);
    outgoing.once("response", (response) => {
      incoming = response;
      resolve(replyOf(response));
    });
    outgoing.end(body);
  });

/** On Node's own HTTP client, which takes a fraction of the processor time that `fetch` and web streams do. */
export const sendDirectly: Send = async (url, call) => {
  const reply = await sendOnce(url, call);
  if (call.redirect === "manual" || !isRedirect(reply)) return reply;
  // Rare, and `fetch` knows the rules for following one.
  await reply.text();
  return fetch(url, call);
};
