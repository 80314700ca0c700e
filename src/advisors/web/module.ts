import type { Catalogue } from "../../catalogue/schema.ts";
import type { Settings } from "../../settings/settings.ts";
import { phraseOf } from "../../support/language.ts";
import { fail, ok, type Result } from "../../support/result.ts";
import type { TransportModule } from "../module.ts";
import type { Account } from "./account.ts";
import { findBrowser } from "./find-browser.ts";
import type { WebOptions } from "./launch.ts";
import { TERMS } from "./terms.ts";
import { WEB_ADVISOR_WORDING } from "./wording.ts";

export interface WebModule extends TransportModule {
  /** Ends every browser, which is when it writes its logins to disk. */
  close(): Promise<void>;
}

/** The failure is a sentence for each bad setting. */
export function createWebModule(
  options: WebOptions & { settings: Settings; catalogue: Catalogue },
): Result<WebModule, string[]> {
  const { settings, catalogue, log } = options;
  const enabled = catalogue.advisors
    .filter(
      ({ id, transport }) => transport === "web" && settings.enable.includes(id) && !settings.disable.includes(id),
    )
    .map(({ id }) => id);
  if (enabled.length > 0 && settings.owners.length === 0) {
    return fail([
      `XIAREN_OWNERS is missing: XIAREN_ENABLE names ${enabled.join(", ")}, and a web advisor needs an owner to take its logins and captchas. Set it to that person's open id, or run xiaren setup.`,
    ]);
  }
  if (enabled.length > 0) log.warn({ advisors: enabled }, TERMS);

  const accounts: Account[] = [];
  let browser: string | undefined;
  return ok({
    presence({ id }) {
      if (!catalogue.sites.some((site) => site.id === id)) {
        return { status: "unavailable", reason: phraseOf(WEB_ADVISOR_WORDING, (say) => say.siteMissing(id)) };
      }
      // The search is repeated until it finds a browser, so that installing one needs no restart.
      const found = browser ? ok(browser) : findBrowser(settings);
      if (!found.ok) return { status: "unavailable", reason: found.error };
      browser = found.value;
      return { status: "present" };
    },
    async load({ id }) {
      const site = catalogue.sites.find((each) => each.id === id);
      if (!site) throw new Error(WEB_ADVISOR_WORDING.en.siteMissing(id));
      const [{ Account }, { WebConversation }] = await Promise.all([
        import("./account.ts"),
        import("./conversation.ts"),
      ]);
      const account = new Account(site, options);
      accounts.push(account);
      return { open: (resume) => new WebConversation(account, resume) };
    },
    async close() {
      await Promise.all(accounts.map((account) => account.close()));
    },
  });
}
