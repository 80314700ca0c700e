import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { serve } from "@hono/node-server";
import type { Browser, BrowserContextOptions } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { ADVISORS, CHAT, type Desk, disagreementOf, openDesk, profile, resolutionOf } from "../../reasoning/desk.ts";
import { launchBrowser } from "../../support/browser.ts";
import { siteOf, TOKEN } from "./site.ts";

const MARKUP = `"></title></svg><img src=x onerror="window.ran=1"><script>window.ran=1</script>`;

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

async function visit(desk: Desk, options: BrowserContextOptions = { locale: "en-GB" }, profiles = ADVISORS) {
  const server = serve({ fetch: siteOf(desk, TOKEN, profiles).fetch, port: 0, hostname: "127.0.0.1" });
  await once(server, "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/cockpit`;
  const context = await browser.newContext(options);
  onTestFinished(async () => {
    await context.close();
    server.close();
  });
  const page = await context.newPage();
  const problems: string[] = [];
  page.on("request", (request) => request.url().startsWith(url) || problems.push(request.url()));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  await page.goto(`${url}?token=${encodeURIComponent(TOKEN)}`);
  const card = (title: string) => page.locator("section", { has: page.getByRole("heading", { name: title }) });
  return { page, url, problems, card };
}

/** A sure answer is challenged; one advisor fails, two disagree, and evidence settles it. Every text is `words`. */
async function challenged(words: string) {
  const desk = openDesk();
  const sure = desk.assess({ subject: "an earlier answer", materiality: "low", confidence_score: 0.92 });
  const supersedes = desk.conclude(sure).id;
  const triggers = [{ trigger: "user_challenge", by: "rule", words }];
  const evidence = [{ kind: "message", reference: words }];
  const doubt = desk.assess(
    { subject: words, hypothesis: words, follows: sure, triggers, evidence, confidence_score: 0.3 },
    { task: "t-2" },
  );
  const first = desk.plan(doubt).id;
  const kept = desk.consult(first, "ash", "completed", { conclusion: words, duration_ms: 8200 }, { answeredBy: words });
  desk.consult(first, "birch", "auth_failed", { diagnostic: words });
  const dropped = desk.consult(desk.plan(doubt).id, "cedar", "completed", { stance: "opposes", duration_ms: 4100 });
  desk.write(resolutionOf(desk.write(disagreementOf(doubt, kept, dropped)).id, dropped));
  desk.validate(desk.conclude(doubt, { decision: words, consultations: [kept, dropped], supersedes }).id);
  await desk.shared.addSpend({
    provider: "ash",
    model: words,
    inputTokens: 1200,
    outputTokens: 34,
    yuan: 1.5,
    purpose: "draft",
    task: "t-2",
  });
  return desk;
}

test("the form signs in to the page that was asked for, and scripts cannot read the cookie", async () => {
  const { page, url } = await visit(await challenged("why"));
  expect([page.url(), await page.evaluate(() => document.cookie)]).toEqual([url, ""]);
  await page.getByRole("button", { name: "Sign out" }).click();
  await page.getByLabel("Token").waitFor();
  await page.goto(`${url}/tasks/t-2`);
  for (const [token, next] of [
    ["mistyped", "That is not the token"],
    [` ${TOKEN} `, "Timeline"],
  ] as const) {
    await page.getByLabel("Token").fill(token);
    await page.getByRole("button", { name: "Sign in" }).click();
    await page.getByText(next).waitFor();
  }
  expect(page.url()).toBe(`${url}/tasks/t-2`);
});

test("the overview shows advisors and charts drawn to scale", async () => {
  const { card, problems } = await visit(await challenged("why"));
  expect(await card("Advisors").locator("li", { hasText: "BIRCH" }).innerText()).toMatch(
    /temporarily failed.*key, balance/s,
  );
  expect(await card("Consultations by trigger").innerText()).toMatch(/user challenge\s+3/);
  expect(await card("Outcomes per advisor").innerText()).toContain("access refused 1");
  expect(await card("Stated confidence").innerText()).toMatch(
    /0\.9–1\.0\s+0 of 1 right\s+corrected 1\s+threshold 0\.5.*0\.3–0\.4\s+1 of 1 right/s,
  );
  expect(await card("Spend").innerText()).toMatch(/1,200 \/ 34\s+¥1\.50/);
  const widths = await card("Time per advisor")
    .locator("rect")
    .evaluateAll((bars) => bars.map((bar) => bar.getBoundingClientRect().width));
  expect(Number(widths[1]) / Number(widths[0])).toBeCloseTo(2, 1);
  expect(problems).toEqual([]);
});

test("a task is a timeline and a diagram whose boxes lead into it, and says when its past is forgotten", async () => {
  const desk = await challenged("why not");
  const { page } = await visit(desk);
  await page.getByRole("link", { name: "why not" }).click();
  await page.locator(".diagram a", { hasText: "Resolution" }).click();
  expect(await page.locator(":target").innerText()).toMatch(/count hits.*Favours\s+cedar/s);
  const counts = () =>
    Promise.all([".timeline > li", ".diagram rect", ".diagram .dashed"].map((part) => page.locator(part).count()));
  expect(await counts()).toEqual([12, 12, 2]);
  desk.book.forget(CHAT.chat, "t-1");
  await page.reload();
  expect(await counts()).toEqual([10, 10, 0]);
  expect(await page.locator(".notice").innerText()).toContain("forgotten");
});

test("markup and long words stay text and fit a phone, in Chinese until English is chosen", async () => {
  const words = MARKUP + "x".repeat(300);
  const phone = { viewport: { width: 320, height: 640 }, locale: "zh-CN" };
  const { page, url, problems } = await visit(await challenged(words), phone, [profile("ash", { title: words })]);
  for (const path of ["", "/tasks", "/tasks/t-2"]) {
    await page.goto(url + path);
    expect(await page.locator("main").innerText()).toContain(MARKUP);
    expect(
      await page.evaluate(() => [
        document.querySelectorAll("img, script").length,
        document.documentElement.scrollWidth,
      ]),
    ).toEqual([0, 320]);
  }
  expect(await page.title()).toBe("t-2 · 虾仁驾驶舱");
  await page.getByRole("link", { name: "English" }).click();
  await page.getByRole("link", { name: "Overview" }).click();
  await page.getByRole("heading", { name: "Advisors" }).waitFor();
  expect(problems).toEqual([]);
});

test("an empty store says so, and a full one is paged and opened by id", async () => {
  const desk = openDesk();
  const { page, url } = await visit(desk, { locale: "en-GB" }, []);
  expect(await page.locator(".empty").count()).toBe(8);
  for (let number = 1; number <= 27; number++)
    desk.assess({ subject: `question ${number}` }, { task: `任务${number}` });
  await page.goto(`${url}/tasks`);
  await page.getByRole("link", { name: "Older" }).click();
  await page.getByRole("link", { name: "Newest" }).waitFor();
  expect(await page.locator(".tasks .words").allInnerTexts()).toEqual(["question 2", "question 1"]);
  await page.getByLabel("part of an id").fill(" 任务9:1 ");
  await page.keyboard.press("Enter");
  await page.getByRole("heading", { name: "question 9" }).waitFor();
});
