// The body, nesting and attachment limits are tested beside the webhook, the API and the platform.
import { expect, test } from "vitest";
import { Admission } from "../../src/assistant/engine/admission.ts";
import { BOB } from "../../src/sandbox/feishu/local-feishu.ts";
import { advice, cast, drafted, JUDGING, unsure, withoutClock } from "../support/scripts.ts";
import { VirtualWorld } from "../support/virtual-world.ts";

const MIB = 1024 * 1024;
const world = (parts = {}, options = {}) =>
  new VirtualWorld({ script: cast({ draft: unsure(), ...parts }), ...options });
const trickle = (seconds: number) => ({
  text: ["1. 第一步\n2. 第二步", ...Array(seconds / 10 - 1).fill("。")],
  paceMs: 10_000,
});

test("a message of 150 KB reaches the model whole", async () => {
  const w = world({ draft: drafted("收到。") });
  const text = `${"长".repeat(49_000)}结尾`;
  expect(await w.ask(text)).toBe("收到。");
  expect(withoutClock(w.jobs("draft")[0].prompt)).toBe(text);
});

// A megabyte of answer costs more than one person's share of the default budget.
const RICH = { environment: { XIAREN_DAILY_BUDGET: "1000" } };

test("an advisor's answer of 1 MB is shown whole, over as many messages as it takes", async () => {
  const lines = Array.from({ length: 10_000 }, (_, n) => `${n + 1}. step${n}x ${"y".repeat(88)}`).join("\n");
  const answer = lines.padEnd(MIB, "z");
  const w = world({ doubao: (_, nth) => (nth === 1 ? { text: answer.match(/[\s\S]{1,65536}/g) } : "可行。") }, RICH);
  const text = await w.ask("怎么做", 60);
  expect(text.match(/step\d+x/g).length).toBeGreaterThanOrEqual(10_000);
  expect(text).toMatch(/step9999x/);
  expect(text).toContain("【Skill执行完成】");
  expect(w.feishu.refusals).toEqual([]);
});

test("one byte more is refused by name, and the next advisor is asked", async () => {
  const numbers = Array.from({ length: MIB / 8 }, (_, n) => String(n).padEnd(8)).join("");
  const w = world({ doubao: { text: [numbers, "x"] } }, RICH);
  expect(await w.ask("怎么做")).toMatch(/【切换AI】豆包 → 千问，原因：内容超过了大小上限/);
});

test("twenty messages a minute are answered; then there is one notice", async () => {
  const w = world({ draft: drafted("好。") });
  const ids = [];
  for (let n = 0; n < 23; n++) ids.push(await w.say(`问题${n}`, 1));
  expect(ids.map((id) => w.shown(id).slice(0, 6))).toEqual([...Array(20).fill("好。"), "你发得太快了", "", ""]);
  expect(w.shown(ids[20])).toContain("20");
  expect(await w.ask("/stop")).toBe("");
  expect(await w.ask({ text: "别人的", from: BOB }, 35)).toBe("好。");
  expect(await w.ask("一分钟后")).toBe("好。");
});

test("a chat runs 3 consultations and queues 20 visibly; the next is turned away at once; waiting starts no clock", async () => {
  const w = world({ doubao: (call) => (call.messages.length === 1 ? trickle(240) : advice("doubao")) });
  const ids = [];
  for (let n = 0; n < 24; n++) ids.push(await w.say({ text: `问题${n}`, from: `ou_user${n}` }, 2));
  const titles = ids.map((id) => w.card(id).card.header.title.content.slice(0, 3));
  expect(titles).toEqual([...Array(3).fill("正在请"), ...Array(20).fill("排队中"), "未经复"]);
  expect(w.shown(ids[23])).toMatch(/也许和链接[\s\S]*3 个问题在请教、20 个在排队/);
  await w.pass(8 * 245);
  expect(ids.slice(0, 23).map((id) => w.bodies(id, "consultation").map(({ status }) => status))).toEqual(
    Array(23).fill(["completed"]),
  );
});

test("2,000 consultations are admitted in all, and the next only when one has ended", async () => {
  const admission = new Admission({ live: { queued: new Set() }, outbox: {}, consultations: { ofTask: () => [] } });
  const enter = (n) =>
    admission.enter(
      { id: `t${n}`, chat: `oc_${n}`, language: "en", state: { phase: "plan" } },
      new AbortController().signal,
    );
  const places = await Promise.all(Array.from({ length: 2001 }, (_, n) => enter(n)));
  expect(places.findIndex(({ turnedAway }) => turnedAway)).toBe(2000);
  expect(places[2000].turnedAway).toContain("2000");
  places[0].release();
  expect((await enter(2001)).turnedAway).toBeUndefined();
});

