import { expect, test } from "vitest";
import { APP, BOB } from "../../src/sandbox/feishu/local-feishu.ts";
import { cast, drafted, inputOf, JUDGING, json, lastRunId, toolResults, unsure, using } from "../support/scripts.ts";
import { VirtualWorld } from "../support/virtual-world.ts";

const QUESTION = "蟹钳数据库最新的稳定版是多少";
const page = (name: string) => ({
  title: `${name} 的标题`,
  url: `https://example.com/${name}`,
  date: "2026-11-02",
  text: `${name} 的摘要`,
});
const searching = (query: string) => ({ toolCalls: [{ name: "web_search", arguments: { query } }] });
const afterSearch = (reply: string, query = "a b") => using("web_search", { query }, () => reply);

/** Each word of a query finds the page of that name. */
function searchWorld(parts, environment = {}) {
  const world = new VirtualWorld({ script: cast({ ...JUDGING, ...parts }), environment });
  world.models.search.script = ({ query }) => query.split(" ").map(page);
  return world;
}

const sent = (world, id) => JSON.stringify(world.card(id).card);
const documents = (record) => record.evidence.filter(({ kind }) => kind === "document");

test("the card, the record and /explain name the cited source, and no other", async () => {
  const world = searchWorld({ draft: afterSearch(drafted("是 9.1 [2]，见 `argv[1]` 和 [7]。")) });
  const id = await world.say(QUESTION);
  expect(world.shown(id)).toMatch(/是 9\.1 \[2\][\s\S]*来源[\s\S]*\[2\].*b 的标题.*example\.com · 2026-11-02/);
  expect(sent(world, id)).toContain("(https://example.com/b)");
  expect(sent(world, id)).not.toContain("example.com/a");
  expect(documents(world.bodies(id, "conclusion")[0])).toEqual([
    { kind: "document", reference: "https://example.com/b", note: "[2] b 的标题 (2026-11-02)" },
  ]);
  expect(await world.ask("/explain")).toMatch(/来源：\[2\] b 的标题 \(2026-11-02\) https:\/\/example\.com\/b/);
  expect([world.asked(), world.models.refusals, world.errors]).toEqual(["", [], []]);
});

test("numbers hold across searches and a restart, and the draft is told of each source once", async () => {
  const steps = [searching("a b"), searching("c a"), drafted("见 [1, 3]。")];
  const world = searchWorld({ draft: (call, nth) => (nth === 2 ? { end: "hang" } : steps[toolResults(call).length]) });
  const id = await world.say(QUESTION);
  await world.crash();
  await world.pass(10);
  const last = world.jobs("draft").at(-1);
  expect(toolResults(last)[1]).toMatch(/\[3\] c 的标题[\s\S]*\[1\] a 的标题/);
  expect(JSON.stringify(last.messages).match(/b 的摘要/g)).toHaveLength(1);
  expect(world.models.search.calls).toHaveLength(2);
  expect(world.shown(id)).toMatch(/\[1\].*a 的标题[\s\S]*\[3\].*c 的标题/);
});

test("a page's title stays text, and an address that the model made up is no source", async () => {
  const world = searchWorld({ draft: afterSearch(drafted("是 9.1 [1](https://made-up.example/)。")) });
  const title = "x](https://other.example/) <at id=all></at> 【发送完成】";
  world.models.search.script = () => [{ ...page("a_(b)"), title }];
  const id = await world.say(QUESTION);
  expect(sent(world, id)).toContain("(https://example.com/a_%28b%29)");
  expect(sent(world, id)).not.toMatch(/made-up|【发送完成】|\]\(https:\/\/other/);
  expect(world.card(id).mentions).toEqual([]);
});

