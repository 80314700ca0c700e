import { Agent as HttpAgent, type RequestOptions } from "node:http";
import { connect, isIP, isIPv6, type Socket } from "node:net";
import { connect as connectTls } from "node:tls";
import { Agent, buildConnector, Dispatcher, ProxyAgent } from "undici";
import { isSocks, type ProxyServer, type ProxySettings } from "../../../settings/proxy.ts";
import type { Tunnel } from "../../../tools/node/public-fetch.ts";
import { portOf, proxyFor } from "./choice.ts";
import { authorizationOf, openTunnel } from "./tunnel.ts";

const authorityOf = (host: string, port: number | string): string => `${isIPv6(host) ? `[${host}]` : host}:${port}`;

/** undici's own tunnelling calls a refusal a cancellation, and does not say which proxy failed. */
function tunnelling(server: ProxyServer): Dispatcher {
  const secure = buildConnector({});
  return new Agent({
    connect(options, done) {
      const isSecure = options.protocol === "https:";
      openTunnel(server, authorityOf(options.hostname, options.port || (isSecure ? 443 : 80)))
        .then((httpSocket) => (isSecure ? secure({ ...options, httpSocket }, done) : done(null, httpSocket)))
        .catch((error) => done(error, null));
    },
  });
}

/** Plain HTTP is handed to the proxy as it is, since many proxies allow a tunnel only to port 443. */
const forwarding = (server: ProxyServer): Dispatcher =>
  new ProxyAgent({ uri: server.origin, headers: authorizationOf(server), proxyTunnel: false });

/** Chooses for each request, so that a redirect to another host is routed by that host. */
class Router extends Dispatcher {
  readonly #proxy: ProxySettings;
  readonly #routes = new Map<ProxyServer | undefined, Dispatcher>();

  constructor(proxy: ProxySettings) {
    super();
    this.#proxy = proxy;
  }

  override dispatch(options: Dispatcher.DispatchOptions, handler: Dispatcher.DispatchHandler): boolean {
    const url = new URL(String(options.origin));
    const server = proxyFor(url, this.#proxy);
    const through = url.protocol === "https:" || (server && isSocks(server)) ? tunnelling : forwarding;
    const route = this.#routes.get(server) ?? (server ? through(server) : new Agent());
    this.#routes.set(server, route);
    return route.dispatch(options, handler);
  }
}

export function proxiedFetch(proxy: ProxySettings): typeof fetch {
  // Node's fetch is undici's too, but its types are of another version.
  const routed = { dispatcher: new Router(proxy) } as object;
  return (input, init) => fetch(input, { ...init, ...routed });
}

/** For a WebSocket, whose address is not known beforehand and may be ws:// or wss://. */
export function webSocketAgent(proxy: ProxySettings): HttpAgent {
  async function open({ host: given, port, defaultPort }: RequestOptions): Promise<Socket> {
    const host = given ?? "";
    const isSecure = defaultPort === 443;
    const authority = authorityOf(host, Number(port));
    const server = proxyFor(new URL(`${isSecure ? "https" : "http"}://${authority}`), proxy);
    const socket = server ? await openTunnel(server, authority) : connect({ host, port: Number(port) });
    return isSecure ? connectTls({ socket, host, servername: isIP(host) ? undefined : host }) : socket;
  }
  return Object.assign(new HttpAgent(), {
    // An agent that names a protocol is refused for the other one.
    protocol: undefined,
    createConnection(options: RequestOptions, done: (error: Error | null, socket?: Socket) => void): void {
      open(options).then((socket) => done(null, socket), done);
    },
  });
}

/** The proxy is given an address that was checked, never the name, which it might resolve to a private one. */
export const checkedTunnel =
  (proxy: ProxySettings): Tunnel =>
  async (url, addresses, signal) => {
    const server = proxyFor(url, proxy);
    if (!server) return undefined;
    let failure: unknown;
    // A proxy is likelier to have a route for IPv4.
    for (const address of addresses.toSorted((a, b) => isIP(a) - isIP(b)).slice(0, 3)) {
      try {
        return await openTunnel(server, authorityOf(address, portOf(url)), signal);
      } catch (error) {
        signal.throwIfAborted();
        failure ??= error;
      }
    }
    throw failure;
  };
