import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { launchBrowser } from "../../support/browser.ts";
import { bothRuntimes, startBusyBot } from "./busy-bot.ts";

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

describe.each(bothRuntimes())("on %s", { timeout: 300_000 }, (_name, runtime) => {
  test("300 tasks are counted", async () => {
    const { visit } = await startBusyBot(runtime);
    const { page, problems } = await visit(browser);
    expect(await page.locator(".tiles").innerText()).toMatch(/Tasks\s+300/);
    expect(problems).toEqual([]);
  });
});
