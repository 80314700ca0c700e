import { setMaxListeners } from "node:events";
import type { LongConnection } from "../../feishu/node/long-connection.ts";
import { nodePrimitives } from "../../feishu/node/primitives.ts";
import { createWebhook } from "../../feishu/webhook.ts";
import { PRICE_WORDING } from "../../models/price-wording.ts";
import { type FeishuSettings, parseSettings } from "../../settings/settings.ts";
import type { Shared } from "../../store/shared.ts";
import { withDeadline } from "../../support/clock.ts";
import { fail, messageOf, ok, type Result } from "../../support/result.ts";
import { createNodeToolParts } from "../../tools/node/parts.ts";
import { createApp } from "../app.ts";
import { assembleBot, type Bot } from "../bot.ts";
import { createGiveWay } from "./give-way.ts";
import { Health } from "./health.ts";
import { type HostOptions, type NodeHost, openHostWith } from "./host.ts";
import { listen } from "./listen.ts";
import { lockHome } from "./lock.ts";
import { tunnelFor, webSocketAgentFor } from "./outbound.ts";
import { sendDirectly } from "./send.ts";

export interface RunningServer {
  url: string;
  bot: Bot;
  shared: Shared;
  /** Waits up to `drainMs` for work in progress. What is unfinished then resumes at the next start. */
  close(drainMs?: number): Promise<void>;
}

const NO_CREDENTIALS =
  "FEISHU_APP_ID and FEISHU_APP_SECRET are not set. Run `xiaren setup`, or `xiaren start` to try the sandbox.";

async function forgetExport({ settings, log }: NodeHost, task: string): Promise<void> {
  try {
    await (await import("../../surfaces/cli/node/export.ts")).removeExported(settings.home, task);
  } catch (error) {
    log.error({ task, error: messageOf(error) }, "the task's export was not removed");
  }
}

/** `undo` collects what has to be released, in the order in which it was taken. */
async function serve(
  host: NodeHost,
  feishu: FeishuSettings,
  undo: (() => unknown)[],
): Promise<Result<RunningServer, string[]>> {
  const { settings, shared, clock, fetch, log } = host;
  const toolParts = await createNodeToolParts({ ...host, tunnel: tunnelFor(settings) });
  if (!toolParts.ok) return fail([toolParts.error]);
  undo.push(() => toolParts.value.mcpServers.close());
  const assembled = assembleBot(
    { ...host, toolParts: toolParts.value, defer: setImmediate, onForgotten: (task) => void forgetExport(host, task) },
    feishu,
  );
  if (!assembled.ok) return assembled;
  const bot = assembled.value;
  const { receive } = bot;

  const [running, receiving] = [new AbortController(), new AbortController()];
  // Every open card and consultation listens for the stop.
  setMaxListeners(0, running.signal);
  let connection: LongConnection | undefined;
  const health = new Health({ bot, store: host.storeWatch, owners: settings.owners, clock, log });
  const app = createApp({
    ...host,
    context: bot.reasoning.context,
    chats: bot.reasoning.chats,
    names: bot.names,
    webhook: createWebhook({ feishu, receive, log, primitives: nodePrimitives }),
    peer: async () => (await import("../peer.ts")).createPeerApp(bot.services, settings, running.signal),
    health() {
      const state = feishu.transport === "websocket" ? (connection?.state() ?? "connecting") : undefined;
      const [{ open, problem: identity }, report] = [bot.health(), health.report()];
      const ok = report.ok && (state === undefined || state === "connected");
      const problem = [report.problem, connection?.problem() ?? identity].filter(Boolean).join(" ") || undefined;
      return { ok, transport: feishu.transport, connection: state, open, problem };
    },
  });
  await shared.forgive(undefined, "auth_failed");
  const listening = await listen(app, settings.host, settings.port);
  if (!listening.ok) return listening;
  const { url, stopAccepting } = listening.value;
  undo.push(
    listening.value.close,
    () => running.abort(),
    () => receiving.abort(),
  );

  bot.start(running.signal);
  void health.watch(running.signal);
  if (feishu.transport === "websocket") {
    const { connect } = await import("../../feishu/node/long-connection.ts");
    const agent = await webSocketAgentFor(settings);
    connection = connect({ feishu, receive, fetch, send: host.send, agent, clock, log }, receiving.signal);
  }
  if (!bot.services.abilitiesIn(settings.mode).model)
    log.warn({}, "no model is configured: run `xiaren setup`, or set a vendor's API key");
  const { unpricedModels = [] } = bot.reasoning.context;
  if (unpricedModels.length > 0) log.warn({}, PRICE_WORDING.en.budgetIsBlind(unpricedModels));
  log.info({ url, transport: feishu.transport, mode: settings.mode }, "ready");

  async function close(drainMs = 0): Promise<void> {
    log.info({ open: bot.health().open }, "stopping");
    receiving.abort();
    stopAccepting();
    if (drainMs > 0) await withDeadline(clock, drainMs, undefined, bot.drain);
    await unwind(undo);
  }
  return ok({ url, bot, shared, close });
}

async function unwind(undo: (() => unknown)[]): Promise<void> {
  for (const step of undo.splice(0).reverse()) await step();
}

/** The whole bot on Node. The failure is a sentence for each thing that stops the start. */
export async function startServer({ environment, ...options }: HostOptions): Promise<Result<RunningServer, string[]>> {
  const settings = parseSettings(environment);
  if (!settings.ok) return settings;
  const { feishu, home } = settings.value;
  if (!feishu) return fail([NO_CREDENTIALS]);
  const unlock = lockHome(home);
  if (!unlock.ok) return unlock;
  const host = openHostWith(settings.value, { logTo: "stdout", ...options, locked: true });
  const send = options.fetch || settings.value.proxy ? undefined : sendDirectly;
  const undo = host.ok ? [unlock.value, host.value.close] : [unlock.value];
  const server = host.ok ? await serve({ ...host.value, send, giveWay: createGiveWay() }, feishu, undo) : host;
  if (!server.ok) await unwind(undo);
  return server;
}
