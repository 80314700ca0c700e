import type { BrowserContext } from "playwright-core";
import type { Settings } from "../../settings/settings.ts";
import { type Clock, SECOND } from "../../support/clock.ts";
import type { Logger } from "../../support/log.ts";
import { messageOf } from "../../support/result.ts";
import { findBrowser } from "./find-browser.ts";
import type { Profile } from "./profile.ts";

export interface WebOptions {
  settings: Pick<Settings, "browser" | "environment" | "home">;
  clock: Clock;
  log: Logger;
}

/** Playwright appends a call log, which repeats whatever was typed. */
export const reasonOf = (error: unknown): string => messageOf(error).split("\n", 1)[0] ?? "";

/** The browser is not disguised: sites can see that it is headless and automated. */
export async function launch(
  { settings, log }: WebOptions,
  profile: Profile,
  visible: boolean,
): Promise<BrowserContext> {
  const browser = findBrowser(settings);
  if (!browser.ok) throw new Error(browser.error.en);
  const { chromium } = await import("playwright-core");
  const harmless = Object.entries(settings.environment).filter(
    ([name]) => !/KEY|SECRET|TOKEN|PASSWORD|PEERS/.test(name),
  );
  const start = (chromiumSandbox: boolean): Promise<BrowserContext> =>
    chromium.launchPersistentContext(profile.path, {
      executablePath: browser.value,
      env: Object.fromEntries(harmless),
      headless: !visible,
      chromiumSandbox,
      viewport: visible ? null : { width: 1280, height: 900 },
      // The selectors name Chinese labels.
      locale: "zh-CN",
      acceptDownloads: false,
      // The program handles these signals itself, and closes the browser on its way out.
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    });
  // Chromium refuses its sandbox to root, and containers often lack what it needs.
  const context = await start(process.getuid?.() !== 0).catch((error: unknown) => {
    if (!/sandboxing failed|no usable sandbox/i.test(messageOf(error))) throw error;
    log.warn({}, "The browser's sandbox does not work on this system, so the browser runs without it");
    return start(false);
  });
  context.setDefaultTimeout(10 * SECOND);
  context.setDefaultNavigationTimeout(45 * SECOND);
  return context;
}
