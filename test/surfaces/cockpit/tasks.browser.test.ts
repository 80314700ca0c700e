import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { ALICE, BOB } from "../../../src/sandbox/feishu/local-feishu.ts";
import { DAY } from "../../../src/support/clock.ts";
import { localDay } from "../../../src/support/time-zone.ts";
import { launchBrowser } from "../../support/browser.ts";
import { drafted, unsure } from "../../support/scripts.ts";
import { API_TOKEN } from "../../support/world.ts";
import { bothRuntimes, CHATS, nthQuestion, PEOPLE, startBusyBot } from "./busy-bot.ts";

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

const ASKED = Array.from({ length: 300 }, (_, nth) => nthQuestion(nth));
const ZONE = "Pacific/Kiritimati";

const ANSWER = [
  "## 步骤",
  "1. **先备份**，再执行 `drop`\n2. 看[文档](https://docs.example/a)，别点[这个](javascript:alert(1))",
  "| 表 | 行数 |\n|---|--:|\n| orders | 1200 |",
  "```sql\nselect * from orders where total < 5 and note <> '这一行很长很长很长很长很长很长很长很长很长很长';\n```",
  '![图](https://pictures.example/a.png) <img src="https://pictures.example/b.png"><script>window.ran=1</script>',
].join("\n\n");

const draft = ({ prompt }) => {
  if (prompt.includes("慢慢想")) return { text: "让我想想", end: "hang" };
  if (prompt.includes("很贵")) return { text: drafted("算完了。"), usage: { input: 1, output: 20_000_000 } };
  if (prompt.includes("删表")) return drafted(ANSWER);
  return prompt.includes("拿不准") ? unsure() : drafted("好的。");
};

function readersOf(page) {
  const rows = () => page.locator(".tasks .words").allInnerTexts();
  const follow = (name: string | RegExp) =>
    Promise.all([page.waitForEvent("load"), page.getByRole("link", { name }).first().click()]);
  const total = async () => Number(/^all (\d+)/.exec(await page.locator(".outcomes").innerText())?.[1] ?? 0);
  async function find(q: string, { chat = "All chats", from = "", to = "" } = {}) {
    await page.getByLabel("part of an id").fill(q);
    await page.locator("select").selectOption({ label: chat });
    await page.getByLabel("From", { exact: true }).fill(from);
    await page.getByLabel("To", { exact: true }).fill(to);
    await Promise.all([page.waitForEvent("load"), page.getByRole("button", { name: "Find" }).click()]);
    return total();
  }
  return { rows, follow, total, find };
}

