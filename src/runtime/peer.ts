import { Hono } from "hono";
import { PEER_PATH } from "../advisors/peer/wire.ts";
import type { Services } from "../assistant/task/services.ts";
import type { Settings } from "../settings/settings.ts";
import { createPeerRoutes } from "../surfaces/peer/routes.ts";

type PeerParts = Pick<Services, "roster" | "policies" | "shared" | "clock" | "log" | "redact"> &
  Partial<Pick<Services, "handOff">>;

/** What this instance offers to the instances that link it. */
export function createPeerApp(parts: PeerParts, settings: Settings, signal?: AbortSignal): Hono {
  const routes = createPeerRoutes({
    ...parts,
    token: settings.peerToken,
    timing: settings.timing,
    policyFor: parts.policies.policyFor,
    signal,
  });
  return new Hono().route(PEER_PATH, routes);
}
