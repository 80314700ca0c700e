// An evaluation keeps its work in a database of its own, one for each way of setting the bot up.
import { createHash } from "node:crypto";
import { existsSync, readdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { version } from "../../../package.json";
import { type Catalogue, providerSchema } from "../../catalogue/schema.ts";
import { accessOf, isDormant } from "../../models/access.ts";
import { type OpenDatabase, openDatabase } from "../../runtime/node/database.ts";
import { readOptionalText } from "../../runtime/node/environment.ts";
import { lockHome } from "../../runtime/node/lock.ts";
import { policyOf } from "../../settings/policy.ts";
import type { Settings } from "../../settings/settings.ts";
import { ok, type Result } from "../../support/result.ts";

export const digestOf = (...parts: unknown[]): string =>
  createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, 24);

/** Named after all that can change an answer. A key counts only as set or not, so replacing one loses nothing. */
export function folderFor(settings: Settings, catalogue: Catalogue): string {
  const { home, assistant, timing, enable, disable, peers, search, environment } = settings;
  const searchers = catalogue.search.map(({ id, settings }) => providerSchema.parse({ id, settings }));
  const inUse = catalogue.providers.filter((provider) => !isDormant(provider, catalogue, settings));
  const accounts = [...inUse, ...searchers].map((provider) => {
    const { baseUrl, model, apiKey } = accessOf(provider, environment);
    return [baseUrl, model, apiKey !== undefined];
  });
  const models = [assistant?.baseUrl, assistant?.model, accounts, enable, disable, peers.map(({ url }) => url)];
  const mcp = readOptionalText(join(home, "mcp.json"));
  return resolve(home, "evaluations", digestOf(version, policyOf(settings), timing, models, search, catalogue, mcp));
}

export const hasOnlyOtherSettings = (folder: string): boolean =>
  !existsSync(folder) && existsSync(dirname(folder)) && readdirSync(dirname(folder)).length > 0;

/** Locked, since two evaluations in one folder would both pay for each question. */
export function openFolder(folder: string): Result<OpenDatabase, string[]> {
  const unlock = lockHome(folder, "Another `xiaren eval` is running with these settings. Wait for it, or stop it.");
  if (!unlock.ok) return unlock;
  const database = openDatabase(folder, { locked: true });
  if (!database.ok) {
    unlock.value();
    return database;
  }
  const close = (): void => {
    database.value.close();
    unlock.value();
  };
  return ok({ ...database.value, close });
}
