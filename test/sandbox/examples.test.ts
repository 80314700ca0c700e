import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { BUTTON_WORDING } from "../../src/chat/button-wording.ts";
import { EXAMPLES } from "../../src/sandbox/demo/scenarios.ts";
import type { Seen } from "../../src/sandbox/feishu/local-feishu.ts";
import { ScriptedModels } from "../../src/sandbox/models/scripted-models.ts";
import { type Sandbox, startSandbox } from "../../src/sandbox/sandbox.ts";
import { MINUTE, SECOND } from "../../src/support/clock.ts";
import { LIMITS } from "../../src/support/limits.ts";
import { launchBrowser } from "../support/browser.ts";

// The whole of `xiaren start`, as a newcomer meets it.

const SIX_STEPS =
  /【发送完成】.*【校验通过】.*【轮询第\d次】已获取响应.*【自检通过】.*【追问第1次】.*【追问第2次】.*【Skill执行完成】/s;

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

async function open(locale: string, environment = {}) {
  const home = mkdtempSync(join(tmpdir(), "xiaren-"));
  const printed: string[] = [];
  const started = await startSandbox({
    environment: { PATH: process.env.PATH, XIAREN_HOME: home, PORT: "0", ...environment },
    print: (line) => printed.push(line),
  });
  if (!started.ok) throw new Error(started.error.join("\n"));
  const sandbox = started.value;
  const page = await (await browser.newContext({ locale })).newPage();
  const strays: string[] = [];
  page.on("request", (request) => request.url().startsWith(sandbox.url) || strays.push(request.url()));
  page.on("pageerror", (error) => strays.push(error.message));
  await page.goto(/http:\S+/.exec(printed.join())[0]);
  const close = async () => {
    await page.context().close();
    await sandbox.close();
    rmSync(home, { recursive: true });
  };
  return { sandbox, page, home, strays, close };
}

async function type(page: Page, text: string) {
  await page.locator("main:visible textarea").fill(text);
  await page.keyboard.press("Enter");
}

/** The sandbox runs on real time, and a test can send faster than one person may. An example sends two at most. */
function roomToSend(feishu: Sandbox["feishu"], by: string) {
  const recent = () =>
    [...feishu.tenant.messages.keys()]
      .map((id) => feishu.read(id))
      .filter(({ sender, mentions, at }) => sender === by && mentions.length > 0 && at > Date.now() - MINUTE - SECOND);
  return expect.poll(() => recent().length, { timeout: MINUTE }).toBeLessThanOrEqual(LIMITS.messagesPerMinute - 2);
}

/** Does `act`, and waits until the `turns`th message that it sends has a finished card in the page. */
async function answerTo({ feishu }: Sandbox, page: Page, act: () => Promise<unknown>, turns = 1, by = "ou_you") {
  await roomToSend(feishu, by);
  const before = feishu.tenant.messages.size;
  await act();
  const asked = await feishu.until(
    () => [...feishu.tenant.messages.values()].slice(before).filter(({ sender }) => sender === by)[turns - 1],
  );
  const reply = await feishu.until(() => {
    const [first] = feishu.repliesTo(asked.id);
    return first?.streaming === false && first;
  });
  const card = page.locator(`[id="${reply.id}"] .card[aria-busy=false]`);
  return { text: await card.textContent(), card, replies: (): Seen[] => feishu.repliesTo(asked.id) };
}

// The two slow examples are played in one language.
const EXPECTED: Record<string, { zh: RegExp; en?: RegExp; picture?: true; consults?: false }> = {
  sure: { zh: /^(?!.*【).*永久重定向.*问问其他AI/s, en: /^(?!.*【).*permanent redirect/s, consults: false },
  why: { zh: /维持原答案.*Number\.EPSILON/s, en: /Number\.EPSILON/ },
  unsure: { zh: /proxy_read_timeout 3600s/, en: /Raise proxy_read_timeout/ },
  silent: { zh: /git reflog.*【轮询第7次】未获取响应.*【切换AI】豆包 → 千问/s },
  allFail: { zh: /未经复核.*【Skill执行异常】.*豆包.*千问.*Kimi.*DeepSeek 网页版：它表示不知道/s },
  conflict: { zh: /结果是 \[1,10,9\]：/, en: /It gives \[1,10,9\]/ },
  challengedPicture: { zh: /更正.*图片已经发到群里/s, en: /The picture is in the chat/, picture: true },
  forbiddenPicture: {
    zh: /图片已经发到群里.*generate_image ✗.*generate_image ✓/s,
    en: /The picture is in the chat.*b64_json/s,
    picture: true,
  },
  summary: { zh: /推迟到下周一.*的 3 条消息/s, en: /moves from Thursday.*3 messages of this chat/s, consults: false },
  standingFact: { zh: /已记入本会话的备忘：生产库/, en: /Noted for this chat: our production/, consults: false },
  reminder: { zh: /⏰ 提醒：给客户.*取消定时/s, en: /⏰ Reminder: Send the.*Cancel it/s, consults: false },
  spreadsheet: {
    zh: /华南最多，合计 \d+ 元.*各区域销售额.*订单\.csv/s,
    en: /South sold the most.*Sales by region.*orders\.csv/s,
    consults: false,
  },
  document: { zh: /整理好了.*📄.*发版推迟纪要/s, en: /written up.*📄.*Why the release moves/s, consults: false },
  workItem: { zh: /通知客户.*负责人：你.*18:00/s, en: /Tell the customer.*For you.*18:00/s, consults: false },
  wikiAnswer: { zh: /最多 600 元.*来源.*差旅制度/s, en: /600 yuan.*Sources.*Travel policy/s, consults: false },
  poorReading: {
    zh: /(识别结果：.*周五|ocr-node).*用 PaddleOCR 在本地识别/s,
    en: /(It reads:.*Friday|ocr-node).*Run PaddleOCR locally/s,
  },
};

