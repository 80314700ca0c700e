import { afterEach, expect, test } from "vitest";
import { createShared } from "../../src/store/shared.ts";
import { advice, cast, drafted, JUDGING, OGG, PIXEL, unsure, using } from "../support/scripts.ts";
import { VirtualWorld } from "../support/virtual-world.ts";

let w: VirtualWorld;
afterEach(() => w.stop());

/** A person's share is a fifth of `budget`. The assistant's answers cost ¥10 a million tokens, so a call reserves ¥0.08. */
function world(parts: Parameters<typeof cast>[0], budget: number, assistantPrice = "0/10") {
  const environment = {
    XIAREN_DAILY_BUDGET: String(budget),
    XIAREN_ASSISTANT_MODEL: "priced",
    XIAREN_PRICES: `priced=${assistantPrice}`,
  };
  w = new VirtualWorld({ script: cast({ ...JUDGING, ...parts }), environment });
}

async function burst(count: number, from = (_n: number) => "ou_keen") {
  const ids = [];
  for (let n = 0; n < count; n++) ids.push(await w.say({ text: `问题${n}`, chat: `oc_${n}`, from: from(n) }, 0));
  return ids;
}

const spent = () => w.bot.services.shared.spentToday("ou_keen");
const usageOf = (id: string) => w.bot.services.shared.usageOfTask(w.task(id).id);
const slowly = (output: number, text = drafted("好。")) => ({ text, delayMs: 5000, usage: { input: 1, output } });

test("a stopped stream is counted, and /usage calls it an estimate", async () => {
  world({ draft: { text: "字".repeat(3000), end: "hang" } }, 50);
  const id = await w.say("写一篇长文", 2);
  await w.say("/stop");
  expect(await usageOf(id)).toMatchObject({ calls: 1, estimatedCalls: 1, outputTokens: 3000, yuan: 0.03 });
  expect(await w.ask("/usage")).toContain("其中 1 次调用被中止、中断或没有报告用量，按估算计入");
});

test("an advisor's broken stream counts in the budget, and not in its record", async () => {
  world({ draft: unsure(), doubao: { text: "先这样", end: "reset", paceMs: 100 } }, 50);
  const id = await w.say("怎么做", 60);
  expect(w.bodies(id, "consultation")[0].usage).toBeUndefined();
  expect((await usageOf(id)).estimatedCalls).toBe(w.models.callsTo("doubao").length);
});

test("a refused request costs nothing", async () => {
  world({ draft: unsure(), doubao: { error: { status: 503 } } }, 50);
  expect((await usageOf(await w.say("怎么做", 60))).estimatedCalls).toBe(0);
});

test("one person's burst ends within one call of their share, and others are answered meanwhile", async () => {
  world({ draft: slowly(8000) }, 1);
  const ids = await burst(20);
  await w.pass(4.5);
  expect(w.shown(ids[19])).toContain("预留给别的问题");
  expect(await w.ask({ text: "别人的", from: "ou_other" }, 10)).toContain("好。");
  await w.pass(60);
  expect((await spent()).user).toBeCloseTo(0.24);
  expect(w.shown(ids[19])).toContain("你今天的个人额度（0.2 元）已经用完");
  expect(w.asked()).toBe("");
});

test("the team's burst ends within one call of the day's budget", async () => {
  world({ draft: slowly(8000) }, 1);
  await burst(30, (n) => `ou_${n}`);
  await w.pass(60);
  expect((await spent()).total).toBeCloseTo(1.04);
});

test("a question that only reservations hold back waits, and is answered", async () => {
  world({ draft: slowly(100) }, 1);
  const ids = await burst(12);
  expect(w.jobs("draft")).toHaveLength(3);
  await w.pass(60);
  for (const id of ids) expect(w.shown(id)).toContain("好。");
});

