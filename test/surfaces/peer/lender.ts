import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { serve } from "@hono/node-server";
import { Hono } from "hono";
import { PEER_PATH } from "../../../src/advisors/peer/wire.ts";
import type { RosterContext } from "../../../src/advisors/roster.ts";
import { createShared } from "../../../src/store/shared.ts";
import { silentLogger } from "../../../src/support/log.ts";
import { redact } from "../../../src/support/redact/redactor.ts";
import { createPeerRoutes, type PeerContext } from "../../../src/surfaces/peer/routes.ts";
import { allowStandIn, contextOf, must, rosterOf } from "../../advisors/shipped.ts";
import { startVendors } from "../../models/vendors.ts";
import { VirtualClock } from "../../support/clock.ts";
import { memoryDatabase } from "../../support/database.ts";

export const TOKEN = "peer-token-0123456789abcdef";

interface Options extends Partial<Pick<PeerContext, "token" | "handOff"> & Pick<RosterContext, "modules">> {
  environment?: Record<string, string>;
}

/** An instance that lends two advisors, `doubao` and `qwen`, over HTTP. */
export async function startLender({ environment = {}, modules = {}, ...more }: Options = {}) {
  const vendors = await startVendors();
  const clock = new VirtualClock();
  const shared = createShared({ db: memoryDatabase(), clock });
  const variables = { ...vendors.environment("ark", "dashscope"), ...environment };
  const roster = must(rosterOf(variables, { shared, clock, modules }));
  const budget = { left: true };
  const { settings } = contextOf(variables);
  const { timing } = settings;
  const policyFor = () => ({ ...settings, dailyBudgetYuan: budget.left ? settings.dailyBudgetYuan : 0 });
  let running = new AbortController();
  const boot = () => {
    const context = { token: TOKEN, roster, shared, policyFor, timing, clock, log: silentLogger, redact, ...more };
    return new Hono().route(PEER_PATH, createPeerRoutes({ ...context, signal: running.signal }));
  };
  let app = boot();
  const server = serve({
    fetch: (request) => app.fetch(request),
    hostname: "127.0.0.1",
    port: 0,
    overrideGlobalObjects: false,
  }) as Server;
  await once(server, "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  allowStandIn(url);
  return {
    vendors,
    clock,
    shared,
    budget,
    url,
    link: url.replace("//", `//${TOKEN}@`),
    restart() {
      running.abort();
      running = new AbortController();
      app = boot();
    },
    close() {
      running.abort();
      server.close().closeAllConnections();
      vendors.close();
    },
  };
}
