import { expect, test } from "vitest";
import { ALICE, BOB, GROUP } from "../../src/sandbox/feishu/local-feishu.ts";
import { ok } from "../../src/support/result.ts";
import {
  advice,
  cast,
  drafted,
  inputOf,
  JUDGING,
  json,
  PIXEL,
  unsure,
  using,
  withoutClock,
} from "../support/scripts.ts";
import { VirtualWorld } from "../support/virtual-world.ts";

const HANG = { end: "hang" } as const;
const DOWN = { error: { status: 500 } };
const world = (parts = {}, options = {}) =>
  new VirtualWorld({ script: cast({ ...JUDGING, draft: drafted("是 60 秒。"), ...parts }), ...options });
const lastContext = (w) =>
  w
    .jobs("draft")
    .at(-1)
    .messages.slice(1)
    .map(({ text }) => withoutClock(text));
const toAdvisors = (w) => JSON.stringify(w.models.calls.filter(({ who }) => who !== "assistant"));
const disputing = (call) => {
  const { advice, settled } = inputOf(call);
  const positions = [
    { source: "primary", position: "甲" },
    { source: advice[0].source, position: "乙" },
  ];
  return settled ? JUDGING.conclude : json({ disagreement: { positions, question: "是哪个？" } });
};

test.each([
  ["a challenge", ["不对", "还是不对"]],
  ["a later question whose draft repeats it", ["/ask 端口应该开哪一个"]],
])("a name mentioned earlier reaches no advisor through %s", async (_, later) => {
  const w = world({ draft: drafted("让王小明重启。") });
  w.feishu.tenant.people.set(BOB, "王小明");
  await w.say({ text: "的机器连不上", mentions: ["ou_bot", BOB] });
  for (const text of later) await w.say(text);
  expect(toAdvisors(w)).toContain("某位同事");
  expect(toAdvisors(w)).not.toContain("王小明");
});

test("nor does one mentioned in the reason for /unsolved", async () => {
  const w = world();
  await w.say("超时是多久");
  await w.bot.receive({
    type: "message",
    id: "om_remark",
    chat: GROUP,
    direct: false,
    sender: ALICE,
    text: "@_user_1 /unsolved @_user_2 试过了不行",
    mentions: [
      { key: "@_user_1", id: "ou_bot", name: "虾仁" },
      { key: "@_user_2", id: BOB, name: "王小明" },
    ],
    attachments: [],
  });
  await w.pass(5);
  expect(toAdvisors(w)).toContain("某位同事 试过了不行");
});

test("a challenge of a challenge keeps what the first one added", async () => {
  const w = world();
  for (const text of ["超时是多久", "不对，我用的是 nginx", "还是不对"]) await w.say(text);
  expect(w.models.callsTo("qwen")[0].prompt).toMatch(/超时是多久[\s\S]*nginx[\s\S]*还是不对/);
});

test("a question at the end of a long paste reaches the conclusion, and the advisor after a challenge", async () => {
  const w = world({ draft: unsure() });
  await w.say(`${"日志的一行\n".repeat(8000)}这是内存泄漏吗`);
  expect(inputOf(w.jobs("conclude")[0]).request).toContain("这是内存泄漏吗");
  await w.say("不对");
  expect(lastContext(w)[0]).toContain("这是内存泄漏吗");
  expect(w.models.callsTo("qwen")[0].prompt).toContain("这是内存泄漏吗");
});

test("a thread under a card keeps that card as context, until /new", async () => {
  const w = world();
  const thread = w.card(await w.say("超时是多久")).id;
  for (const text of ["展开讲讲", "举个例子"]) await w.say({ text, thread });
  expect(lastContext(w)).toEqual(["超时是多久", "是 60 秒。", "展开讲讲", "是 60 秒。", "举个例子"]);
  for (const text of ["/new", "新的话题", "接着讲"]) await w.say({ text, thread });
  expect(lastContext(w)).toEqual(["新的话题", "是 60 秒。", "接着讲"]);
});

