import { lookup } from "node:dns/promises";
import { once } from "node:events";
import { type IncomingMessage, request } from "node:http";
import { connect, isIP, type Socket } from "node:net";
import { addAbortSignal, pipeline, type Readable, type Transform } from "node:stream";
import { connect as connectTls } from "node:tls";
import { createBrotliDecompress, createUnzip } from "node:zlib";
import { onAbort } from "../../support/clock.ts";
import { fail, ok } from "../../support/result.ts";
import { isPublicAddress, literalAddressOf, looksPublic } from "../web/public-address.ts";
import { type FetchPublic, REQUEST_HEADERS } from "../web/public-fetch.ts";

export interface Network {
  resolve(host: string): Promise<string[]>;
  /** Connects to one of these addresses, and resolves no name. */
  connect(addresses: string[], port: number): Socket;
}

/** Connects to one of the addresses through a proxy. Resolves to undefined if `url` is to be reached directly. */
export type Tunnel = (url: URL, addresses: string[], signal: AbortSignal) => Promise<Socket | undefined>;

export const systemNetwork: Network = {
  resolve: async (host) => (await lookup(host, { all: true })).map(({ address }) => address),
  connect(addresses, port) {
    const checked = addresses.map((address) => ({ address, family: isIP(address) }));
    // Going through `lookup` lets Node try each address in turn; the name is never resolved.
    return connect({
      host: "checked.invalid",
      port,
      autoSelectFamily: true,
      autoSelectFamilyAttemptTimeout: 2000,
      lookup: (_host, _options, answer) => setImmediate(answer, null, checked),
    });
  },
};

const DECOMPRESSORS = new Map<string | undefined, () => Transform>([
  ["gzip", createUnzip],
  ["deflate", createUnzip],
  ["br", createBrotliDecompress],
]);

function bodyOf(response: IncomingMessage): Readable {
  const decompressor = DECOMPRESSORS.get(response.headers["content-encoding"]?.toLowerCase());
  // Errors need no handling here: `pipeline` passes them to the last stream, where the reader gets them.
  return decompressor ? pipeline(response, decompressor(), () => {}) : response;
}

/** A DNS lookup cannot be cancelled, so an abort only stops the wait for it. */
const resolveUntilAborted = (network: Network, host: string, signal: AbortSignal): Promise<string[]> =>
  new Promise((resolve, reject) => {
    const stopListening = onAbort(signal, () => reject(signal.reason));
    network.resolve(host).then(resolve, reject).finally(stopListening);
  });

/** The name is resolved once and the socket connects to the checked addresses, which prevents DNS rebinding. */
export function nodePublicFetch(network: Network, tunnel?: Tunnel): FetchPublic {
  return async (url, signal) => {
    if (!looksPublic(url)) return fail("not_public");
    const literal = literalAddressOf(url);
    const addresses = literal ? [literal] : await resolveUntilAborted(network, url.hostname, signal);
    if (addresses.length === 0 || !addresses.every(isPublicAddress)) return fail("not_public");

    const secure = url.protocol === "https:";
    const tunnelled = await tunnel?.(url, addresses, signal);
    const socket = addAbortSignal(
      signal,
      tunnelled ?? network.connect(addresses, Number(url.port) || (secure ? 443 : 80)),
    );
    if (!tunnelled) await once(socket, "connect");
    const identity = literal ? { host: literal } : { servername: url.hostname };
    const outgoing = request({
      path: url.pathname + url.search,
      headers: { ...REQUEST_HEADERS, host: url.host, "accept-encoding": "gzip, br" },
      createConnection: () => (secure ? connectTls({ socket, ...identity }) : socket),
    });
    // After the response has begun, the same failure reaches the reader of its body.
    outgoing.on("error", () => {}).end();
    const [response] = (await once(outgoing, "response", { signal })) as [IncomingMessage];
    const { location, "content-type": contentType } = response.headers;
    return ok({ status: response.statusCode ?? 0, location, contentType, body: bodyOf(response) });
  };
}