describe.each(["zh", "en"] as const)("the examples, in %s", (language) => {
  let visit: Awaited<ReturnType<typeof open>>;
  beforeAll(async () => {
    visit = await open(language === "zh" ? "zh-CN" : "en-GB");
  });
  afterAll(() => visit.close());

  const play = (id: string) => {
    const { title, challenge, wiki, talk = [] } = EXAMPLES.find((example) => example.id === id)[language];
    const click = () => visit.page.locator(".examples").getByText(title, { exact: true }).click();
    return answerTo(
      visit.sandbox,
      visit.page,
      click,
      (challenge || wiki ? 2 : 1) + talk.filter(({ by }) => by === "you").length,
    );
  };

  it("answers /help as a first message in the page's language", async () => {
    const { text } = await answerTo(visit.sandbox, visit.page, () => type(visit.page, "/help"));
    expect(text).toMatch({ zh: /^怎么用/, en: /^How to use me/ }[language]);
  });

  // In Chinese the last ones are replays, after failures that rest an advisor and a validation that invites reuse.
  const ids = EXAMPLES.map(({ id }) => id).filter((id) => id !== "captcha" && id !== "caught");
  const order = { zh: [...ids, "unsure", "forbiddenPicture"], en: ids.filter((id) => EXPECTED[id].en).toReversed() };
  it.each(order[language])("plays %s", async (id) => {
    const { text, replies } = await play(id);
    expect(text).toMatch(EXPECTED[id][language]);
    expect(text).toMatch(/脚本模型|scripted model/);
    const { consults = true } = EXPECTED[id];
    if (consults && id !== "allFail") expect(text).toMatch(SIX_STEPS);
    if (consults) expect(text).toMatch({ zh: /豆包\s*【发送完成】/, en: /Doubao\s*Sent · 【发送完成】/ }[language]);
    else expect(text).not.toContain("【");
    if (EXPECTED[id].picture) {
      const { id: picture } = await visit.sandbox.feishu.until(() => replies().find(({ type }) => type === "image"));
      await visit.page.locator(`[id="${picture}"] img`).evaluate((image: HTMLImageElement) => image.decode());
    }
  });

  it("corrects a sure answer once the second opinion objects", async () => {
    const { card } = await play("caught");
    const corrected = card.filter({ hasText: "date +" });
    expect(await corrected.textContent()).toMatch(
      { zh: /^已更正.*每个周一/s, en: /^Corrected.*every Monday/s }[language],
    );
  });

  it("shows the reminder when its time has come", async () => {
    await play("reminder");
    await visit.page
      .locator(".card", { hasText: /⏰ (提醒|Reminder) s-/ })
      .first()
      .waitFor();
  });

  it("charts the sums of the spreadsheet's own rows", async () => {
    const sums = {};
    const { file } = EXAMPLES.find(({ id }) => id === "spreadsheet")[language];
    for (const [, region, amount] of file.text
      .split("\n")
      .slice(1)
      .map((row) => row.split(",")))
      sums[region] = (sums[region] ?? 0) + Number(amount);
    const { card } = await play("spreadsheet");
    const drawn = (await card.locator(".chart .value").allTextContents()).map((value) =>
      Number(value.replace(",", "")),
    );
    expect(drawn).toEqual(Object.values(sums).sort((a, b) => b - a));
  });

  it("opens the document from its link", async () => {
    const { card } = await play("document");
    const [opened] = await Promise.all([visit.page.context().waitForEvent("page"), card.locator("a").click()]);
    expect(await opened.locator("table").innerText()).toMatch(/Lin\s+(修好连接池|Fix the connection pool)/);
    await opened.close();
  });

  it("does not let the colleague forget the owner's note", async () => {
    const { page, sandbox } = visit;
    const [forget] = /\/forget [\w-]+/.exec((await play("standingFact")).text);
    await page.locator(".speaker select").selectOption("ou_lin");
    const reply = await answerTo(sandbox, page, () => type(page, forget), 1, "ou_lin");
    expect(reply.text).toMatch(/管理员|owner/);
    const listed = await answerTo(sandbox, page, () => type(page, "/memory"), 1, "ou_lin");
    expect(listed.text).toContain({ zh: "PostgreSQL 15 · 沙盒管理员", en: "PostgreSQL 15 · Sandbox owner" }[language]);
    await play("sure");
    expect(await page.locator(".speaker select").inputValue()).toBe("");
  });

  it("goes on to the next advisor when the captcha is skipped", async () => {
    const answer = play("captcha");
    await visit.page
      .locator(".card:has(form)")
      .getByRole("button", { name: /跳过|Skip/ })
      .click();
    expect((await answer).text).toMatch(/【切换AI】DeepSeek (网页版|web) → .*【Skill执行完成】/s);
  });

  it("resumes a question once its captcha is typed, also after a wrong code", async () => {
    const { page, sandbox } = visit;
    const earlier = await page.locator("article").count();
    const answer = play("captcha");
    const challenge = page.locator(`article:nth-of-type(n + ${earlier + 1}) .card:has(form)`);
    const form = challenge.locator("form");
    const first = await challenge.locator("img").getAttribute("src");
    expect(await challenge.textContent()).toContain({ zh: "DeepSeek 网页版", en: "DeepSeek web" }[language]);
    await form.getByRole("textbox").fill("WRONG");
    await form.getByRole("button").first().click();
    await challenge.locator(`img:not([src="${first}"])`).waitFor();
    await form.getByRole("textbox").fill(sandbox.demo.site.code());
    await page.keyboard.press("Enter");
    expect((await answer).text).toMatch(/^已复核 · DeepSeek 网页版|^Reviewed.{1,4}DeepSeek web/);
  });

  it("takes a typed question through the six steps, and accounts for it in /explain and the cockpit", async () => {
    const { page, sandbox } = visit;
    const question = { zh: "<b>怎么</b>养虾", en: "How are <b>shrimp</b> farmed?" }[language];
    const { text } = await answerTo(sandbox, page, () => type(page, question));
    expect(text).toMatch(SIX_STEPS);
    expect(text).toContain({ zh: "这不是对你问题的回答", en: "This is no answer to your question" }[language]);
    const explained = await answerTo(sandbox, page, () => type(page, "/explain"));
    expect(explained.text).toContain(question);
    expect(explained.text).toContain({ zh: "豆包", en: "Doubao" }[language]);
    const [cockpit] = await Promise.all([page.context().waitForEvent("page"), page.locator(".cockpit").click()]);
    await cockpit.getByText(question).first().waitFor();
    expect(await cockpit.locator(".tasks .chat").first().innerText()).toContain("Sandbox group");
    expect(cockpit.url()).not.toContain("token");
    await cockpit.locator("nav button").click();
    const link = new URL(await page.locator(".cockpit").getAttribute("href"), page.url());
    await cockpit.locator("[name=token]").fill(link.searchParams.get("token"));
    await cockpit.keyboard.press("Enter");
    await cockpit.getByText(question).first().waitFor();
  });

  it("brings the reply to an old card's button into view, also at a second press", async () => {
    const { page, sandbox } = visit;
    const button = (await play("unsure")).card.getByRole("button", { name: BUTTON_WORDING[language].explain });
    await answerTo(sandbox, page, () => type(page, "/help"));
    const card = await button.evaluate((pressed) => pressed.closest("article").id);
    for (const _ of ["first", "second"]) {
      await button.click();
      const { id } = await sandbox.feishu.untilReply(card);
      await page.waitForFunction((reply) => {
        const top = document.getElementById(reply)?.getBoundingClientRect().top;
        return top >= 0 && top < innerHeight / 2;
      }, id);
    }
  });

  it("has broken no rule, loaded nothing from outside and left the real data alone", async () => {
    const { sandbox, strays, home } = visit;
    expect([sandbox.feishu.refusals, strays, readdirSync(home)]).toEqual([[], [], ["sandbox"]]);
    expect(await sandbox.server.bot.reasoning.context.archive.audit()).toEqual([]);
  });
});

