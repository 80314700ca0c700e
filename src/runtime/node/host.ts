import { createCliModule } from "../../advisors/cli/module.ts";
import { createWebModule } from "../../advisors/web/module.ts";
import type { CatalogueFile } from "../../catalogue/schema.ts";
import { parseSettings, type Settings } from "../../settings/settings.ts";
import { createShared } from "../../store/shared.ts";
import { type Clock, systemClock } from "../../support/clock.ts";
import type { Logger } from "../../support/log.ts";
import { ok, type Result } from "../../support/result.ts";
import type { Host } from "../host.ts";
import { loadCatalogue } from "./catalogue.ts";
import { type DatabaseOptions, openDatabase } from "./database.ts";
import { createLogger } from "./logger.ts";
import { fetchFor } from "./outbound.ts";
import { packagePath } from "./package-path.ts";
import type { StoreWatch } from "./store-watch.ts";

export interface HostOptions extends Pick<Host, "newcomersLanguage"> {
  environment: Readonly<Record<string, string | undefined>>;
  clock?: Clock;
  fetch?: typeof fetch;
  /** By default JSON lines on `logTo`. */
  log?: Logger;
  logTo?: "stdout" | "stderr";
  /** Laid over the operator's catalogue. */
  catalogue?: CatalogueFile[];
}

export interface NodeHost extends Host {
  storeWatch: StoreWatch;
  close(): Promise<void>;
}

export function openHostWith(
  settings: Settings,
  options: Omit<HostOptions, "environment"> & DatabaseOptions,
): Result<NodeHost, string[]> {
  const {
    clock = systemClock,
    fetch = fetchFor(settings),
    log = createLogger(settings, options.logTo ?? "stderr"),
  } = options;
  const catalogue = loadCatalogue(settings.home, options.catalogue);
  if (!catalogue.ok) return catalogue;
  const common = { settings, catalogue: catalogue.value, clock, log };
  const web = createWebModule(common);
  if (!web.ok) return web;
  const database = openDatabase(settings.home, options);
  if (!database.ok) return database;
  const { db } = database.value;
  return ok({
    ...common,
    db,
    storeWatch: database.value.watch,
    fetch,
    shared: createShared({ db, clock }, settings.timeZone),
    newcomersLanguage: options.newcomersLanguage,
    modules: { web: web.value, cli: createCliModule(common) },
    sources: async () => (await import("../../surfaces/check/node/read-sources.ts")).readSources(packagePath(".")),
    async close() {
      await web.value.close();
      database.value.close();
    },
  });
}

/** Settings, catalogue and database, for a command that may run beside the server. The failure names each problem. */
export function openHost({ environment, ...options }: HostOptions): Result<NodeHost, string[]> {
  const settings = parseSettings(environment);
  return settings.ok ? openHostWith(settings.value, options) : settings;
}
