import type { Agent } from "node:http";
import type { Settings } from "../../settings/settings.ts";
import type { Tunnel } from "../../tools/node/public-fetch.ts";

// The ways out of the process. The proxy library is loaded on first use, and only when a proxy is set.
const proxied = (): Promise<typeof import("./proxy/proxied.ts")> => import("./proxy/proxied.ts");

type Proxying = Pick<Settings, "proxy">;

export function fetchFor({ proxy }: Proxying): typeof fetch {
  if (!proxy) return globalThis.fetch;
  let loaded: Promise<typeof fetch> | undefined;
  return async (input, init) => {
    loaded ??= proxied().then(({ proxiedFetch }) => proxiedFetch(proxy));
    return (await loaded)(input, init);
  };
}

export const webSocketAgentFor = async ({ proxy }: Proxying): Promise<Agent | undefined> =>
  proxy && (await proxied()).webSocketAgent(proxy);

export const tunnelFor = ({ proxy }: Proxying): Tunnel | undefined =>
  proxy && (async (...request) => (await proxied()).checkedTunnel(proxy)(...request));