test("an advisor takes as many at once as the catalogue says, and the wait does not count against it", async () => {
  const w = world(
    { kimi: (call) => (call.messages.length === 1 ? trickle(580) : advice("kimi")) },
    { speakers: ["assistant", "kimi"] },
  );
  const ids = [];
  for (const from of ["ou_a", "ou_b", "ou_c"]) ids.push(await w.say({ text: "怎么做", from }));
  expect([w.asked(), w.card(ids[2]).text]).toEqual(["kimi", expect.stringContaining("正在等 Kimi")]);
  await w.pass(1800);
  expect(ids.map((id) => w.bodies(id, "consultation")[0].status)).toEqual(["completed", "completed", "completed"]);
  expect(w.feishu.refusals.filter(({ code }) => ![200850, 300309].includes(code))).toEqual([]);
});

test("a draft gets 3 minutes, then counts as failed and keeps what it had", async () => {
  const w = world({ draft: { text: "写了一半", end: "hang" } });
  const id = await w.say("怎么做", 179);
  expect(w.asked()).toBe("");
  await w.pass(5);
  expect(w.shown(id)).toMatch(/doubao 的方案[\s\S]*时限[\s\S]*写了一半/);
});

test("an exchange gets 10 minutes and a task 20, then it ends with the best answer in hand", async () => {
  const w = world({ doubao: trickle(900), qwen: (_, nth) => (nth === 1 ? trickle(300) : trickle(900)) });
  const id = await w.say("怎么做", 599);
  expect(w.asked()).toBe("doubao");
  await w.pass(600);
  expect(w.shown(id)).toContain("【切换AI】豆包 → 千问，原因：10 分钟");
  expect(w.card(id).streaming).toBe(true);
  await w.pass(3);
  expect(w.card(id)).toMatchObject({
    streaming: false,
    text: expect.stringMatching(/第一步[\s\S]*20 分钟[\s\S]*【Skill执行异常】/),
  });
  expect(w.asked()).toBe("doubao qwen qwen");
});

const spend = (w, yuan, user) =>
  w.bot.services.shared.addSpend({
    provider: "p",
    model: "m",
    inputTokens: 1,
    outputTokens: 1,
    yuan,
    chat: "oc_x",
    user,
    task: "t",
    purpose: "draft",
  });

test.each([
  ["the team's", 50, "ou_others", "今天的预算（50 元）"],
  ["a person's fifth of the", 10, "ou_alice", "个人额度（10 元）"],
])("%s budget stops consulting first, then answers, and renews next day", async (_, budget, user, name) => {
  const w = world({ ...JUDGING, doubao: { text: advice("doubao"), usage: { input: 0, output: 0 } } });
  await spend(w, budget * 0.8 - 0.5, user);
  expect(await w.ask("第一问")).toContain("【Skill执行完成】");
  await spend(w, 0.5, user);
  expect(await w.ask("第二问")).toMatch(new RegExp(`复查后的答案[^]*${name}快用完了`));
  await spend(w, budget * 0.2, user);
  const calls = w.models.calls.length;
  expect(await w.ask("第三问", 86_400)).toContain(`${name}已经用完`);
  expect(w.models.calls).toHaveLength(calls);
  expect(await w.ask("第四问")).toContain("【Skill执行完成】");
});

test("every call's reported tokens are stored and priced", async () => {
  const usage = { input: 1000, output: 100 };
  const w = world({
    draft: { text: unsure(), usage },
    grade: { text: JUDGING.grade, usage },
    conclude: { text: JUDGING.conclude, usage },
    doubao: { text: advice("doubao"), usage },
  });
  const id = await w.say("怎么做");
  expect(w.bodies(id, "consultation")[0].usage).toEqual({ input_tokens: 3000, output_tokens: 300 });
  // Three calls to the strong model at ¥6 and ¥30 a million; the scripted assistant has no price.
  expect(w.task(id)).toMatchObject({ tokens: 8 * 1100, yuan: expect.closeTo(0.027, 6) });
  expect(await w.ask("/usage")).toContain("0.027");
});
