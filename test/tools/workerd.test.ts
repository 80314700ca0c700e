import { readFileSync } from "node:fs";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { build } from "esbuild";
import { Miniflare } from "miniflare";
import { afterAll, beforeAll, expect, it } from "vitest";
import { gbk } from "./support/encodings.ts";
import { fixture, pathOf, REPORT } from "./support/harness.ts";
import { ticketServer } from "./support/mcp-server.mjs";

const tickets = createMcpHandler(() => ticketServer());

/** Takes every request that the worker makes, so none leaves this process. */
async function outside(request) {
  const { url, method, headers } = request;
  const { hostname, pathname } = new URL(url);
  if (hostname === "tickets.test") {
    return tickets.fetch(new Request(url, { method, headers: [...headers], body: (await request.text()) || null }));
  }
  if (pathname === "/inward") return Response.redirect("http://10.0.0.1/");
  if (pathname === "/report") return new Response(fixture("report.pdf"));
  return new Response(gbk("<p>中文页面"), { headers: { "content-type": "text/html" } });
}

let workerd: Miniflare;

beforeAll(async () => {
  const { outputFiles } = await build({
    entryPoints: [pathOf("test/tools/support/worker.ts")],
    bundle: true,
    write: false,
    format: "esm",
    conditions: ["workerd", "worker"],
    external: ["cloudflare:*", "node:*", "./quickjs.wasm"],
    loader: { ".sql": "text" },
    logLevel: "error",
  });
  const wasm = readFileSync(pathOf("node_modules/@jitl/quickjs-wasmfile-release-sync/dist/emscripten-module.wasm"));
  workerd = new Miniflare({
    cf: false,
    compatibilityDate: "2026-04-01",
    compatibilityFlags: ["nodejs_compat"],
    modules: [
      { type: "ESModule", path: "worker.js", contents: outputFiles[0].text },
      { type: "CompiledWasm", path: "quickjs.wasm", contents: wasm },
    ],
    durableObjects: { CHAT: { className: "Chat", useSQLite: true } },
    outboundService: outside,
  });
});

afterAll(() => workerd.dispose());

async function call(name: string, input: unknown) {
  const body = JSON.stringify({ name, input });
  const response = await workerd.dispatchFetch("http://worker.test/", { method: "POST", body });
  const text = await response.text();
  expect(response.status, text).toBe(200);
  return JSON.parse(text);
}

it("keeps, finds and forgets a megabyte with hardly a pair of characters twice", async () => {
  const hanzi = (index: number) => String.fromCharCode(0x4e00 + ((index * (1 + Math.floor(index / 20_011))) % 20_011));
  const text = `周会${Array.from({ length: 349_000 }, (_, index) => hanzi(index)).join("")}`;
  await call("remember", [{ id: "m", chat: "oc_a", task: "t", kind: "reply", source: "顾问", subject: "", text }]);
  expect(await call("search", ["oc_a", "周会", 5])).toMatchObject([{ text }]);
  expect(await call("relevantTo", ["oc_a", "周会是什么", 5])).toHaveLength(1);
  await call("forget", ["oc_a", "t"]);
  expect(await call("search", ["oc_a", "周会", 5])).toEqual([]);
});

it("runs code, and stops it though the clock stands still", async () => {
  for (const code of ["for (;;);", "for (;;) await 0", "/(a+)+b/.test('a'.repeat(50))"]) {
    expect((await call("run_js", { code })).error.message).toMatch(/time limit/);
  }
  expect((await call("run_js", { code: "new Uint8Array(1e8)" })).error.message).toMatch(/out of memory/);
  expect(await call("run_js", { code: "6 * 7" })).toEqual({ ok: true, value: "42" });
});

it("fetches pages", async () => {
  expect(await call("fetch_url", { url: "http://site.test/" })).toEqual({
    ok: true,
    value: "Cite this page as [1].\n\n中文页面",
  });
  expect((await call("fetch_url", { url: "http://site.test/inward" })).error.message).toMatch(/not at a public/);
  expect((await call("fetch_url", { url: "http://site.test/report" })).value).toMatch(REPORT);
});

it("calls an MCP server", async () => {
  expect(await call("mcp__tickets__find", { id: 7 })).toEqual({ ok: true, value: "工单 7" });
});
