import { request } from "node:http";
import type { Browser, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, beforeEach, expect, it } from "vitest";
import { CHART_TYPES } from "../../src/chat/chart.ts";
import { chartElement } from "../../src/feishu/cards/chart.ts";
import { ALICE, LocalFeishu } from "../../src/sandbox/feishu/local-feishu.ts";
import { type Listener, listen } from "../../src/sandbox/listen.ts";
import { ChatLog } from "../../src/sandbox/playground/chat-log.ts";
import { createPlayground } from "../../src/sandbox/playground/playground.ts";
import { launchBrowser } from "../support/browser.ts";
import { button, card, feishuApi, markdown, PNG, plain } from "./feishu-api.ts";

// The page alone: the test stands where the bot would, receiving its events and sending it cards.

let browser: Browser;
let page: Page;
let feishu: LocalFeishu;
let server: Listener;
let log: ChatLog;
let events: { message?; action?; message_id?; sender?; operator? }[];

beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

beforeEach(async () => {
  events = [];
  feishu = new LocalFeishu({ rateLimits: false });
  const receive = async (_, init) => {
    events.push(JSON.parse(init.body).event);
    return Response.json({ toast: { type: "success", content: "<b>收到</b>" } });
  };
  feishu.deliverTo({ url: "http://bot.invalid", plain: true, fetch: receive });
  log = new ChatLog(feishu, ALICE);
  const welcome = {
    botName: "虾仁",
    notice: { zh: "", en: "" },
    scripted: true,
    examples: [],
    cockpit: "",
    you: ALICE,
  };
  server = await listen(createPlayground({ feishu, log, reader: {}, welcome, botUrl: "", play: () => false }).fetch);
  page = await browser.newPage({ locale: "zh-CN", viewport: { width: 375, height: 667 } });
  await page.goto(server.url);
});
afterEach(async () => {
  await page.close();
  await Promise.all([server.close(), feishu.close()]);
});

const shared = (json: object) => ({ ...json, config: { update_multi: true } });
const post = async (json: object, chat = log.chats.group) =>
  (await feishuApi(feishu).send("interactive", shared(json), { receive_id: chat })).data.message_id;

async function type(text: string) {
  await page.getByRole("textbox", { name: "提个问题" }).fill(text);
  await page.keyboard.press("Enter");
}

it("draws a card's header, tables and code within a phone's width", async () => {
  const text = `**a** <font color='grey'>b</font>\n\n| x | y |\n|---|---|\n| 1<br>2 | ${"w".repeat(200)} |\n\n\`\`\`\n  ${"c".repeat(200)}\n\`\`\``;
  await post({ ...card(markdown(text)), header: { title: plain("标题"), template: "green" } });
  expect(await page.locator(".card-header.green").textContent()).toBe("标题");
  expect(await page.locator(".card .grey").textContent()).toBe("b");
  expect(await page.locator("td").first().innerText()).toBe("1\n2");
  expect(await page.locator("pre").textContent()).toBe(`  ${"c".repeat(200)}`);
  expect(
    await page
      .locator(".timeline")
      .first()
      .evaluate((box) => box.scrollWidth),
  ).toBe(375);
});

it("draws charts with their values, and their labels as text", async () => {
  const chart = { title: "<b>量</b>", categories: ["<i>甲</i>", "乙"], series: [{ name: "件", values: [1500, 500] }] };
  await post(card(...CHART_TYPES.map((type) => chartElement({ ...chart, type }))));
  await page.locator(".chart").nth(2).waitFor();
  const [line, bar, pie] = await page.locator(".chart").all();
  for (const drawn of [line, bar]) expect(await drawn.locator(".value").allTextContents()).toEqual(["1,500", "500"]);
  const heights = await bar.locator("rect").evaluateAll((bars) => bars.map((one) => one.getBBox().height));
  expect(heights[0] / heights[1]).toBeCloseTo(3);
  expect(await pie.innerText()).toMatch(/<b>量<\/b>.*<i>甲<\/i> 1,500 \(75\.0%\)/s);
  expect(await page.locator(".chart :is(b, i)").count()).toBe(0);
  expect(
    await page
      .locator(".timeline")
      .first()
      .evaluate((box) => box.scrollWidth),
  ).toBe(375);
});

it("keeps a fold open, and what is typed in a form, while the card changes", async () => {
  const fold = (count: number) => ({
    tag: "collapsible_panel",
    header: { title: plain(`过程 ${count}`) },
    elements: [markdown(`第 ${count} 行`)],
  });
  const submit = { ...button("提交"), name: "send", form_action_type: "submit" };
  const form = {
    tag: "form",
    name: "form",
    elements: [{ tag: "input", name: "code", required: true, placeholder: plain("验证码") }, submit],
  };
  const id = await post(card(fold(1), form));
  await page.getByText("过程 1").click();
  await page.getByPlaceholder("验证码").fill("7Q");
  const content = JSON.stringify(shared(card(markdown("new"), fold(2), form)));
  await feishuApi(feishu).call("PATCH", `im/v1/messages/${id}`, { content });
  await page.getByText("第 2 行").waitFor();
  await page.keyboard.type("X2\n");
  await page.getByText("<b>收到</b>").waitFor();
  expect(events.map(({ action }) => action.form_value)).toEqual([{ code: "7QX2" }]);
});

it("shows markup as text, wherever it comes from", async () => {
  const markup = `<img src=x onerror="document.title='run'"><script>document.title='run'</script>`;
  await type(markup);
  await page.getByText(markup).waitFor();
  const body = [markdown(`${markup} [a](javascript:alert(1)) &#60;b&#62;`), button(markup)];
  await post({ ...card(...body), header: { title: plain(markup) } });
  expect(await page.locator(".card .markdown").textContent()).toBe(`${markup} a <b>`);
  expect(await page.locator("article :is(img, script, a, b)").count()).toBe(0);
});

