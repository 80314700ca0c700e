import { readdirSync, readFileSync } from "node:fs";
import { createRoster, type RosterContext } from "../../src/advisors/roster.ts";
import { parseCatalogue } from "../../src/catalogue/parse.ts";
import type { ModelContext } from "../../src/models/endpoint.ts";
import { parseSettings } from "../../src/settings/settings.ts";
import { systemClock } from "../../src/support/clock.ts";
import { silentLogger } from "../../src/support/log.ts";
import type { Result } from "../../src/support/result.ts";

const FOLDER = new URL("../../.ai/catalogue/", import.meta.url);

export const SHIPPED = readdirSync(FOLDER).map((name) => ({ name, text: readFileSync(new URL(name, FOLDER), "utf8") }));

export function must<Value>(result: Result<Value, unknown>): Value {
  if (!result.ok) throw new Error(JSON.stringify(result.error));
  return result.value;
}

export const shippedCatalogue = (override = "") =>
  must(parseCatalogue(SHIPPED, [{ name: "mine.yaml", text: override }]));

const catalogue = shippedCatalogue();

/** A test that forgets a base URL must not reach the real vendor, or a model server on this machine. */
const standIns = new Set<string>();
export const allowStandIn = (url: string) => standIns.add(new URL(url).origin);
const standInFetch: typeof fetch = (url, init) =>
  standIns.has(new URL(String(url)).origin) ? fetch(url, init) : Promise.reject(new Error("not a stand-in"));

export function contextOf(environment: Record<string, string>, more: Partial<ModelContext> = {}): ModelContext {
  const settings = must(parseSettings(environment));
  return {
    catalogue,
    settings,
    mode: settings.mode,
    clock: systemClock,
    fetch: standInFetch,
    log: silentLogger,
    ...more,
  };
}

export const rosterOf = (environment: Record<string, string>, more: Partial<RosterContext> = {}) =>
  createRoster({ ...contextOf(environment), shared: { health: async () => [] }, modules: {}, ...more });
