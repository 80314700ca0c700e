import type { Socket } from "node:net";
import { buildConnector, Client } from "undici";
import { isSocks, type ProxyServer } from "../../../settings/proxy.ts";
import { SECOND } from "../../../support/clock.ts";
import { messageOf } from "../../../support/result.ts";
import { openSocksTunnel } from "./socks.ts";

const ANSWER_MS = 15 * SECOND;

const connector = buildConnector({});

/** undici takes the name for TLS from the Host header, which here names the target and not the proxy. */
const connect: buildConnector.connector = (options, done) => connector({ ...options, servername: undefined }, done);

export const authorizationOf = ({ credentials }: ProxyServer): Record<string, string> =>
  credentials ? { "proxy-authorization": `Basic ${credentials}` } : {};

/** A connection to `authority` (host:port) through the proxy. The failure names the setting, and not its value. */
export async function openTunnel(server: ProxyServer, authority: string, signal?: AbortSignal): Promise<Socket> {
  if (isSocks(server)) return openSocksTunnel(server, authority, { timeoutMs: ANSWER_MS, signal });
  const client = new Client(server.origin, { connect, headersTimeout: ANSWER_MS });
  const headers = { ...authorizationOf(server), host: authority };
  const { socket, statusCode } = await client
    .connect({ path: authority, headers, signal })
    .catch((error) => {
      throw new Error(`the proxy in ${server.setting} does not answer: ${messageOf(error)}`);
    })
    .finally(() => void client.destroy());
  // Whoever uses the socket learns of its failure by their own listener.
  socket.on("error", () => {});
  if (statusCode === 200) return socket as Socket;
  socket.destroy();
  const reason = statusCode === 407 ? "asks for the right user and password" : `refuses to connect to ${authority}`;
  throw new Error(`the proxy in ${server.setting} ${reason} (HTTP ${statusCode})`);
}
