import { once } from "node:events";
import { connect, type Socket } from "node:net";
import { SocksClient } from "socks";
import { loginOf, type ProxyServer } from "../../../settings/proxy.ts";
import { messageOf } from "../../../support/result.ts";
import { bare } from "./choice.ts";

const DEFAULT_PORT = 1080;

/** The proxy resolves a name itself, since this machine's DNS may be what it is there to avoid. */
export async function openSocksTunnel(
  server: ProxyServer,
  authority: string,
  { timeoutMs, signal }: { timeoutMs: number; signal?: AbortSignal },
): Promise<Socket> {
  const address = new URL(server.origin);
  const proxy = { host: bare(address.hostname), port: Number(address.port) || DEFAULT_PORT };
  const login = server.credentials ? loginOf(server.credentials) : undefined;
  const colon = authority.lastIndexOf(":");
  // The library takes no signal, so it is given a socket that can be destroyed.
  const socket = connect(proxy).on("error", () => {});
  const abandon = (): void => void socket.destroy();
  signal?.addEventListener("abort", abandon);
  try {
    await once(socket, "connect", { signal });
    await SocksClient.createConnection({
      command: "connect",
      existing_socket: socket,
      proxy: { ...proxy, type: 5, userId: login?.user, password: login?.password },
      destination: { host: bare(authority.slice(0, colon)), port: Number(authority.slice(colon + 1)) },
      timeout: timeoutMs,
    });
    return socket;
  } catch (error) {
    abandon();
    throw new Error(`the proxy in ${server.setting} did not connect to ${authority}: ${messageOf(error)}`);
  } finally {
    signal?.removeEventListener("abort", abandon);
  }
}