it("sends lines, quotes, pictures, files and recalls as Feishu would", async () => {
  await type("one\n  two");
  await page.locator("article").hover();
  await page.getByRole("button", { name: "回复" }).click();
  const attach = (name: string, buffer: Buffer) =>
    page.locator("input[type=file]").first().setInputFiles({ name, buffer, mimeType: "application/octet-stream" });
  await attach("a.png", PNG);
  await type("look");
  await page.waitForFunction(() => document.querySelector("img")?.naturalWidth === 1);
  await attach("日志.txt", Buffer.from("text"));
  await type("read");
  await page.getByText("read").waitFor();
  await page.getByRole("button", { name: "撤回" }).first().click();
  await page.getByText("此消息已撤回").waitFor();

  const [text, picture, file, words] = events.map(({ message }) => message);
  expect(JSON.parse(text.content).text).toBe("@_user_1 one\n  two");
  expect(picture).toMatchObject({ message_type: "post", parent_id: text.message_id });
  expect(JSON.parse(file.content).file_name).toBe("日志.txt");
  expect(words.parent_id).toBe(file.message_id);
  expect(events[4].message_id).toBe(text.message_id);
});

const upload = (...files: [string, Buffer][]) =>
  page
    .locator("input[type=file]")
    .first()
    .setInputFiles(files.map(([name, buffer]) => ({ name, buffer, mimeType: "application/octet-stream" })));

it("sends several attachments in one message, less the one that was removed", async () => {
  await upload(["a.csv", Buffer.from("a")], ["b.csv", Buffer.from("b")]);
  await upload(["c.png", PNG]);
  await upload(["d.csv", Buffer.from("d")]);
  await page.locator(".chip", { hasText: "b.csv" }).getByRole("button").click();
  await type("比较");
  await page.locator("article img").waitFor();
  expect(await page.locator("article .file").allTextContents()).toEqual(["a.csv", "d.csv"]);
  await feishu.until(() => events.length > 0);
  const { files, content } = JSON.parse(events[0].message.content);
  expect(files.map(({ file_name }) => file_name)).toEqual(["a.csv", "d.csv"]);
  expect(content.flat().map(({ tag }) => tag)).toEqual(["at", "text", "img"]);
});

it("sends an Ogg file as a voice message of its length", async () => {
  const lastPage = Buffer.from("OggS".padEnd(27, "\0"));
  lastPage.writeBigInt64LE(96_000n, 6);
  await upload(["note.opus", lastPage]);
  await type("");
  await page.locator(".quote", { hasText: "[语音]" }).waitFor();
  expect(events[0].message.message_type).toBe("audio");
  expect(JSON.parse(events[0].message.content).duration).toBe(2000);
});

it("writes and clicks as the colleague in the group, and always as the owner in the direct chat", async () => {
  await page.getByLabel("身份").selectOption({ label: "Lin（普通成员）" });
  await type("我是同事");
  await page.locator(".from-colleague", { hasText: "Lin" }).waitFor();
  await post(card(button("同意")));
  await page.getByRole("button", { name: "同意" }).click();
  await page.getByText("<b>收到</b>").waitFor();
  await page.getByRole("button", { name: "私聊" }).click();
  await type("hi");
  await page.getByText("hi", { exact: true }).waitFor();
  const people = events.map(({ sender, operator }) => (operator ?? sender.sender_id).open_id);
  expect(people).toEqual(["ou_lin", "ou_lin", ALICE]);
});

it("does not let the colleague recall the owner's message", async () => {
  await type("我的话");
  await page.getByLabel("身份").selectOption("ou_lin");
  await page.locator("article").hover();
  await page.getByRole("button", { name: "撤回" }).click();
  await page.getByText("只能撤回自己的消息").waitFor();
  expect(events).toHaveLength(1);
});

it("keeps the direct chat apart, marks it unread, and has it all again after a reload", async () => {
  await page.getByRole("heading", { name: "沙盒群" }).waitFor();
  await post(card(markdown("只给主人")), log.chats.direct);
  await page.getByTitle("有新消息").last().waitFor();
  expect(await page.getByText("只给主人").isVisible()).toBe(false);
  await page.reload();
  await page.getByRole("button", { name: "私聊" }).click();
  await type("hi");
  await page.getByText("hi", { exact: true }).waitFor();
  expect(await page.getByText("只给主人").isVisible()).toBe(true);
  expect(events[0].message).toMatchObject({ chat_type: "p2p", content: '{"text":"hi"}' });
});

it("keeps a message that was refused, and says why", async () => {
  const long = "字".repeat(52_000);
  await type(long);
  await page.getByText("一条消息最多 150 KB").waitFor();
  expect(await page.getByRole("textbox").inputValue()).toBe(long);
});

it.each([
  ["its own page", {}, 200],
  ["another site", { origin: "https://example.com" }, 403],
  ["another port", { origin: "http://127.0.0.1:1" }, 403],
  ["a sandboxed frame", { origin: "null" }, 403],
  ["an embed", { "sec-fetch-site": "same-site" }, 403],
  ["a name that was pointed at this machine", { host: "example.com", origin: "http://example.com" }, 403],
])("answers a post from %s", async (_, extra, status) => {
  const headers = { "content-type": "application/x-www-form-urlencoded", origin: server.url, ...extra };
  const answered = await new Promise((resolve) => {
    request(`${server.url}/actions/say`, { method: "POST", headers }, (reply) =>
      resolve(reply.resume().statusCode),
    ).end("text=hi");
  });
  expect([answered, events.length]).toEqual([status, status === 200 ? 1 : 0]);
});
