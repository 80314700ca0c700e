import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { afterAll, beforeAll, onTestFinished } from "vitest";
import { silentLogger } from "../../../src/support/log.ts";
import { createNodeToolParts } from "../../../src/tools/node/parts.ts";
import type { ToolContext } from "../../../src/tools/tool.ts";
import { VirtualClock } from "../../support/clock.ts";

export const unlimited = async (_yuan, call) => ({ ok: true, value: await call() });

export const pathOf = (relative: string) => fileURLToPath(new URL(`../../../${relative}`, import.meta.url));

export const fixture = (name: string) => new Uint8Array(readFileSync(pathOf(`test/tools/fixtures/${name}`)));

export const REPORT = /季度报告\s+周会改到周三下午三点\s+Revenue ?grew ?12%/;

export const never = new AbortController().signal;

export function contextOf(overrides: Partial<ToolContext> = {}) {
  const delivered = [];
  const spent = [];
  const context: ToolContext = {
    chat: "oc_team",
    asker: "ou_alice",
    task: "t-1",
    language: "en",
    attachments: [],
    tables: () => [],
    addReading() {},
    signal: never,
    deliver: (content) => delivered.push(content),
    showChart: () => true,
    spend: (spend) => spent.push(spend),
    withinBudget: unlimited,
    msLeft: () => 180_000,
    timeZone: "Asia/Shanghai",
    forOutsiders: (text) => text,
    number: (sources) => sources.map((source, index) => ({ ...source, number: index + 1 })),
    ...overrides,
  };
  return { ...context, delivered, spent };
}

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "xiaren-tools-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

export async function serve(listener: RequestListener, server = createServer()) {
  await new Promise<void>((resolve) => server.on("request", listener).listen(0, "127.0.0.1", resolve));
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return (server.address() as AddressInfo).port;
}

/** Bundles the job process from source, once for the file, and returns a maker of Node's tool parts that use it. */
export function nodeParts() {
  const outdir = mkdtempSync(join(tmpdir(), "xiaren-job-"));
  beforeAll(() =>
    build({
      entryPoints: [pathOf("src/tools/node/job.ts")],
      outdir,
      outExtension: { ".js": ".mjs" },
      bundle: true,
      splitting: true,
      format: "esm",
      platform: "node",
      logLevel: "error",
    }),
  );
  afterAll(() => rmSync(outdir, { recursive: true }));
  return async ({ home = outdir, clock = new VirtualClock() } = {}) => {
    const settings = { home, environment: {} };
    const parts = await createNodeToolParts({
      settings,
      fetch,
      clock,
      log: silentLogger,
      jobEntry: join(outdir, "job.mjs"),
    });
    if (!parts.ok) throw new Error(parts.error);
    return parts.value;
  };
}
