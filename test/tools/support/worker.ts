import { DurableObject } from "cloudflare:workers";
import { drizzle } from "drizzle-orm/durable-sqlite";
import { migrate } from "drizzle-orm/durable-sqlite/migrator";
import migrations from "../../../migrations/migrations.js";
import { createMemory } from "../../../src/store/memory.ts";
import { systemClock as clock } from "../../../src/support/clock.ts";
import { silentLogger as log } from "../../../src/support/log.ts";
import { connectMcpServers } from "../../../src/tools/mcp/servers.ts";
import { inlineQuickJs } from "../../../src/tools/quickjs.ts";
import { createToolbox } from "../../../src/tools/toolbox.ts";
import { plainPublicFetch } from "../../../src/tools/web/public-fetch.ts";
import wasm from "./quickjs.wasm";

export class Chat extends DurableObject {
  async fetch(request: Request) {
    const db = drizzle(this.ctx.storage);
    await migrate(db, migrations);
    const memory = createMemory({ db, clock });
    const { name, input } = await request.json();
    if (name in memory) return Response.json(memory[name](...input) ?? null);

    const tickets = { name: "tickets", url: "http://tickets.test/mcp", headers: {} };
    const mcpServers = connectMcpServers(name.startsWith("mcp") ? [tickets] : [], { fetch, clock, log });
    const parts = { quickJs: inlineQuickJs(wasm), fetchPublic: plainPublicFetch(fetch), mcpServers };
    const tools = await createToolbox({ ...parts, memory, offline: false, clock })(request.signal);
    const context = { signal: request.signal, timeZone: "UTC", number: ([source]) => [{ ...source, number: 1 }] };
    const result = await tools.find((tool) => tool.name === name).run(input, context);
    await mcpServers.close();
    return Response.json(result);
  }
}

export default { fetch: (request, env) => env.CHAT.getByName("chat").fetch(request) };