test("after waiting in vain it says that the budget is reserved, not spent", async () => {
  world({ draft: drafted("好。") }, 1);
  const claim = { yuan: 1, purpose: "answering", dailyBudgetYuan: 1 } as const;
  await w.bot.services.shared.reserve("other", claim);
  const id = await w.say("你好", 0);
  for (let n = 0; n < 8; n++) {
    await w.bot.services.shared.renewReservation("other", claim);
    await w.pass(40);
  }
  expect(w.shown(id)).toContain("还没用完，但余下的已预留");
  expect(w.task(id).status).not.toBe("running");
  expect(w.models.calls).toEqual([]);
});

test("a burst of consultations stops near the share, and counts against no advisor", async () => {
  world({ draft: unsure(), doubao: { ...slowly(8000, advice("doubao")) } }, 2, "0/0");
  await burst(15);
  await w.pass(200);
  const { shared } = w.bot.services;
  const perExchange = (await shared.usage("operator", 1)).find(({ yuan }) => yuan > 0);
  expect((await spent()).user).toBeLessThan(0.4 + perExchange.yuan / perExchange.calls);
  expect((await shared.health()).filter(({ failuresInARow }) => failuresInARow > 0)).toEqual([]);
  expect(w.errors).toEqual([]);
});

test("a burst of pictures stops near the share", async () => {
  world(
    { draft: using("generate_image", { prompt: "虾" }, () => drafted("好。")), image: { delayMs: 5000 } },
    1,
    "0/0",
  );
  await burst(10);
  await w.pass(60);
  expect(w.models.calls.filter(({ kind }) => kind === "image")).toHaveLength(2);
});

const spend = (yuan: number) =>
  w.bot.services.shared.addSpend({
    provider: "p",
    model: "m",
    inputTokens: 1,
    outputTokens: 1,
    yuan,
    purpose: "draft",
  });

test.each([
  ["voice message", { voice: { bytes: OGG, durationMs: 2000 } }],
  ["picture", { text: "这是什么", images: [PIXEL] }],
])("a %s is sent to no model once the budget is spent, and the card says why", async (_, saying) => {
  world({}, 1);
  await spend(1);
  expect(await w.ask({ direct: true, ...saying }, 10)).toContain("今天的预算（1 元）已经用完");
  expect([w.models.calls, w.errors]).toEqual([[], []]);
});

test.each([
  ["web_search", { query: "端口" }, {}],
  ["read_image", {}, { images: [PIXEL] }],
])("%s is not run when the call that asked for it has used the last of the budget", async (name, input, sent) => {
  world({ draft: { toolCalls: [{ name, arguments: input }], usage: { input: 1, output: 20_000 } } }, 1);
  const id = await w.say({ text: "查一下", ...sent }, 10);
  expect(w.bot.services.toolRuns.ofTask(w.task(id).id)).toMatchObject([
    { output: expect.stringContaining("已经用完") },
  ]);
  expect([w.models.calls.at(-1), w.models.search.calls]).toEqual([w.jobs("draft")[0], []]);
  expect(w.shown(id)).toContain("你今天的个人额度（0.2 元）已经用完");
});

test.each([
  ["nearly spent", () => spend(0.8)],
  ["reserved", () => w.bot.services.shared.reserve("other", { yuan: 0.8, purpose: "answering", dailyBudgetYuan: 1 })],
])("an answer stands without a second opinion while the budget is %s", async (_, useUp) => {
  world({ draft: drafted("是 5432。", { confidence: 0.97, claim: "端口是 5432" }) }, 1);
  await useUp();
  const id = await w.say("PostgreSQL 的默认端口是多少", 30);
  expect([w.shown(id), w.task(id).status, w.asked()]).toEqual(["是 5432。", "done", ""]);
});

test("a reservation dies with its process, and lapses if only its holder has died", async () => {
  world({}, 1);
  const claim = { yuan: 1, purpose: "answering", dailyBudgetYuan: 1 } as const;
  const { shared } = w.bot.services;
  await shared.reserve("dead", claim);
  expect(await shared.reserve("next", claim)).toMatchObject({ isReserved: true });
  expect(await createShared(w).reserve("next", claim)).toBeUndefined();
  await w.pass(61);
  expect(await shared.reserve("next", claim)).toBeUndefined();
});
