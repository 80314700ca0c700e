import { expect, test } from "vitest";
import { ALICE, BOB, GROUP } from "../../src/sandbox/feishu/local-feishu.ts";
import { cast, drafted, withoutClock } from "../support/scripts.ts";
import { VirtualWorld } from "../support/virtual-world.ts";

const numbered = (options = {}) =>
  new VirtualWorld({ script: cast({ draft: (_, nth) => drafted(`回答${nth}。`) }), ...options });
const lastContext = (world) =>
  world
    .jobs("draft")
    .at(-1)
    .messages.slice(1)
    .map(({ text }) => withoutClock(text));

test("a sure answer is just its text and a button, asks nobody, and is recorded", async () => {
  const world = numbered();
  const id = await world.say("一加一等于几");
  expect(world.card(id)).toMatchObject({ text: "回答1。", buttons: ["问问其他AI"], streaming: false });
  expect(world.asked()).toBe("");
  expect(world.kinds(id)).toBe("assessment plan conclusion");
  expect(world.bodies(id, "assessment")[0]).toMatchObject({
    materiality: "low",
    confidence: "high",
    confidence_score: 0.9,
  });
  expect(world.jobs("draft")[0].prompt).toContain("2026-12-01");
});

test("a two-second draft streams, in at most six calls, and no part of the trailer shows", async () => {
  const text = ["价格", "是 10", "0", "0 元", "\n<self", '-check>{"confi', 'dence":0.9}', "</self-check>"];
  const world = new VirtualWorld({ script: cast({ draft: { text, paceMs: 250 } }) });
  await world.pass(1);
  const before = world.feishu.calls.length;
  const id = await world.say("多少钱", 1.3);
  expect(world.card(id)).toMatchObject({ streaming: true, text: expect.stringContaining("价格是 10") });
  await world.pass(5);
  expect(world.card(id).text).toBe("价格是 1000 元");
  expect(world.feishu.calls.length - before).toBeLessThanOrEqual(6);
  expect(JSON.stringify(world.feishu.calls)).not.toMatch(/self|confi"/);
});

test("a message is answered once, across duplicates and a restart", async () => {
  const world = numbered();
  const { id, again } = world.feishu.say("你好");
  await again();
  await world.pass(5);
  await world.crash();
  await again();
  await world.pass(5);
  expect(world.feishu.repliesTo(id)).toHaveLength(1);
  expect(world.jobs("draft")).toHaveLength(1);
});

test("what is not said to the bot is neither answered nor stored", async () => {
  const world = numbered();
  await world.pass(1);
  for (const saying of [{ mentions: [] }, { mentions: ["all"] }, { mentions: [BOB] }, { fromBot: true }]) {
    expect(await world.ask({ text: "闲聊的内容", ...saying })).toBe("");
  }
  expect(world.dump()).not.toContain("闲聊");
  expect(await world.ask({ text: "私聊", direct: true })).toBe("回答1。");
});

test("quoting the bot needs no mention, and brings that answer along for anyone", async () => {
  const world = numbered();
  const first = await world.say("第一问");
  expect(await world.ask({ text: "展开讲讲", from: BOB, mentions: [], quote: world.card(first).id })).toBe(
    "回答2。\n已读取：引用的回答",
  );
  expect(lastContext(world)).toEqual(["第一问", "回答1。", "展开讲讲"]);
});

test("in a thread under the bot's card, a message to someone else is not for the bot", async () => {
  const world = numbered();
  const thread = world.card(await world.say("第一问")).id;
  expect(await world.ask({ text: "你看看", mentions: [BOB], thread })).toBe("");
  expect(await world.ask({ text: "展开讲讲", mentions: [], thread })).toBe("回答2。");
  expect(lastContext(world)).toEqual(["第一问", "回答1。", "展开讲讲"]);
});

test("context is the sender's own exchanges, until /new or a day later", async () => {
  const world = numbered();
  await world.say("甲的问题");
  await world.say({ text: "乙的问题", from: BOB });
  await world.say("甲接着问");
  expect(lastContext(world)).toEqual([
    "甲的问题",
    "回答1。",
    expect.stringMatching(/someone else.*\n.*乙的问题.*甲接着问$/s),
  ]);
  await world.say("/new");
  await world.say("新的话题", 86_401);
  expect(lastContext(world)).toEqual(["新的话题"]);
  await world.say("第二天");
  expect(lastContext(world)).toEqual(["第二天"]);
});

test("a question after /new is answered, without the earlier context", async () => {
  const world = numbered();
  await world.say("旧的话题");
  expect(await world.ask("/new 新的话题")).toBe("回答2。");
  expect(lastContext(world)).toEqual(["新的话题"]);
});

test("in a topic group the reply stays in the topic, and only the topic is its history", async () => {
  const world = numbered();
  world.feishu.addChat("oc_topics", "topic");
  const root = await world.say({ text: "话题一", chat: "oc_topics" });
  await world.say({ text: "话题二", chat: "oc_topics" });
  const next = await world.say({ text: "补充一句", from: BOB, thread: root });
  const withOtherTopic = expect.stringMatching(/someone else in this chat[\s\S]*话题二[\s\S]*\n补充一句$/);
  expect(lastContext(world)).toEqual(["话题一", "回答1。", withOtherTopic]);
  expect(world.card(next).threadId).toBe(world.feishu.read(root).threadId);
});

test("drafts in one conversation go in order, and nobody else waits for them", async () => {
  const world = new VirtualWorld({
    script: cast({ draft: (_, nth) => ({ text: drafted(`回答${nth}。`), delayMs: nth === 1 ? 20_000 : 0 }) }),
  });
  await world.say("慢的", 1);
  const second = await world.say("随后的", 1);
  expect(await world.ask({ text: "别人的", from: BOB })).toBe("回答2。");
  expect(await world.ask("/help")).toContain("/explain");
  expect(world.card(second).streaming).toBe(true);
  await world.pass(20);
  expect(lastContext(world)).toEqual(["慢的", "回答1。", "随后的"]);
});

test("rich text keeps its code block and indentation", async () => {
  const world = numbered();
  await world.say({
    post: [[{ tag: "text", text: "哪里错了" }], [{ tag: "code_block", language: "PYTHON", text: "if x:\n    y  = 1" }]],
  });
  expect(lastContext(world)[0]).toMatch(/哪里错了\s+```\w*\nif x:\n {4}y {2}= 1\n```/);
});

test("a sticker gets a polite sentence, a bare mention the help, and a new group a greeting", async () => {
  const world = numbered();
  expect(await world.ask({ direct: true, other: { type: "sticker", content: { file_key: "k" } } })).toContain(
    "这种消息我还看不懂",
  );
  expect(await world.ask("")).toContain("/ask");
  await world.feishu.addBot("oc_new").acked;
  await world.pass(2);
  expect(world.feishu.messagesIn("oc_new").map(({ text }) => text)).toEqual([expect.stringContaining("我是虾仁")]);
  expect(world.jobs("draft")).toEqual([]);
});

test("commands work in Chinese, in any case or width and before the mention; a path is a question", async () => {
  const world = numbered();
  for (const text of ["/帮助", "／HELP"]) expect(await world.ask(text)).toContain("怎么用");
  expect(await world.ask("/etc/hosts 是什么")).toBe("回答1。");
});

test("allow-lists keep other chats and people out, but not an owner's direct chat", async () => {
  const environment = { XIAREN_ALLOW_CHATS: GROUP, XIAREN_ALLOW_USERS: ALICE, XIAREN_OWNERS: "ou_owner" };
  const world = numbered({ environment });
  world.feishu.addChat("oc_other");
  for (const saying of [{ chat: "oc_other" }, { from: BOB }, { from: BOB, direct: true }])
    expect(await world.ask({ text: "问", ...saying })).toBe("");
  expect(await world.ask("问")).toBe("回答1。");
  expect(await world.ask({ text: "问", from: "ou_owner", direct: true })).toBe("回答2。");
});

test("a failing model gives a sentence that says why, and the next message is answered", async () => {
  const draft = (_, nth) => (nth === 1 ? { error: { status: 401 } } : drafted("好了。"));
  const world = new VirtualWorld({ script: cast({ draft }), speakers: ["assistant"] });
  const id = await world.say("第一问");
  expect(world.card(id)).toMatchObject({ streaming: false, text: expect.stringContaining("密钥") });
  expect(world.task(id).status).toBe("failed");
  expect(await world.ask("第二问")).toBe("好了。");
});

test("with no model at all the asker is told what to set up", async () => {
  expect(await numbered({ speakers: [] }).ask("你好")).toContain("xiaren setup");
});

test("an English question gets an English card", async () => {
  const world = numbered();
  expect(world.card(await world.say("What is one plus one?")).buttons).toEqual(["Ask other AIs"]);
  expect(await world.ask("/help")).toContain("How to use me");
});

test("an outage delays the answer and loses nothing, even before the bot knows its own id", async () => {
  const world = numbered();
  world.feishu.switches.outage = true;
  const id = await world.say("在吗", 120);
  expect(world.shown(id)).toBe("");
  world.feishu.switches.outage = false;
  await world.pass(120);
  expect(world.shown(id)).toBe("回答1。");
});
