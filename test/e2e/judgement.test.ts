// Whom the bot asks, what it tells them, and what the card then claims.
import { describe, expect, test } from "vitest";
import { ALICE, BOB } from "../../src/sandbox/feishu/local-feishu.ts";
import { ok } from "../../src/support/result.ts";
import { advice, cast, drafted, inputOf, JUDGING, json, unsure, using } from "../support/scripts.ts";
import { VirtualWorld } from "../support/virtual-world.ts";

const HANG = { end: "hang" };
const world = (parts = {}, options = {}) =>
  new VirtualWorld({ script: cast({ ...JUDGING, draft: unsure(), ...parts }), ...options });
const questionTo = (w, who = "doubao") => w.models.callsTo(who)[0].prompt;
const toneOf = (w, id) => w.card(id).card.header.template;
const aboveTrail = (text) => text.slice(0, text.search(/【(?:Skill|追问|自检)/));

describe("high stakes", () => {
  test("are reviewed by two, however sure the draft", async () => {
    const w = world({ draft: drafted("不会锁表。", { confidence: 0.99, materiality: "high", claim: "不会锁表" }) });
    expect(await w.ask("生产库能直接改字段类型吗")).toContain("因为这一点答错的代价很大：不会锁表");
    expect(new Set(w.asked().split(" "))).toEqual(new Set(["doubao", "qwen"]));
  });

  test("need a claim", async () => {
    const w = world({ draft: drafted("合同译文。", { materiality: "critical" }) });
    expect([await w.ask("翻译这份合同"), w.asked()]).toEqual(["合同译文。", ""]);
  });
});

describe("nobody is consulted", () => {
  const asking = unsure("请把 Dockerfile 贴出来。", { needs_input: true, cannot_solve: true });

  test("about what only the user has, unless they ask for it", async () => {
    const w = world({ draft: asking });
    for (const text of ["镜像构建不过去", "还是报错"]) await w.say(text);
    expect(w.asked()).toBe("");
    expect(await w.ask("/ask 镜像构建不过去")).toContain("【Skill执行完成】");
  });

  test.each([
    ["generate_image", "画图没有开启"],
    ["other", "通过 MCP 添加"],
  ])("about an ability that is missing (%s), and the card says how to add it", async (lacks, remedy) => {
    const w = world(
      { draft: unsure("我做不到。", { cannot_solve: true, lacks }) },
      { speakers: ["assistant", "kimi"] },
    );
    expect([await w.ask("帮我做一张图"), w.asked()]).toEqual([expect.stringContaining(remedy), ""]);
    expect(w.jobs("draft")[0].system).toMatch(/Switched off here: .*generate_image/);
  });

  test("but the belief that no tool can do it may be challenged", async () => {
    const w = world({ draft: drafted("这要你自己转发。", { lacks: "other" }) });
    await w.say("把图发到群里");
    expect(await w.ask("为什么？")).toContain("【Skill执行完成】");
  });

  test("but a tool that the model overlooked is worth asking about", async () => {
    const w = world({ draft: unsure("我做不到。", { lacks: "generate_image" }) });
    expect(await w.ask("帮我做一张图")).toContain("【Skill执行完成】");
  });
});

