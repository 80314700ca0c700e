import type { AddressInfo } from "node:net";
import { serve } from "@hono/node-server";
import { Hono } from "hono";
import { onTestFinished } from "vitest";
import type { View } from "../../src/chat/view.ts";
import { type AdvisorProfile, deriveAvailability } from "../../src/reasoning/availability.ts";
import { silentLogger } from "../../src/support/log.ts";
import type { ReasoningContext } from "../../src/surfaces/capabilities/capability.ts";
import type { Invocation } from "../../src/surfaces/chat/command.ts";
import { readingCommands } from "../../src/surfaces/chat/commands/reading.ts";
import { createApi } from "../../src/surfaces/http/api.ts";
import { createMcpRoute } from "../../src/surfaces/mcp/route.ts";
import { shippedCatalogue } from "../advisors/shipped.ts";
import { ADVISORS, CHAT, openDesk } from "../reasoning/desk.ts";

export const TOKEN = "a-token-for-tests-0123456789";
export const AUTHORIZED = { authorization: `Bearer ${TOKEN}` };

const CATALOGUE = shippedCatalogue();

export function textOf({ header, blocks }: View): string {
  const lines = blocks.flatMap((block) => {
    if (block.kind === "fold") return [block.title, textOf({ blocks: block.blocks })];
    if (block.kind === "lines") return [block.title, ...block.lines.map((line) => line.join(""))];
    if (block.kind === "buttons") return block.buttons.map(({ label }) => `[${label}]`);
    return "text" in block ? [block.text] : [];
  });
  return [header?.title, ...lines].filter(Boolean).join("\n");
}

/** A desk with the surfaces in front of it. */
export function openOffice(profiles: AdvisorProfile[] = ADVISORS) {
  const desk = openDesk();
  const context: ReasoningContext = {
    archive: desk.archive,
    policyFor: () => ({ mode: "standard", dailyBudgetYuan: 50 }),
    catalogue: CATALOGUE,
    availability: async (language) =>
      deriveAvailability({
        profiles,
        health: await desk.shared.health(),
        mode: "standard",
        now: desk.clock.now(),
        language,
      }),
  };

  async function listen(options: { token: string | undefined } = { token: TOKEN }) {
    const routes = { ...options, context, log: silentLogger };
    const app = new Hono().route("/", createApi(routes)).route("/", createMcpRoute(routes));
    app.get("/api/v1/peer", (c) => c.text("a neighbour"));
    const server = serve({ fetch: app.fetch, hostname: "127.0.0.1", port: 0 });
    await new Promise((resolve) => server.once("listening", resolve));
    onTestFinished(() => {
      server.close();
      if ("closeAllConnections" in server) server.closeAllConnections();
    });
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    async function api(path: string, body?: unknown) {
      const raw = typeof body === "string" || body instanceof Uint8Array;
      const posted = body === undefined ? {} : { method: "POST", body: raw ? body : JSON.stringify(body) };
      const response = await fetch(`${url}/api/v1/reasoning${path}`, { headers: AUTHORIZED, ...posted });
      return { status: response.status, body: await response.json() };
    }
    return { url, api };
  }

  async function command(name: string, invocation: Partial<Invocation> = {}) {
    const commands = readingCommands({
      timeZone: "Asia/Shanghai",
      clock: desk.clock,
      enable: [],
      ...context,
      book: desk.book,
      shared: desk.shared,
      progressOf: () => [{ kind: "text", text: "the card's progress" }],
    });
    const view = await commands
      .find((one) => one.name === name)
      ?.run({ id: "om_1", ...CHAT, user: "ou_ann", isOwner: false, language: "en", argument: "", ...invocation });
    return textOf(view as View);
  }

  return { ...desk, context, listen, command };
}

export const aimedAt = (id: string, status = "done") => ({ task: { id, asker: "ou_ann", status } });
