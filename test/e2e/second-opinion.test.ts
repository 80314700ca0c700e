import { describe, expect, test } from "vitest";
import { ALICE, BOB } from "../../src/sandbox/feishu/local-feishu.ts";
import { advice, cast, drafted, inputOf, JUDGING, json, using } from "../support/scripts.ts";
import { VirtualWorld } from "../support/virtual-world.ts";

const QUESTION = "PostgreSQL 的默认端口是多少";
const HANG = { end: "hang" };
const claiming = (fields = {}) => drafted("默认端口是 3306。", { confidence: 0.97, claim: "端口是 3306", ...fields });
const isBlind = (call) => call.who !== "assistant" && call.system !== "" && !/Job:|<self-check>/.test(call.system);
const blindCalls = (w) => w.models.calls.filter(isBlind);
const vendor = (second) => (call) => (isBlind(call) ? second : advice(call.who));
const AGREE = json({ agree: true, reason: "端口相同" });
const DIFFER = json({ agree: false, reason: "端口不同" });
const CORRECT = json({ verdict: "correct", reason: "3306 是 MySQL 的端口", answer: "默认端口是 5432。" });

const world = (parts = {}, options = {}) =>
  new VirtualWorld({
    script: cast({
      ...JUDGING,
      draft: claiming(),
      compare: AGREE,
      conclude: CORRECT,
      doubao: vendor("是 5432。"),
      ...parts,
    }),
    ...options,
  });

describe("a sure answer with a claim", () => {
  test("is finished before the second model replies, and agreement adds one line and no review", async () => {
    const w = world({ doubao: vendor({ text: "是 3306。", delayMs: 10_000 }) });
    const id = await w.say(QUESTION);
    expect([w.card(id).streaming, w.shown(id), w.task(id).status]).toEqual([false, "默认端口是 3306。", "done"]);
    await w.pass(10);
    expect(w.shown(id)).toBe("默认端口是 3306。\n豆包独立作答，结论一致");
    expect([w.card(id).card.header, w.card(id).buttons]).toEqual([undefined, ["问问其他AI"]]);
    expect(w.kinds(id)).toBe("assessment plan conclusion second_opinion");
    expect(await w.ask("/explain")).toMatch(/豆包在没看到我的回答时独立作答[\s\S]*不算复核[\s\S]*没有其他 AI 复核过/);
    expect(w.db.$client.prepare("select purpose from spend").pluck().all()).toEqual([
      "draft",
      "second_opinion",
      "compare",
    ]);
    expect(await w.bot.reasoning.context.archive.audit()).toEqual([]);
  });

  test("is put to the fast model with the conversation and the material, without names, draft or workings", async () => {
    const computing = using("run_js", { code: "3300 + 6" }, () => claiming());
    const w = world({ draft: (call, nth) => (nth === 1 ? drafted("知道了。") : computing(call)) });
    w.feishu.tenant.people.set(BOB, "王小明");
    await w.say({ text: "说我们用的是云数据库", mentions: ["ou_bot", BOB] });
    await w.say({ text: QUESTION, quote: await w.say({ text: "listen_addresses = '*'", from: BOB, mentions: [] }) });
    const [{ prompt, model }] = blindCalls(w);
    expect(prompt).toMatch(/某位同事.*云数据库[\s\S]*listen_addresses[\s\S]*默认端口是多少$/);
    expect(prompt).not.toMatch(/330|0\.97|王小明/);
    expect(model).toContain("lite");
  });

  test("goes to the vendor's other model when there is one vendor, and the card says so", async () => {
    const doubao = ({ system }) =>
      system.includes("<self-check>") ? claiming() : system.startsWith("Job") ? AGREE : "3306";
    const w = world({ doubao }, { speakers: ["doubao"] });
    expect(await w.ask(QUESTION)).toContain("豆包的另一个模型结论一致（同厂商，非独立意见）");
    expect(blindCalls(w)[0].model).not.toBe(w.models.calls[0].model);
  });

  test("passes over a vendor that is disabled, and falls to the next when one fails", async () => {
    const w = world({ qwen: { error: { status: 500 } }, kimi: "3306" }, { environment: { XIAREN_DISABLE: "doubao" } });
    expect(await w.ask(QUESTION)).toContain("Kimi 独立作答");
    expect(w.asked()).toBe("qwen kimi");
  });
});

