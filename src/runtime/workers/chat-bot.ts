import type { DurableObjectStorage } from "@cloudflare/workers-types/index.ts";
import wasm from "../../../node_modules/@jitl/quickjs-wasmfile-release-sync/dist/emscripten-module.wasm";
import type { Receive } from "../../chat/events.ts";
import type { Database } from "../../store/database.ts";
import { connectMcpServers, type McpServers } from "../../tools/mcp/servers.ts";
import { inlineQuickJs } from "../../tools/quickjs.ts";
import { plainPublicFetch } from "../../tools/web/public-fetch.ts";
import { assembleBot } from "../bot.ts";
import type { BotHost } from "../host.ts";
import { AlarmKeeper } from "./alarm-keeper.ts";
import { type Configuration, orThrow } from "./configuration.ts";
import { ParkingClock } from "./parking-clock.ts";
import type { SharedLink } from "./shared-link.ts";

export interface ChatBot {
  receive: Receive;
  onAlarm(): Promise<void>;
}

/** An open connection would keep the object awake, so `close` disconnects and the next use connects again. */
function reconnecting(configuration: Configuration): McpServers {
  let servers: McpServers | undefined;
  return {
    tools(signal) {
      servers ??= connectMcpServers(configuration.mcp, configuration);
      return servers.tools(signal);
    },
    async close() {
      const open = servers;
      servers = undefined;
      await open?.close();
    },
  };
}

/** Starts the whole bot on one chat's storage. Nothing stops it: it ends when the object is evicted. */
export function startChatBot(
  configuration: Configuration,
  { db, alarms, link }: { db: Database; alarms: DurableObjectStorage; link: SharedLink },
): ChatBot {
  const { clock, fetch, feishu } = configuration;
  const parking = new ParkingClock(clock);
  const mcpServers = reconnecting(configuration);
  const host: BotHost = {
    ...configuration,
    db,
    clock: parking,
    hasTrueClock: true,
    shared: link.sharedApi,
    identify: () => link.identify(),
    toolParts: { quickJs: inlineQuickJs(wasm), fetchPublic: plainPublicFetch(fetch), mcpServers },
    defer: (call) => void clock.after(0, call),
  };
  const bot = orThrow(assembleBot(host, feishu));
  const keeper = new AlarmKeeper({
    alarms,
    clock,
    nextDue: () => (link.busy ? clock.now() : bot.nextDue()),
    wake: () => parking.resume(),
    idle() {
      parking.park();
      void mcpServers.close();
    },
  });
  bot.start(new AbortController().signal);
  return { receive: (event) => keeper.during(() => bot.receive(event)), onAlarm: () => keeper.onAlarm() };
}
