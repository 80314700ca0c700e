import { type Context, Hono } from "hono";
import { PEER_PATH } from "../advisors/peer/wire.ts";
import { type ApiCallee, apiCallees } from "../models/callees.ts";
import { offUnlessEnabled } from "../reasoning/availability.ts";
import type { Settings } from "../settings/settings.ts";
import type { ChatReader } from "../store/chat-reader.ts";
import type { LearnNames } from "../store/names.ts";
import type { Shared } from "../store/shared.ts";
import type { Clock } from "../support/clock.ts";
import type { Logger } from "../support/log.ts";
import { messageOf } from "../support/result.ts";
import type { ReasoningContext } from "../surfaces/capabilities/capability.ts";

interface Fetcher {
  fetch(request: Request): Response | Promise<Response>;
}

export interface AppParts {
  settings: Settings;
  clock: Clock;
  log: Logger;
  shared: Shared;
  context: ReasoningContext;
  chats: ChatReader;
  names: LearnNames;
  webhook: Hono;
  /** Answers requests by their full path. */
  peer(): Promise<Fetcher>;
  /** Local facts only: a health check calls nobody. */
  health(): { ok: boolean };
}

/** Most processes never serve the API, MCP or the cockpit, and should not pay for loading them. */
function lazily(load: () => Promise<Fetcher>): (c: Context) => Promise<Response> {
  let loading: Promise<Fetcher> | undefined;
  return async (c) => {
    loading ??= load();
    return (await loading).fetch(c.req.raw);
  };
}

const problem = (code: string, message: string): object => ({ error: { code, message } });

/** Every route, the same on both runtimes. */
export function createApp({
  settings,
  clock,
  log,
  shared,
  context,
  chats,
  names,
  webhook,
  peer,
  health,
}: AppParts): Hono {
  const token = settings.apiToken;
  const withErrors = (app: Hono): Hono =>
    app
      .notFound((c) => c.json(problem("not_found", "There is no such route; /api/v1/openapi.json lists the API."), 404))
      .onError((error, c) => {
        log.error({ path: c.req.path, error: messageOf(error) }, "a request failed");
        return c.json(problem("internal", "The request failed; the log says why."), 500);
      });
  const callees = (): ApiCallee[] =>
    apiCallees({ catalogue: context.catalogue, settings, mode: context.policyFor().mode });
  const watched: ReasoningContext = {
    ...context,
    availability: async (language, mode) =>
      (await context.availability(language, mode)).map((advisor) => offUnlessEnabled(advisor, settings.enable)),
  };
  const metrics = async (): Promise<Fetcher> =>
    (await import("../surfaces/metrics/route.ts")).createMetricsRoute({
      token,
      context: watched,
      log,
      shared,
      callees,
    });
  const cockpit = async (): Promise<Fetcher> => {
    const { createCockpit } = await import("../surfaces/cockpit/cockpit.tsx");
    const pages = createCockpit({
      ...watched,
      token,
      shared,
      chats,
      names,
      clock,
      log,
      callees,
      timeZone: settings.timeZone,
    });
    return withErrors(new Hono()).route("/cockpit", pages);
  };
  return withErrors(new Hono())
    .route("/webhook/feishu", webhook)
    .get("/healthz", (c) => {
      const report = health();
      return c.json(report, report.ok ? 200 : 503);
    })
    .all(`${PEER_PATH}/*`, lazily(peer))
    .all(
      "/api/*",
      lazily(async () => (await import("../surfaces/http/api.ts")).createApi({ token, context, log })),
    )
    .all(
      "/mcp",
      lazily(async () => (await import("../surfaces/mcp/route.ts")).createMcpRoute({ token, context, log })),
    )
    .all("/metrics", lazily(metrics))
    .all("/cockpit/*", lazily(cockpit));
}
