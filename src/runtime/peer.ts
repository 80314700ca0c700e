import { Hono } from "hono";
import { PEER_PATH } from "../advisors/peer/wire.ts";
import { CONSULTING_SHARE } from "../assistant/calls/budget.ts";
import type { Services } from "../assistant/task/services.ts";
import type { Settings } from "../settings/settings.ts";
import { createPeerRoutes } from "../surfaces/peer/routes.ts";

type PeerParts = Pick<Services, "roster" | "shared" | "clock" | "log" | "redact"> & Partial<Pick<Services, "handOff">>;

/** What this instance offers to the instances that link it. */
export function createPeerApp(parts: PeerParts, settings: Settings, signal?: AbortSignal): Hono {
  const allowsConsulting = async (): Promise<boolean> =>
    (await parts.shared.spentToday("")).total < settings.dailyBudgetYuan * CONSULTING_SHARE;
  const routes = createPeerRoutes({
    ...parts,
    token: settings.peerToken,
    timing: settings.timing,
    budget: { allowsConsulting },
    signal,
  });
  return new Hono().route(PEER_PATH, routes);
}