describe("an advisor and the conclusion are told", () => {
  test("the earlier exchanges, what tools fetched, the date and the tools, and never the confidence", async () => {
    const lookup = {
      name: "lookup",
      effect: "reads",
      description: "",
      parameters: {},
      run: async () => ok("表有八千万行"),
    };
    const looking = using("lookup", {}, () => unsure("用分词插件。", { confidence: 0.37 }));
    const w = world({ draft: (call, nth) => (nth === 1 ? drafted("知道了。") : looking(call)) }, { tools: [lookup] });
    await w.say("我们不能装自定义插件");
    await w.say("全文检索怎么做");
    for (const told of [questionTo(w), w.jobs("conclude")[0].prompt]) {
      for (const fact of ["不能装自定义插件", "八千万行", "Tuesday 2026-12-01", "run_js"]) expect(told).toContain(fact);
      expect(told).not.toMatch(/0\.37|37%/);
    }
    expect(w.jobs("grade")[0].prompt).toContain("不能装自定义插件");
  });

  test("every fix that failed, with the user's words, and one that was only doubted as disputed", async () => {
    const answers = ["调大超时。", "换连接池。", "升级驱动。"];
    const w = world({
      draft: (_, nth) =>
        drafted(nth === 1 ? answers[0] : "再想想。", { user_challenge: nth > 1, fix_failed: nth === 3 }),
      conclude: (_, nth) => json({ verdict: "correct", reason: "另有原因", answer: answers[nth] ?? "好。" }),
    });
    for (const text of ["接口总超时怎么办", "试了，还是报错 504", "换了也一样慢", "你确定吗"]) await w.say(text);
    const question = questionTo(w, "kimi");
    expect(question).toMatch(
      /调大超时。 → 结果：失败，用户反馈：试了，还是报错 504[\s\S]*换连接池。 → 结果：失败，用户反馈：换了也一样慢/,
    );
    expect(question).toMatch(/升级驱动。 → 结果：.*有争议/);
    expect(inputOf(w.jobs("conclude")[2]).failed_attempts).toHaveLength(2);
  });

  test("a failed fix also when the bot first had to ask for more", async () => {
    const drafts = [drafted("调大超时。"), drafted("请贴一下日志。", { needs_input: true }), unsure()];
    const w = world({ draft: (_, nth) => drafts[nth - 1] });
    for (const text of ["接口总超时怎么办", "还是报错", "日志是 upstream reset"]) await w.say(text);
    expect(questionTo(w)).toContain("已经失败的做法：调大超时。 → 失败，用户反馈：还是报错");
  });

  test.each([
    [true, /请你核实[\s\S]*说明依据/],
    [false, /技术问题[\s\S]*分析根因/],
  ])("under the four headings, in words that fit (a fact: %s)", async (asks_fact, words) => {
    const w = world({ draft: unsure("也许。", { asks_fact }) });
    await w.say("这是怎么回事");
    expect(questionTo(w)).toMatch(words);
    expect(questionTo(w)).toMatch(/【背景】[\s\S]*【我的尝试】[\s\S]*【问题】[\s\S]*【请帮我】[\s\S]*先给结论/);
  });
});

describe("what a consultation costs", () => {
  test("the system prompt is the same the next day, and the time goes with the last message", async () => {
    const w = world({ draft: drafted("好。") });
    await w.say("你好", 86_400);
    await w.say({ text: "在吗", from: BOB });
    const [first, second] = w.jobs("draft");
    expect([second.system, second.body.tools]).toEqual([first.system, first.body.tools]);
    expect(second.prompt).toMatch(/Wednesday 2026-12-02 \d\d:\d\d/);
  });

  test("the grader gets no attachment, and words no follow-up after the last", async () => {
    const w = world({ grade: json({ grade: "valid", open: true }) });
    await w.say({ text: "看看这段日志", quote: await w.say({ text: "很长的日志内容", from: BOB, mentions: [] }) });
    expect(questionTo(w)).toContain("很长的日志内容");
    expect(w.jobs("grade").map(({ prompt }) => prompt.includes("很长的日志内容"))).toEqual(Array(4).fill(false));
    expect(w.jobs("grade").map(({ system }) => system.includes("follow_up"))).toEqual([true, true, true, false]);
  });
});