test.each([
  ["stop", { doubao: HANG }, "/stop", "cancelled"],
  ["give evidence for", { conclude: disputing, weigh: json({ favours: "primary" }) }, "结果是甲", "done"],
])("in a topic the asker can %s their task after someone else has asked", async (_, parts, text, status) => {
  const w = world({ draft: (_, nth) => (nth === 1 ? unsure() : drafted("好。")), ...parts });
  w.feishu.addChat("oc_topics", "topic");
  const thread = await w.say({ text: "选哪个库", chat: "oc_topics" });
  await w.say({ text: "顺便查一下今天星期几", from: BOB, thread });
  await w.say({ text, thread });
  expect(w.task(thread).status).toBe(status);
});

test("after an answer that failed, trying again is about that question and its picture", async () => {
  const w = world({ draft: (_, nth) => (nth === 2 ? DOWN : drafted("好。")) }, { speakers: ["assistant"] });
  await w.say("无关的旧问题");
  const failed = await w.say({ text: "这张图是什么", images: [PIXEL] }, 30);
  expect([w.task(failed).status, w.bodies(failed, "conclusion")]).toEqual(["failed", []]);
  expect(w.shown(failed)).toContain("/advisors");
  expect(await w.ask("/status")).not.toMatch(/已有结论|这个结论|¥/);
  const again = await w.say({ text: "/ask", quote: w.card(failed).id });
  expect(w.task(again).state.earlierReadings).toMatchObject([{ attachment: { kind: "image" } }]);
  expect(lastContext(w).at(-3)).toContain("这张图是什么");
});

test("/ask with only an advisor's name takes the last answer to that advisor", async () => {
  const w = world();
  await w.say("超时是多久");
  await w.say("/ask Kimi");
  expect(w.models.callsTo("kimi")[0].prompt).toMatch(/用户想实现：超时是多久[\s\S]*是 60 秒.*我之前的回答/);
});

test("a bare /ask while the question is being consulted on pays for nothing twice", async () => {
  const w = world({ draft: unsure(), doubao: HANG });
  await w.say("超时是多久");
  expect(await w.ask("/ask")).toContain("正在请教");
  expect(w.asked()).toBe("doubao");
});

test("stopping keeps the advisor's plan that the card was showing", async () => {
  const w = world({ draft: unsure(), doubao: (_, nth) => (nth === 1 ? advice("doubao") : HANG) });
  const id = await w.say("超时是多久");
  await w.say("/stop");
  expect(w.shown(id)).toMatch(/^已停止\n豆包 的暂定方案.*\ndoubao 的方案[\s\S]*最初的草稿/);
});

test("a long task that waits for evidence, or fails, tells the asker so and announces no result", async () => {
  const slow = (_, nth) => ({ text: [advice("doubao")], paceMs: nth === 1 ? 70_000 : 0 });
  const waiting = world({ draft: unsure(), doubao: slow, conclude: disputing });
  expect(await waiting.ask("选哪个库", 90)).toMatch(/<\/at> 需要你提供证据/);
  const failing = world({ draft: DOWN, doubao: HANG }, { speakers: ["assistant", "doubao"] });
  expect(await failing.ask("选哪个库", 200)).toMatch(/<\/at> 这次没能回答/);
});

test("a conclusion is not reused for another quoted message or another long paste", async () => {
  const w = world({ draft: "抱歉，我无法完成这个任务。" });
  const quoting = async (text) => ({ text: "这个怎么解决", quote: await w.say({ text, from: BOB, mentions: [] }) });
  const pasting = (text) => `${"同样的开头".repeat(30)}${text}`;
  for (const saying of [quoting, pasting]) {
    await w.click(await w.say(await saying("磁盘满了")), "已解决");
    await w.say("/new");
    expect(await w.ask(await saying("证书过期"))).not.toContain("沿用");
    await w.say("/new");
  }
});

test("a reused plan that was carried out is carried out again", async () => {
  let sent = 0;
  const send = { name: "send", effect: "delivers", description: "", parameters: {}, run: async () => ok(`${++sent}`) };
  const parts = {
    draft: unsure("做不到。", { subject: "发周报" }),
    conclude: json({ answer: "用 send 发。", execute: true }),
    execute: using("send", {}, () => json({ outcome: "worked", report: "已发出。" })),
  };
  const w = world(parts, { tools: [send] });
  await w.say("把周报发给我");
  expect(await w.ask({ text: "把周报发给我", from: BOB })).toMatch(/^沿用[\s\S]*已发出/);
  expect([sent, w.asked()]).toEqual([2, "doubao doubao doubao"]);
});
