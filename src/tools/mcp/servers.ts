import { onAbort, SECOND, sleep } from "../../support/clock.ts";
import type { Toolbox } from "../tool.ts";
import type { McpServerConfig } from "./config.ts";
import { McpConnection, type McpParts } from "./connection.ts";
import { remoteTool } from "./remote-tool.ts";

export interface McpServers {
  tools: Toolbox;
  close(): Promise<void>;
}

const FIRST_WAIT_MS = 3 * SECOND;

/**
 * Connects on first use, which waits a few seconds at most. Later uses get the known tools and refresh in the
 * background.
 */
export function connectMcpServers(configs: McpServerConfig[], parts: McpParts): McpServers {
  const { clock } = parts;
  const servers = configs.map((config) => new McpConnection(config, parts));
  let waitUntil: number | undefined;

  return {
    async tools(signal) {
      waitUntil ??= clock.monotonic() + FIRST_WAIT_MS;
      const refreshed = Promise.all(servers.map((server) => server.refreshIfDue()));
      if (servers.length > 0 && clock.monotonic() < waitUntil) {
        const waiting = new AbortController();
        const stopListening = onAbort(signal, () => waiting.abort());
        void refreshed.then(() => waiting.abort());
        await sleep(clock, waitUntil - clock.monotonic(), waiting.signal);
        stopListening();
      }
      return servers.flatMap((server) => server.tools.map((listed) => remoteTool(server, listed, clock)));
    },

    async close() {
      await Promise.all(servers.map((server) => server.close()));
    },
  };
}