describe("the card", () => {
  test("names one reason, and /explain all of them", async () => {
    const w = world({ draft: unsure("不行。", { cannot_solve: true, manual_step: true, alternative_offered: true }) });
    expect((await w.ask("帮我导出报表")).match(/因为\S*/g)).toEqual(["因为我没能解决"]);
    expect(await w.ask("/explain")).toMatch(/把握不够[\s\S]*留给了提问者[\s\S]*没能解决[\s\S]*别的办法/);
  });

  test.each([
    ["green", { request_met: true }, { cannot_solve: true }],
    ["orange", { request_met: false }, {}],
    ["orange", {}, { cannot_solve: true }],
    ["green", {}, {}],
  ])("is %s when the conclusion says %j of a draft with %j", async (tone, conclusion, flags) => {
    const w = world({
      draft: unsure("不行。", flags),
      conclude: json({ verdict: "keep", answer: "好。", ...conclusion }),
    });
    expect(toneOf(w, await w.say("帮我导出报表"))).toBe(tone);
  });

  test("after 问问其他AI opens with the verdict, and a correction calls the asker", async () => {
    const w = world({ draft: drafted("直接删掉就行。") });
    const id = await w.say("这个目录能删吗");
    await w.click(id, "问问其他AI");
    expect(w.card(id).text).toMatch(/^已更正.*\n\*\*更正：链接会过期\*\*\n综合答案/);
    expect(w.feishu.repliesTo(id)[1].mentions).toEqual([ALICE]);
  });

  test("of an answer that a colleague got corrected says so, and both are called", async () => {
    const w = world({ draft: drafted("直接删掉就行。") });
    const wrong = await w.say("这个目录能删吗");
    const challenge = await w.say({ text: "不对吧", from: BOB, quote: w.card(wrong).id });
    expect(w.card(wrong).text).toMatch(/^这个回答已被更正\n\*\*更正：链接会过期\*\*\n综合答案[\s\S]*直接删掉就行/);
    expect([toneOf(w, wrong), w.feishu.repliesTo(challenge)[1].mentions]).toEqual(["orange", [BOB, ALICE]]);
  });

  const LETTER = "虾仁你好！你的方案A不行。\n1. 运行 `fix --now`\n2. 重启\n希望对你有帮助！";

  test("shows no letter to the bot, and no label that the user never saw, when nothing can weigh it", async () => {
    const text = aboveTrail(await world({ doubao: LETTER, grade: "好的。", conclude: "好的。" }).ask("图片发不出去"));
    expect(text).toContain("「也许和链接的有效期有关。」这个思路不行。\n1. 运行 `fix --now`");
    expect(text).not.toMatch(/虾仁|你好|方案A|有帮助/);
  });

  test.each([
    ["while it is confirmed", { doubao: (_, nth) => (nth === 1 ? LETTER : HANG) }],
    ["when concluding fails", { doubao: LETTER, conclude: { error: { status: 500 } } }],
  ])("shows the advice in the grader's words %s", async (_, parts) => {
    const grade = (_, nth) => json({ grade: "valid", for_user: nth === 1 ? "运行 `fix --now` 后重启。" : "" });
    const text = aboveTrail(await world({ grade, ...parts }).ask("图片发不出去"));
    expect([text.includes("运行 `fix --now` 后重启。"), text.includes("不行")]).toEqual([true, false]);
  });
});

describe("an undecided card", () => {
  const disputing = (call) => {
    const { source } = inputOf(call).advice[0];
    const positions = [
      { source: "primary", position: "用甲" },
      { source, position: "用乙" },
    ];
    return json({ disagreement: { positions, question: "是哪个？", leaning: { source, reason: "乙还在维护" } } });
  };

  test("gives a leaning, labelled as unverified", async () => {
    const w = world({ doubao: advice("doubao"), conclude: disputing });
    expect(await w.ask("选哪个库")).toMatch(/^尚无定论.*\n我的倾向（未经验证）：用乙\s+乙还在维护/);
  });

  test("says who was asked, and not that nobody looked at it", async () => {
    const text = await world({ conclude: disputing }).ask("选哪个库");
    expect([text.includes("已请教 豆包，没有得出结论"), text.includes("未经其他 AI 复核")]).toEqual([true, false]);
  });

  test.each([
    ["我也不知道", "好的。"],
    ["这个我没条件试，你们定吧", json({ favours: null, cannot_tell: true })],
  ])("ends undecided when the user says %s", async (text, weigh) => {
    const w = world({ conclude: disputing, weigh });
    const id = await w.say("选哪个库");
    await w.say({ text, quote: w.card(id).id });
    expect([w.task(id).status, w.bodies(id, "conclusion"), w.card(id).buttons]).toEqual(["done", [], ["查看依据"]]);
    expect(w.shown(id)).toMatch(/^尚无定论\n我的倾向/);
  });
});
