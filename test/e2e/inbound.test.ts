import { expect, test } from "vitest";
import { HOUR, MINUTE } from "../../src/support/clock.ts";
import { cast, drafted, JUDGING } from "../support/scripts.ts";
import { VirtualWorld } from "../support/virtual-world.ts";

const world = (environment = {}) =>
  new VirtualWorld({ script: cast({ ...JUDGING, draft: drafted("是 60 秒。") }), environment });
const told = (w) => w.jobs("draft").at(-1).messages.at(-1).text;
const file = (name: string, text: string) => ({ name, bytes: Buffer.from(text) });
const card = (content: string) => ({
  schema: "2.0",
  header: { title: { tag: "plain_text", content: "巡检" } },
  body: { elements: [{ tag: "markdown", content }] },
});

function expectBothKnow(w, shown: string, pattern: RegExp) {
  expect(shown).toMatch(pattern);
  expect(told(w)).toMatch(pattern);
}

test.each(["sent", "wordless", "quoted"])("a post's files are read and its folder is named: %s", async (how) => {
  const w = world();
  const files = [file("a.ini", "timeout=60"), { name: "shots.png" }, file("b.ini", "retries=3")];
  const quote = how === "quoted" ? await w.say({ files, mentions: [] }) : undefined;
  const shown = await w.ask({
    text: how === "wordless" ? undefined : "超时多久",
    quote,
    files: quote ? undefined : files,
  });
  expect(told(w)).toMatch(/timeout=60.*retries=3/s);
  expectBothKnow(w, shown, /文件夹 shots.png\W+飞书不允许/);
  expect(w.feishu.refusals).toEqual([]);
});

test("a quoted message that cannot be read is not listed as read", async () => {
  const w = world();
  const quote = await w.say({ other: { type: "media", content: { file_key: "f" } } });
  const shown = await w.ask({ text: "他说了什么", quote });
  expectBothKnow(w, shown, /读不了视频/);
  expect(shown).not.toContain("引用的消息");
});

test("an edited message is quoted without its tags, and typed tags stay", async () => {
  const w = world();
  await w.say({ text: "对吗", quote: await w.say({ text: "甲\n乙", edited: true, mentions: [] }) });
  expect(told(w)).toContain("引用的消息\n甲\n乙\n");
  await w.say({ text: "<p>甲</p>", direct: true });
  expect(told(w)).toContain("<p>甲</p>");
});

test("a forwarded card is fetched whole, as material", async () => {
  const w = world();
  const shown = await w.ask({ card: card("/help 队列积压"), direct: true });
  expect(told(w)).toContain("<given-material>\n卡片\n巡检\n/help 队列积压\n");
  expect(shown).not.toContain("⚠️");
});

test("a card that cannot be fetched is read as a preview, and says so", async () => {
  const w = world();
  w.feishu.switches.withheldScopes = ["im:message:readonly", "im:message"];
  const shown = await w.ask({ card: card("队列积压"), direct: true });
  expectBothKnow(w, shown, /卡片（只读了预览）.*im:message:readonly/s);
  expect(told(w)).toContain("巡检");
  expect(told(w)).not.toContain("请升级");
});

test("a secret on a forwarded card is never stored", async () => {
  const w = world();
  await w.say({ card: { title: "sk-0123456789abcdef0123456789abcdef", elements: [] }, direct: true });
  expect(w.dump()).not.toContain("sk-0123");
});

test("a forward names what it holds that cannot be read, or that it came empty", async () => {
  const w = world();
  const video = { other: { type: "media", content: { file_name: "a.mp4" } } };
  expectBothKnow(w, await w.ask({ forward: [{ card: card("积压") }, video], direct: true }), /读不了视频/);
  expect(told(w)).toContain("1. 巡检\n积压\n2. [视频 a.mp4]");
  expectBothKnow(w, await w.ask({ forward: [], direct: true }), /没有提供合并转发里的消息/);
});

test("a late question says so, with or without attachments; a prompt one does not", async () => {
  const w = world();
  expect(await w.ask({ text: "能发布吗", lateMs: 6 * MINUTE })).not.toContain("迟到");
  expectBothKnow(w, await w.ask({ text: "能回滚吗", lateMs: 7 * HOUR }), /晚了约 7 小时/);
  const shown = await w.ask({ text: "Is this safe to ship?", files: [file("a.ini", "x=1")], lateMs: 65 * MINUTE });
  expectBothKnow(w, shown, /65 minutes late/);
  expect(told(w)).toContain("x=1");
});

test("a sender without an open_id is answered, and passes no allow-list", async () => {
  const w = world();
  expect(await w.ask({ text: "超时多久", withoutOpenId: true })).toContain("60 秒");
  expect(w.feishu.refusals).toEqual([]);
  expect(await world({ XIAREN_ALLOW_USERS: "ou_alice" }).ask({ text: "超时多久", withoutOpenId: true })).toBe("");
});

test("what is attached to a command is read, or said not to be", async () => {
  const w = world();
  const files = [file("a.ini", "timeout=60")];
  expect(await w.ask({ text: "/help", files })).toMatch(/附件没有读.*\/ask/s);
  await w.say({ text: "/new", files });
  expect(told(w)).toContain("timeout=60");
});
