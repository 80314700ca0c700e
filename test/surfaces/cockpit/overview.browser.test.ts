import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { launchBrowser } from "../../support/browser.ts";
import { advice, drafted, JUDGING, jobOf, json, unsure, using } from "../../support/scripts.ts";
import { bothRuntimes, nthQuestion, startBusyBot } from "./busy-bot.ts";

const TASKS = 210;
const MINUTES = 6 * 60_000;
const PHONE = { viewport: { width: 360, height: 720 }, locale: "zh-CN", hasTouch: true, isMobile: true };
const SECRET = "ghp_0123456789abcdefghijABCDEFGHIJ012345";

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

const refusal = (status: number, code: string, message: string) => ({
  error: { status, body: { error: { code, message } } },
});

/** The shared object hears a moment after the card is written. */
const eventually = (page: Page, read: () => Promise<string>) =>
  expect.poll(() => page.reload().then(read), { timeout: 30_000 });

/** Nothing is wider than the screen, and nothing waits for a pointer. */
async function expectToSuitAPhone(page: Page) {
  const seen = await page.evaluate(() => [
    document.documentElement.scrollWidth,
    document.querySelectorAll("main title, main [title]").length,
  ]);
  expect(seen).toEqual([PHONE.viewport.width, 0]);
}

describe.each(bothRuntimes())("on %s", (_, runtime) => {
  test("each service shows its last error, its task and the remedy, until a call succeeds", {
    timeout: MINUTES,
  }, async () => {
    const now = {};
    const playing = (part: string, usual) => (call) => {
      const instead = call.who === "assistant" ? (now.assistant ?? now[jobOf(call)]) : now[part];
      return typeof instead === "function" ? instead(call) : (instead ?? usual);
    };
    const usual = { ...JUDGING, draft: drafted("好的。"), compare: json({ agree: true, reason: "相同" }) };
    const vendors = ["doubao", "qwen", "kimi", "deepseek"].map((who) => [who, advice(who)]);
    const parts = Object.fromEntries(
      [...Object.entries(usual), ...vendors].map(([part, said]) => [part, playing(part, said)]),
    );
    const bot = await startBusyBot(runtime, { tasks: TASKS, parts, environment: { XIAREN_SEARCH: "kimi" } });
    let asked = TASKS;
    const ask = (words = "") => bot.ask({ ...nthQuestion(asked), text: `${words}这是第 ${asked++} 个问题` });
    const { page, problems } = await bot.visit(browser);
    const entry = (title: string) => page.locator(".advisors > li", { has: page.getByText(title, { exact: true }) });
    const advisor = (id: string) => page.locator(".advisors > li", { hasText: `${id} · api` });
    const [greens, faults] = [page.locator(".advisors .badge.good"), page.locator(".fault")];
    expect([await greens.count(), await faults.count()]).toEqual([7, 0]);
    expect(await page.locator(".advisors .badge.bad").count()).toBe(0);

    now.draft = drafted("端口是 5432。", { claim: "端口是 5432" });
    now.doubao = refusal(429, "RateLimitExceeded", "too many requests");
    await ask();
    await eventually(page, () => entry("Second model").innerText()).toMatch(
      /last call failed.*rate limit.*ARK_API_KEY/s,
    );

    now.draft = unsure();
    now.doubao = refusal(404, "InvalidEndpointOrModel.NotFound", "The model does not exist");
    now.qwen = refusal(400, "Arrearage", "Access denied, your account is overdue");
    now.kimi = refusal(400, "invalid_request_error", `<b>temperature</b> is out of range; token=${SECRET}`);
    now.deepseek = "";
    for (const words of ["", "", "", "", "最后一次，"]) await ask(words);
    await eventually(page, () => advisor("deepseek").innerText()).toMatch(
      /last call failed.*reply was empty.*\d\d:\d\d\s+5 in a row.*DEEPSEEK_MODEL.*still being asked/s,
    );
    expect(await advisor("doubao").innerText()).toMatch(
      /retired.*HTTP 404.*Enable doubao.*ARK_MODEL.*not asked until/s,
    );
    expect(await advisor("qwen").innerText()).toMatch(
      /out of credit.*overdue.*Top up the account of DASHSCOPE_API_KEY/s,
    );
    expect(await advisor("kimi").innerText()).toMatch(/refused the request.*HTTP 400.*<b>temperature.*MOONSHOT_MODEL/s);
    expect(await page.content()).not.toContain(SECRET);
    await advisor("deepseek").getByRole("link").click();
    expect(await page.locator("h1").innerText()).toContain("最后一次");
    await page.goBack();

    now.draft = using("web_search", { query: "release date" }, () => drafted("没能查到。"));
    bot.models.search.script = () => Response.json({ error: { message: "no balance" } }, { status: 402 });
    await ask();
    now.assistant = refusal(401, "invalid_api_key", "no such key");
    await ask("助手坏了，");
    await eventually(page, () => entry("Assistant").innerText()).toMatch(
      /last call failed.*401.*XIAREN_ASSISTANT_API_KEY/s,
    );
    expect(await entry("Search").innerText()).toMatch(/last call failed.*HTTP 402.*Open the task.*MOONSHOT_API_KEY/s);
    expect([await greens.count(), await faults.count()]).toEqual([0, 7]);
    await entry("Assistant").getByRole("link").click();
    expect(await page.locator("h1").innerText()).toContain("助手坏了");
    await page.goBack();
    await expectToSuitAPhone((await bot.visit(browser, PHONE)).page);

    const metrics = await (await bot.request("/metrics")).text();
    expect(metrics.split("\n")).toEqual(
      expect.arrayContaining([
        `xiaren_tasks_total ${asked}`,
        'xiaren_consultations_total{advisor="deepseek",status="empty"} 6',
        'xiaren_advisor_available{advisor="qwen"} 0',
        'xiaren_consecutive_failures{role="advisor",name="deepseek"} 6',
        'xiaren_consecutive_failures{role="search",name="kimi"} 1',
      ]),
    );
    expect(metrics).not.toMatch(/o[cu]_busy/);
    expect((await fetch(`${bot.url}/metrics`)).status).toBe(401);
    const { advisors } = await (await bot.request("/api/v1/reasoning/advisors")).json();
    expect(advisors.find(({ id }) => id === "deepseek").status).toBe("available");

    Object.assign(now, { assistant: undefined, deepseek: undefined });
    now.draft = using("web_search", { query: "release date" }, () => unsure());
    bot.models.search.script = () => [];
    await ask();
    await eventually(page, () => advisor("deepseek").innerText()).toContain("Configured and ready");
    expect([await greens.count(), await faults.count(), problems]).toEqual([3, 4, []]);
  });

  test("the chart holds the rated answers, either side of the threshold, and the budget says what has stopped", {
    timeout: MINUTES,
  }, async () => {
    // Of the crowd, the first 20 are barely sure enough, three are unsure and one says nothing of it.
    const confidences = [...Array(20).fill(0.78), 0.72, 0.72, 0.72, undefined];
    const now = { verdict: "keep", usage: undefined };
    const draft = ({ prompt }) => {
      const nth = Number(/\(#(\d+)\)$/.exec(prompt)?.[1]);
      const selfCheck = nth in confidences ? { confidence: confidences[nth] } : {};
      return {
        text: drafted("查到了。", { ...selfCheck, user_challenge: prompt.endsWith("你错了") }),
        usage: now.usage,
      };
    };
    const conclude = () => json({ verdict: now.verdict, reason: "查过了", answer: `复核后：${now.verdict}` });
    const environment = { XIAREN_CONFIDENCE_THRESHOLD: "0.75", XIAREN_PRICES: "scripted=1/1" };
    const bot = await startBusyBot(runtime, { tasks: TASKS, parts: { draft, conclude }, environment });
    const { page, card, problems } = await bot.visit(browser);
    const chart = () => card("Stated confidence").innerText();
    expect(await chart()).toMatch(/No answer was rated.*no suggestion/s);

    const sayOf = (nth: number, text: string, wanted?) =>
      bot.ask({ ...nthQuestion(nth), quote: bot.cards[nth].id, text }, wanted);
    const solve = (nth: number) => sayOf(nth, "/solved");
    for (const nth of [0, 1, 2, 20, 21, 23, 30]) await solve(nth);
    await sayOf(31, "不对，你错了", "复核后：keep");
    await sayOf(32, "不对，你错了", "复核后：keep");
    now.verdict = "correct";
    await sayOf(33, "不对，你错了", "复核后：correct");
    await eventually(page, chart).toMatch(
      /Rated answers: 10\..*0\.9–1\.0\s+3 of 4 right\s+solved 1 · upheld 2 · corrected 1\s+0\.75–0\.8\s+3 of 3 right\s+solved 3\s+threshold 0\.75.*0\.7–0\.75\s+2 of 2 right.*not stated\s+1 of 1 right.*no suggestion/s,
    );
    expect(await card("How often a trigger").innerText()).toMatch(
      /low confidence\s+0 of 3 changed\s+kept 3\s+user challenge\s+1 of 3 changed\s+changed 1 · kept 2/,
    );

    now.verdict = "undecided";
    await Promise.all(Array.from({ length: 17 }, (_, at) => sayOf(3 + at, "/unsolved")));
    await eventually(page, chart).toMatch(
      /3 of 20 right\s+solved 3 · not solved 17.*raising XIAREN_CONFIDENCE_THRESHOLD to 0\.8: 17 of the 20/s,
    );

    for (const [nth, shown] of [
      [23, false],
      [30, true],
    ]) {
      await page.goto(`/cockpit/tasks?q=${encodeURIComponent(`(#${nth})`)}`);
      await page.locator(".tasks .words").first().click();
      expect(/confidence/i.test(await page.locator("main").innerText())).toBe(shown);
    }

    await page.goto("/cockpit");
    const budget = () => card("Today's budget").innerText();
    expect(await budget()).toMatch(/within the budget.*Held for calls under way\s+¥\d.*Limit\s+¥50\.00/s);
    now.usage = { input: 11_000_000, output: 0 };
    await bot.ask(nthQuestion(TASKS));
    await eventually(page, budget).toMatch(/stopped for some.*Spent\s+¥11\.\d\d.*Answering has stopped for 1 person/s);
    for (const more of [1, 2, 3]) await bot.ask(nthQuestion(TASKS + more));
    await eventually(page, budget).toMatch(/consulting has stopped.*Plain answers go on.*4 people/s);
    await bot.ask(nthQuestion(TASKS + 4));
    await eventually(page, budget).toMatch(/answering has stopped.*¥55\.\d\d.*XIAREN_DAILY_BUDGET/s);

    const phone = await bot.visit(browser, PHONE);
    await phone.page.getByText("每天的数字").tap();
    expect(await phone.card("花费").locator("details").innerText()).toMatch(
      /\d{4}-\d\d-\d\d\s+\d+\s+[\d,]+ \/ [\d,]+\s+¥/,
    );
    await expectToSuitAPhone(phone.page);
    expect([...problems, ...phone.problems]).toEqual([]);
  });
});
