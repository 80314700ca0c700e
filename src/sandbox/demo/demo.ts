import type { CatalogueFile } from "../../catalogue/schema.ts";
import type { Environment } from "../../settings/settings.ts";
import type { Shared } from "../../store/shared.ts";
import { systemClock } from "../../support/clock.ts";
import { ScriptedModels } from "../models/scripted-models.ts";
import type { LocalSite } from "../sites/local-site.ts";
import { startSites } from "../sites/sites.ts";
import { adviceOf, demoScript } from "./script.ts";

/** Last in the order of advisors, so that the other examples seldom need a browser. */
const WEB_ADVISOR = "deepseek-web";

/** Only polls are shortened. The retry interval is also a browser's time to show a receipt, so it stays. */
export const POLL_SECONDS = 1.5;

/** What still applies when the models are scripted. Other settings of the bot could spoil the examples. */
const isKept = (name: string): boolean =>
  /^XIAREN_(BROWSER|LOG_LEVEL)$/.test(name) || !/^XIAREN_|_(API_KEY|BASE_URL|MODEL)$/.test(name);

export interface Demo {
  environment: Environment;
  catalogue: CatalogueFile[];
  /** The web advisor's site. */
  site: LocalSite;
  close(): Promise<void>;
}

/** Otherwise a failure staged by one example would keep that advisor cooling down during the next. */
async function liftCoolDowns(shared: Shared): Promise<void> {
  for (const status of ["error", "auth_failed", "needs_human"] as const) await shared.forgive(undefined, status);
}

/** Starts the scripted models and sites, and gives the settings that point the bot at them. */
export async function startDemo(environment: Environment, shared: () => Shared | undefined): Promise<Demo> {
  const script = demoScript(async () => {
    const running = shared();
    if (running) await liftCoolDowns(running);
  });
  const models = await new ScriptedModels({ script }).listen();
  const sites = await startSites({
    clock: systemClock,
    chunkMs: 60,
    answer: (_, question, history) =>
      String(adviceOf("deepseek", history[0]?.question ?? question, history.length).text),
  });
  return {
    environment: {
      ...Object.fromEntries(Object.entries(environment).filter(([name]) => isKept(name))),
      ...models.environment(),
      XIAREN_ENABLE: WEB_ADVISOR,
      XIAREN_POLL_SECONDS: String(POLL_SECONDS),
      // The scripted tokens are priced like real ones, though nobody pays.
      XIAREN_DAILY_BUDGET: "1000000",
    },
    catalogue: [{ name: "the sandbox's sites", text: sites.override }],
    site: sites.site(WEB_ADVISOR),
    close: async () => void (await Promise.all([models.close(), sites.close()])),
  };
}
