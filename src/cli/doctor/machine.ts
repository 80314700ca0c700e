import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { sql } from "drizzle-orm";
import { z } from "zod";
import { findBrowser } from "../../advisors/web/find-browser.ts";
import { unresolved } from "../../catalogue/unresolved.ts";
import { databasePath } from "../../runtime/node/database.ts";
import { ENV_FILE } from "../../runtime/node/environment.ts";
import type { NodeHost } from "../../runtime/node/host.ts";
import { urlOf } from "../../runtime/node/listen.ts";
import { settingNames } from "../../runtime/node/setting-names.ts";
import { SECOND, withDeadline } from "../../support/clock.ts";
import { messageOf } from "../../support/result.ts";
import { createNodeToolParts } from "../../tools/node/parts.ts";
import { type Finding, finding } from "./finding.ts";

const isExposed = (path: string): boolean =>
  process.platform !== "win32" && existsSync(path) && (statSync(path).mode & 0o077) !== 0;

/** Finds settings that `xiaren start` would refuse or silently ignore, beyond those that opening the host checks. */
export async function checkSettings(host: NodeHost): Promise<Finding[]> {
  const known = settingNames(host.catalogue);
  const unknown = Object.keys(host.settings.environment).filter(
    (name) =>
      !known.includes(name) &&
      !name.endsWith("_proxy") &&
      (/^(XIAREN|FEISHU)_/i.test(name) || known.includes(name.toUpperCase())),
  );
  const warnings = [
    // `host` and `port` are common shell variables, so they are not reported as misspelt settings.
    ...unknown.filter((name) => name.includes("_")).map((name) => `${name} is no setting. Check its spelling.`),
    ...(isExposed(ENV_FILE) ? [`Other users can read ${resolve(ENV_FILE)}. Run \`chmod 600 ${ENV_FILE}\`.`] : []),
    ...unresolved(host.catalogue),
  ].map((text) => finding("warn", "settings", text));
  const tools = await createNodeToolParts(host);
  if (!tools.ok) return [...warnings, finding("fail", "settings", tools.error)];
  await tools.value.mcpServers.close();
  return warnings.length > 0 ? warnings : [finding("ok", "settings", `Valid; the mode is ${host.settings.mode}.`)];
}

export function checkDatabase({ db, settings }: NodeHost): Finding {
  const path = databasePath(settings.home);
  let report: string;
  try {
    report = db.get<{ quick_check: string }>(sql`pragma quick_check(1)`).quick_check;
  } catch (error) {
    report = messageOf(error instanceof Error ? (error.cause ?? error) : error);
  }
  if (report === "ok") return finding("ok", "database", `${path} is sound.`);
  const damage = report.replace(/\s+/g, " ");
  return finding("fail", "database", `${path} is damaged (${damage}). Stop the bot and restore a backup.`);
}

export function checkBrowser({ settings }: NodeHost): Finding {
  const found = findBrowser(settings);
  if (found.ok) return finding("ok", "browser", `Found ${found.value}.`);
  // If a web advisor is enabled, its own finding reports the missing browser.
  return finding(settings.browser ? "fail" : "skip", "browser", `${found.error.en} Only web advisors need one.`);
}

const health = z.object({ ok: z.boolean(), connection: z.string().optional(), problem: z.string().optional() });

/** Asks the running server, past any proxy: a connection of doctor's own would take a share of the events. */
export async function checkServer({ settings, clock }: NodeHost, parent: AbortSignal): Promise<Finding> {
  const url = `${urlOf(settings.host, settings.port)}/healthz`;
  const ask = async (signal: AbortSignal): Promise<z.infer<typeof health>> =>
    health.parse(await (await globalThis.fetch(url, { signal })).json());
  const report = settings.port ? await withDeadline(clock, 5 * SECOND, parent, ask).catch(() => undefined) : undefined;
  if (!report) {
    const text = `Running, but ${url} does not answer. Give doctor the HOST and PORT of the server, or restart it.`;
    return finding("warn", "server", text);
  }
  const state = report.connection ? `Running; the long connection is ${report.connection}` : "Running";
  if (report.ok && report.problem) return finding("warn", "server", `${state}. ${report.problem}`);
  if (report.ok) return finding("ok", "server", `${state}.`);
  const text = `${state} (${report.problem ?? "no cause yet"}). Mend any failure above; if .env changed, restart it.`;
  return finding("fail", "server", text);
}