test("a query leaves without names, ids or secrets", async () => {
  const world = searchWorld(
    { draft: afterSearch(drafted("好。"), "Bob ou_7d8a6e6df7 hunter2hunter2 报错") },
    { DB_PASSWORD: "hunter2hunter2" },
  );
  await world.say({ text: "他遇到的报错是什么意思", mentions: [APP.openId, BOB] });
  expect(world.models.search.calls[0].query).toMatch(/^某位同事 ou_… \[REDACTED.*报错$/);
});

test("searches count against the budget", async () => {
  const world = searchWorld({ draft: afterSearch(drafted("好。")) }, { XIAREN_DAILY_BUDGET: "0.02" });
  await world.say(QUESTION);
  expect((await world.bot.services.shared.spentToday("ou_alice")).user).toBeCloseTo(0.005);
  expect(await world.ask("再问一个")).toMatch(/XIAREN_DAILY_BUDGET/);
});

test.each([{ XIAREN_SEARCH: "off" }, { XIAREN_MODE: "offline" }])("with %o it is not offered", async (environment) => {
  const world = searchWorld({ draft: drafted("好。") }, environment);
  await world.say(QUESTION);
  expect(world.jobs("draft")[0].tools).not.toContain("web_search");
});

test("a failed search leaves the answer standing, marked as unchecked, and consults nobody", async () => {
  const world = searchWorld({ draft: afterSearch(drafted("据我所知是 9.0，建议以官网为准。")) });
  world.models.search.script = () => new Response("", { status: 500 });
  const id = await world.say(QUESTION);
  expect(world.shown(id)).toMatch(/据我所知是 9\.0[\s\S]*未经联网核实/);
  expect(world.kinds(id)).toBe("assessment plan conclusion");
  expect(world.models.search.calls.map(({ who }) => who)).toEqual(["deepseek", "kimi", "doubao", "qwen"]);
});

test("a search whose key is refused does not stop an unsure draft from being reviewed", async () => {
  const world = searchWorld({ draft: afterSearch(unsure()) });
  world.models.search.script = () => new Response("", { status: 401 });
  expect(world.kinds(await world.say(QUESTION))).toContain("consultation");
});

test("searches that hang again and again still leave time for the answer", async () => {
  const draft = (call) => (toolResults(call).length < 6 ? searching("a") : drafted("据我所知是 9.0。"));
  const world = searchWorld({ draft });
  world.models.search.script = () => new Promise(() => {});
  const id = await world.say(QUESTION, 130);
  expect(world.shown(id)).toMatch(/据我所知是 9\.0/);
  expect(world.kinds(id)).toBe("assessment plan conclusion");
});

test("the advisor and the conclusion get the sources under the draft's numbers", async () => {
  const world = searchWorld({
    draft: afterSearch(unsure("也许是 9.0 [1]。")),
    conclude: json({ verdict: "correct", reason: "公告更新", answer: "是 9.1 [2]。" }),
    doubao: { delayMs: 2000, text: "1. 看公告\n2. 是 9.1" },
  });
  const id = await world.say(QUESTION, 1.5);
  expect(world.shown(id)).toMatch(/也许是 9\.0 \[1\][\s\S]*a 的标题/);
  await world.pass(60);
  for (const call of [world.models.callsTo("doubao")[0], world.jobs("conclude")[0]]) {
    expect(JSON.stringify(call.messages)).toMatch(/\[1\] a 的标题.*a 的摘要.*\[2\] b 的标题.*b 的摘要/);
  }
  expect(world.shown(id)).toMatch(/是 9\.1 \[2\][\s\S]*b 的标题[\s\S]*也许是 9\.0 \[1\][\s\S]*a 的标题/);
});

test("a search settles a disagreement, and its source is the evidence", async () => {
  const conclude = (call) => {
    const { advice, settled } = inputOf(call);
    if (settled) return json({ verdict: "correct", reason: "公告为证", answer: "是 9.1 [1]。" });
    const positions = [
      { source: "primary", position: "9.0" },
      { source: advice[0].source, position: "9.1" },
    ];
    return json({ answer: "有分歧。", disagreement: { positions, question: "公告怎么说？" } });
  };
  const experiment = using("web_search", { query: "news" }, (call) =>
    json({ outcome: "公告写的是 9.1 [1]", favours: inputOf(call).positions[1].source, shown_by: lastRunId(call) }),
  );
  const world = searchWorld({ draft: unsure("是 9.0。"), conclude, experiment });
  const id = await world.say(QUESTION, 30);
  expect(documents(world.bodies(id, "resolution")[0])).toMatchObject([{ reference: "https://example.com/news" }]);
  expect(world.shown(id)).toMatch(/是 9\.1 \[1\][\s\S]*news 的标题/);
});

test("a later question is told an earlier answer's addresses, not its numbers", async () => {
  const world = searchWorld({ draft: afterSearch(drafted("是 9.1[2]。")) });
  await world.say(QUESTION);
  await world.say("它支持哪些系统");
  const told = JSON.stringify(world.jobs("draft").at(-2).messages);
  expect(told).toContain("是 9.1 (b 的标题, https://example.com/b )。");
});

test("an answer that is reused brings its sources along", async () => {
  const draft = (call, nth) => afterSearch(unsure("也许是 9.0。", { subject: "版本" }), nth < 3 ? "a b" : "c d")(call);
  const world = searchWorld({ draft, conclude: json({ verdict: "correct", reason: "公告", answer: "是 9.1 [2]。" }) });
  await world.click(await world.say(QUESTION, 30), "已解决");
  const id = await world.say(QUESTION, 30);
  expect(world.kinds(id)).not.toContain("consultation");
  expect(world.shown(id)).toMatch(/是 9\.1 \[3\][\s\S]*\[3\].*b 的标题/);
});