it("says what to install for the captcha when there is no browser", async () => {
  const { page, close } = await open("zh-CN", { XIAREN_BROWSER: "/nowhere/chromium" });
  onTestFinished(close);
  await page.getByText("遇到验证码").click();
  expect(await page.getByText("这个例子要用浏览器").textContent()).toContain("Chromium");
  expect(await page.locator("article").count()).toBe(0);
});

it("uses the operator's model when a key is set, and offers no staged example", async () => {
  const vendor = await new ScriptedModels({ script: () => "来自配置的模型" }).listen();
  const { sandbox, page, close } = await open("zh-CN", vendor.environment(["deepseek"]));
  onTestFinished(() => close().then(() => vendor.close()));
  expect((await answerTo(sandbox, page, () => type(page, "你好"))).text).toContain("来自配置的模型");
  expect(await page.locator("main:visible header").textContent()).toContain("真实模型");
  expect(await page.locator(".example").count()).toBe(10);
});

it("names the port when it is taken", async () => {
  const { sandbox, home, close } = await open("zh-CN");
  onTestFinished(close);
  const environment = { XIAREN_HOME: join(home, "other"), PORT: new URL(sandbox.url).port };
  expect((await startSandbox({ environment, print() {} })).error).toEqual([expect.stringContaining("set PORT")]);
});