describe.each(bothRuntimes())("on %s, among 300 tasks", { timeout: 400_000 }, (_name, runtime) => {
  test("one is found by words, person, chat, date or part of its id, and pages turn both ways", async () => {
    const firstDay = localDay(Date.now(), ZONE);
    const { visit, ask, feishu, url } = await startBusyBot(runtime, { environment: { XIAREN_TIMEZONE: ZONE } });
    await ask({ text: "我的年假还剩几天？", direct: true });
    const lookUps = () => feishu.calls.filter(({ name }) => name.startsWith("chat.")).length;
    expect(lookUps()).toBe(0);

    const { page, problems } = await visit(browser);
    const { rows, follow, find } = readersOf(page);
    await page.goto("/cockpit/tasks");
    const newest = await page.locator(".tasks li").first().innerText();
    expect(newest).toMatch(/我的年假还剩几天？\s+Alice\s+Direct chat with Alice.*answered/s);
    const [id] = /t-\w{10}/.exec(newest);
    const some = (which) => ASKED.filter(which).length;
    const reimbursing = ({ text }) => text.includes("报销");
    for (const [q, count] of [
      ["报销", some(reimbursing)],
      ["ｒｅｄｉｓ 过期", some(({ text }) => text.includes("Redis"))],
      ["STAGING certificate", some(({ text }) => text.includes("staging"))],
      ["思雨", 60],
      ["王小明 报销", some((one) => reimbursing(one) && one.from === PEOPLE[0].id)],
      ["市场部", some(({ chat }) => chat === CHATS[1].id)],
      ["What does HTTP 429 mean (#5)", 1],
      ["How do I rotate the staging certificate (#1)", 1],
      ["ａ ｂ ｃ ｄ ｅ ｚｚｚｚｚｚ", 0],
      ["%_'\"", 0],
      [id.slice(4, 10).toUpperCase(), 1],
    ] as const)
      expect([q, await find(q)]).toEqual([q, count]);
    expect(await find("报销", { chat: "财务" })).toBe(some((one) => reimbursing(one) && one.chat === CHATS[5].id));
    expect(await page.locator(".tasks .chat").first().innerText()).toBe("财务");
    const dayBefore = localDay(Date.parse(firstDay) - DAY, "UTC");
    expect(await find("", { to: dayBefore })).toBe(0);
    expect(await page.locator(".empty").innerText()).toContain("No task matches");
    expect(await find("", { from: firstDay, to: localDay(Date.now(), ZONE) })).toBe(301);

    await find("思雨");
    const pages = [await rows()];
    while (await page.getByRole("link", { name: "Older" }).count()) pages.push(await follow("Older").then(rows));
    expect([pages.map(({ length }) => length), new Set(pages.flat()).size]).toEqual([[25, 25, 10], 60]);
    expect([await follow("Newer").then(rows), await follow("Newer").then(rows)]).toEqual([pages[1], pages[0]]);
    expect(await page.getByRole("link", { name: "Newer" }).count()).toBe(0);

    await find("年假");
    await follow("我的年假");
    expect(await page.locator(".title").innerText()).toMatch(/我的年假还剩几天？.*Alice\s+Direct chat with Alice/s);
    expect([lookUps(), feishu.refusals, problems]).toEqual([2 * (CHATS.length + 1), [], []]);

    await ask({ text: `/forget ${id}`, direct: true });
    await page.goto("/cockpit/tasks");
    expect(await find("年假")).toBe(0);

    const cookie = (await page.context().cookies()).map(({ name, value }) => `${name}=${value}`).join("; ");
    const withCopy = async () => (await fetch(`${url}/cockpit`, { headers: { cookie } })).status;
    expect(await withCopy()).toBe(200);
    await page.getByRole("button", { name: "Sign out" }).click();
    await page.getByLabel("Token").fill(API_TOKEN);
    expect(await withCopy()).toBe(401);
    await page.getByRole("button", { name: "Sign in" }).click();
    await page.getByRole("heading", { name: "Overview" }).waitFor();
  });

  test("each has its real ending in the lists, the counts and on its own page", async () => {
    const environment = { XIAREN_ASSISTANT_MODEL: "priced", XIAREN_PRICES: "priced=0/10" };
    const { visit, ask, feishu } = await startBusyBot(runtime, { parts: { draft }, environment });
    const rated = (text: string) => ask(text, ({ buttons }) => buttons.includes("已解决"));
    await feishu.click((await rated("拿不准的第一件事")).id, "已解决");
    const unsolved = await rated("拿不准的第二件事");
    await feishu.click(unsolved.id, "没解决");
    const wrong = await ask("怎么删表？");
    await ask({ text: "不对吧", from: BOB, quote: wrong.id }, ({ buttons }) => buttons.includes("已解决"));
    const slow = await ask({ text: "请慢慢想这个问题", from: BOB }, "让我想想");
    await ask({ text: "/stop", from: BOB, quote: slow.id });
    await ask({ voice: { bytes: Buffer.from("no sound"), durationMs: 900 }, from: ALICE, direct: true });
    await feishu.until(() => feishu.read(unsolved.id).buttons.includes("已解决"));
    await ask("一个很贵的问题");
    for (const nth of [1, 2, 3]) await ask({ text: `预算用完后的第 ${nth} 问`, from: BOB }, "已经用完");

    const { page, problems, card } = await visit(browser);
    const { rows, follow } = readersOf(page);
    expect(await page.locator(".tiles").innerText()).toMatch(/Tasks\s+310/);
    expect(await page.locator(".outcomes a").allInnerTexts()).toEqual([
      "all 310",
      "answered 302",
      "solved 1",
      "not solved 1",
      "corrected 1",
      "refused for budget 3",
      "failed 1",
      "stopped 1",
    ]);
    await follow("refused for budget 3");
    expect(await rows()).toEqual([3, 2, 1].map((nth) => `预算用完后的第 ${nth} 问`));
    for (const [outcome, words, told] of [
      ["refused for budget", "预算用完后的第 3 问", /Bob\s+Team.*No answer was given.*XIAREN_DAILY_BUDGET/s],
      ["stopped", "请慢慢想这个问题", /counted by estimate.*No answer was given/s],
      ["failed", "(a message without words)", /No answer was given.*没能转成文字/s],
      ["solved", "拿不准的第一件事", /综合答案/],
      ["not solved", "拿不准的第二件事", /综合答案/],
      ["corrected", "怎么删表？", /This answer was corrected by t-/],
    ] as const) {
      await page.goto("/cockpit/tasks");
      await follow(new RegExp(`^${outcome} \\d`));
      expect(await page.locator(".tasks .badge").first().innerText()).toBe(outcome);
      await follow(words);
      expect(await page.locator(".title .badge").innerText()).toBe(outcome);
      expect(await page.locator("main").innerText()).toMatch(told);
    }

    const answer = card("Answer").locator(".markdown");
    const textsOf = (selector: string) => answer.locator(selector).allInnerTexts();
    expect(await Promise.all(["h4", "ol strong", "td", "a"].map(textsOf))).toEqual([
      ["步骤"],
      ["先备份"],
      ["orders", "1200"],
      ["文档", "[图]"],
    ]);
    expect(await answer.innerText()).toContain("<script>window.ran=1</script>");
    await page.setViewportSize({ width: 320, height: 640 });
    const measure = () => [document.querySelectorAll("img, script").length, document.documentElement.scrollWidth];
    expect([await page.evaluate(measure), problems]).toEqual([[0, 320], []]);
  });
});
