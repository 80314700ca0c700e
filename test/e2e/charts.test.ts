import { expect, test } from "vitest";
import { renderCards } from "../../src/feishu/cards/render.ts";
import { plainTextOf } from "../../src/feishu/cards/text.ts";
import { inlineCard } from "../../src/sandbox/feishu/routes/message-content.ts";
import { sendChart } from "../../src/tools/send-chart.ts";
import { cast, drafted, JUDGING, toolResults, unsure } from "../support/scripts.ts";
import { VirtualWorld } from "../support/virtual-world.ts";
import { contextOf } from "../tools/support/harness.ts";

const SALES = {
  type: "bar",
  title: "各区销售额（万元）",
  categories: ["华东", "华北"],
  series: [
    { name: "去年", values: [120.5, null] },
    { name: "今年", values: [150, -80] },
  ],
};
const FIGURES = /各区销售额（万元）\**\s+去年 \/ 今年\s+华东: 120\.5 \/ 150\s+华北: – \/ -80/;
const one = (values, categories = values.map((_, at) => `第 ${at} 项`)) => ({
  categories,
  series: [{ name: "量", values }],
});

const drawing =
  (charts, answer = drafted("华东最高。")) =>
  (call) =>
    toolResults(call).length > 0
      ? answer
      : { toolCalls: charts.map((chart) => ({ name: "send_chart", arguments: chart })) };
const worldOf = (parts) => new VirtualWorld({ script: cast({ ...JUDGING, ...parts }) });
const chartsIn = ({ card }) => card.body.elements.flatMap(({ chart_spec }) => chart_spec ?? []);

test("the chart is in the answer's card, and a later question is told its figures", async () => {
  const world = worldOf({ draft: (call, nth) => (nth <= 2 ? drawing([SALES])(call) : drafted("好。")) });
  const id = await world.say("画一下各区销售额");
  expect(world.feishu.repliesTo(id)).toHaveLength(1);
  expect(chartsIn(world.card(id))).toMatchObject([{ type: "bar", xField: ["x", "s"] }]);
  expect(world.shown(id)).toMatch(/华东最高。[\s\S]*去年: 华东 120\.5, 华北 –\n今年: 华东 150, 华北 -80/);
  await world.say("改成折线图");
  expect(world.jobs("draft").at(-1).prompt).toContain("华东: 120.5 / 150");
  expect([world.models.refusals, world.errors]).toEqual([[], []]);
});

test("it outlives a restart and a correction, which says that the chart is older", async () => {
  const draw = drawing([SALES], unsure());
  const world = worldOf({ draft: (call, nth) => (nth === 2 ? { end: "hang" } : draw(call)) });
  const id = await world.say("画一下各区销售额");
  await world.crash();
  await world.pass(200);
  expect(chartsIn(world.card(id))).toHaveLength(1);
  expect(world.shown(id)).toMatch(/综合答案[\s\S]*各区销售额[\s\S]*这张图画在更正之前/);
  expect(world.jobs("conclude")[0].prompt).toContain("华东: 120.5 / 150");
  expect(world.models.refusals).toEqual([]);
});

test("the second opinion is not shown the chart, which is part of the answer", async () => {
  const world = worldOf({ draft: drawing([SALES], drafted("华东最高。", { claim: "华东最高", asks_fact: true })) });
  await world.say("哪个区最高", 30);
  const second = world.models.calls.find(({ who }) => who !== "assistant");
  expect(JSON.stringify(second.body)).toContain("哪个区最高");
  expect(JSON.stringify(second.body)).not.toContain("120.5");
});

test("five of the largest charts and a long answer all arrive; a sixth is refused, and a title replaces", async () => {
  const large = (title) => ({ type: "line", title, ...one(Array.from({ length: 520 }, (_, at) => at)) });
  const charts = [..."一二三四五六"].map(large);
  const answer = drafted(`${"很长的一段分析。\n\n".repeat(1500)}结束`);
  const world = worldOf({ draft: drawing([...charts, { ...SALES, title: "二" }], answer) });
  const id = await world.say("画图", 30);
  const shown = world.feishu.repliesTo(id).flatMap(chartsIn);
  expect(shown.map(({ title, type }) => title.text + type)).toEqual(["一line", "二bar", "三line", "四line", "五line"]);
  expect(world.shown(id)).toContain("结束");
  expect(toolResults(world.jobs("draft").at(-1))[5]).toMatch(/bad_arguments\n.*at most 5 charts/s);
  expect(world.log.filter(({ level }) => level === "warn")).toEqual([]);
});

test.each([[[]], [["cardkit:card:write"]]])(
  "a refused chart becomes figures in the same card (lacking %j)",
  async (scopes) => {
    const world = worldOf({ draft: drawing([SALES]) });
    Object.assign(world.feishu.switches, { refusesCharts: true, withheldScopes: scopes });
    const id = await world.say("画一下各区销售额", 10);
    expect(world.feishu.repliesTo(id)).toMatchObject([{ type: "interactive", buttons: ["问问其他AI"] }]);
    expect(world.shown(id)).toMatch(FIGURES);
    expect(world.shown(id)).toMatch(/华东最高。[\s\S]*飞书没有接受这张图表/);
  },
);

test("what the audit refuses in a chart is masked in its figures", async () => {
  const world = worldOf({ draft: drawing([{ ...SALES, categories: ["li@example.com", "华北"] }]) });
  Object.assign(world.feishu.switches, { audited: /\w@example/, withheldScopes: ["cardkit:card:write"] });
  expect(await world.ask("画图", 10)).toContain("l•••＠example.com: 120.5 / 150");
});

test("a card that is sent as text keeps the figures", () => {
  const [card] = renderCards({ blocks: [{ kind: "chart", chart: SALES }] });
  expect(plainTextOf(card)).toMatch(FIGURES);
});

test("the local Feishu refuses a bad specification with Feishu's codes", () => {
  const card = { schema: "2.0", body: { elements: [{ tag: "chart", chart_spec: { type: "bar" } }] } };
  expect(() => inlineCard(JSON.stringify(card), worldOf({}).feishu.tenant)).toThrow(
    expect.objectContaining({ code: 230099, message: expect.stringContaining("ErrCode: 200550") }),
  );
});

test.each([
  [{ type: "radar" }, /"line"\|"bar"\|"pie"/],
  [one([1], ["甲", "乙"]), /"量" has 1 values for 2 categories/],
  [one(["1,200"]), /plain number.*\n.*series\[0\]\.values\[0\]/],
  [one([1, 2], ["甲", "甲"]), /"甲" is there twice/],
  [one([null]), /no value/],
  [one([1], ["长".repeat(41)]), /Shorten it to 40/],
  [one(Array(2000).fill(1)), /at most \d+ categories/],
  [{ type: "pie" }, /A pie has one series/],
  [{ type: "pie", ...one([1, -1]) }, /negative/],
  [{ type: "pie", ...one(Array(13).fill(1)) }, /at most 12 slices/],
])("bad arguments %# get a sentence and no chart", async (change, sentence) => {
  const result = await sendChart().run({ ...SALES, ...change }, contextOf({ showChart: () => expect.unreachable() }));
  expect(result.error).toEqual({ kind: "bad_arguments", message: expect.stringMatching(sentence) });
});

test("years may be numbers, and nothing but the typed arguments is kept", async () => {
  const shown = [];
  const context = contextOf({ showChart: (chart) => shown.push(chart) > 0 });
  await sendChart().run({ ...SALES, categories: [2025, 2026], chart_spec: { type: "wordCloud" } }, context);
  expect(shown).toEqual([{ ...SALES, categories: ["2025", "2026"] }]);
});