describe("a second opinion that differs", () => {
  test("takes the same card through the six steps to a correction, and calls the asker", async () => {
    const w = world({ compare: DIFFER });
    const id = await w.say(QUESTION);
    const [card, call] = w.feishu.repliesTo(id);
    expect(card.text).toMatch(
      /^已更正 · 豆包 复核\n\*\*更正：3306 是 MySQL 的端口\*\*\n默认端口是 5432。[\s\S]*结论不同：端口不同/,
    );
    expect([call.mentions, call.text]).toEqual([[ALICE], expect.stringContaining("更正：3306 是 MySQL 的端口")]);
    const { prompt } = w.models.callsTo("doubao")[1];
    expect(prompt).toMatch(
      /方案A：是 5432。 → 结果：(与另一个回答矛盾，尚未验证)\n- 方案B：默认端口是 3306。 → 结果：\1/,
    );
    expect(prompt).not.toMatch(/草稿|豆包|97|分析根因/);
    expect(inputOf(w.jobs("conclude")[0]).second_opinion).toBe("是 5432。");
  });

  test.each([
    ["stands", json({ verdict: "keep", reason: "文档如此", answer: "是 3306。" }), /\n\*\*维持原答案：文档如此/, 1],
    ["cannot be weighed", "好的。", /^尚无定论[\s\S]*尚无定论：我没能[\s\S]*有疑点/, 2],
  ])("calls the asker only if the answer is in doubt: when it %s", async (_, conclude, text, replies) => {
    const w = world({ compare: DIFFER, conclude });
    const id = await w.say(QUESTION);
    expect([w.shown(id), w.feishu.repliesTo(id).length]).toEqual([expect.stringMatching(text), replies]);
  });
});

test.each([
  ["the second model fails", { doubao: { error: { status: 500 } } }],
  ["it hangs", { doubao: HANG }],
  ["it says nothing", { doubao: " … " }],
  ["the comparison fails", { compare: { error: { status: 500 } } }],
  ["it hangs", { compare: HANG }],
  ["it is no JSON", { compare: "不一致" }],
  ["it is neither true nor false", { compare: json({ agree: "no" }) }],
  ["it is null", { compare: json({ agree: null }) }],
])("the answer stands unchecked when %s", async (_, parts) => {
  const w = world(parts, { speakers: ["assistant", "doubao"] });
  const id = await w.say(QUESTION, 200);
  expect([w.shown(id), w.bot.health().open]).toEqual(["默认端口是 3306。", 0]);
  expect(await w.ask("/explain")).toContain("未经核对");
});

test.each([
  ["without a claim", { draft: claiming({ claim: "" }) }, {}],
  ["for a claim left as the prompt's dots", { draft: claiming({ claim: "…" }) }, {}],
  ["for a question back to the user", { draft: claiming({ needs_input: true }) }, {}],
  ["in the fast mode", {}, { XIAREN_MODE: "fast" }],
  ["in the ci mode", {}, { XIAREN_MODE: "ci" }],
  ["offline", {}, { XIAREN_MODE: "offline" }],
  ["when it is switched off", {}, { XIAREN_SECOND_OPINION: "OFF" }],
])("there is none %s", async (_, parts, environment) => {
  const w = world(parts, { environment });
  expect([await w.ask(QUESTION), w.asked()]).toEqual(["默认端口是 3306。", ""]);
});

test("there is none once consulting has stopped for budget", async () => {
  const w = world();
  await w.bot.services.shared.addSpend({
    provider: "p",
    model: "m",
    inputTokens: 1,
    outputTokens: 1,
    yuan: 41,
    purpose: "draft",
  });
  expect([await w.ask(QUESTION), w.asked()]).toEqual(["默认端口是 3306。", ""]);
});

describe("while it is pending", () => {
  test("a restart asks again only what was in flight", async () => {
    const w = world({
      doubao: (_, nth) => (nth === 1 ? HANG : "3306"),
      compare: (_, nth) => (nth === 1 ? HANG : AGREE),
    });
    const id = await w.say(QUESTION);
    for (let crashes = 0; crashes < 2; crashes++) await w.crash();
    await w.pass(5);
    expect([w.asked(), w.jobs("draft").length, w.shown(id)]).toEqual([
      "doubao doubao",
      1,
      expect.stringContaining("结论一致"),
    ]);
  });

  test("a check that keeps killing the process is given up, and the answer stays", async () => {
    const w = world({ doubao: HANG });
    const id = await w.say(QUESTION);
    for (let crashes = 0; crashes < 4; crashes++) await w.crash();
    await w.pass(5);
    expect([w.task(id).status, w.shown(id), w.bot.health().open]).toEqual(["done", "默认端口是 3306。", 0]);
  });

  test("the next question does not wait for it", async () => {
    const w = world({ doubao: HANG });
    await w.say(QUESTION, 1);
    expect(await w.ask("MySQL 的呢", 1)).toContain("3306");
  });

  test("问问其他AI takes its place at once", async () => {
    const w = world({ doubao: vendor(HANG) });
    const id = await w.say(QUESTION);
    await w.click(id, "问问其他AI");
    expect([blindCalls(w)[0].state, w.bodies(id, "second_opinion")]).toEqual(["closed", []]);
    expect(w.shown(id)).toContain("更正：3306 是 MySQL 的端口");
  });

  test("recalling the question drops it", async () => {
    const w = world({ doubao: vendor({ text: "5432", delayMs: 10_000 }), compare: DIFFER });
    const id = await w.say(QUESTION);
    w.feishu.recall(id);
    await w.pass(30);
    expect([w.asked(), w.kinds(id)]).toEqual(["doubao", "assessment plan conclusion"]);
  });
});
