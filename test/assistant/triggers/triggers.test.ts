// The cases are model-written and model-labelled. They pin the forms down, and measure nothing.
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { findTriggers, standsAlone, type TriggerInput } from "../../../src/assistant/triggers/index.ts";

const ADVISORS = [
  { id: "doubao", names: ["豆包", "Doubao"] },
  { id: "qwen", names: ["千问", "通义千问", "Qwen"] },
  { id: "kimi", names: ["Kimi"] },
  { id: "deepseek", names: ["DeepSeek", "Deep Seek"] },
];
const previous = { question: "接口超时怎么办", answer: "把超时时间调到 60 秒。" };
const flags = {
  explicit_request: false,
  user_challenge: false,
  manual_step: false,
  cannot_solve: false,
  alternative_offered: false,
};

const judge = (input: Partial<TriggerInput>) =>
  findTriggers({
    message: "",
    draft: "好的。",
    draftFailed: false,
    threshold: 0.5,
    advisors: ADVISORS,
    botName: "虾仁",
    ...input,
  });
const names = (input) => judge(input).triggers.map(({ trigger }) => trigger);

describe("a message after an answer", () => {
  it.each([
    "为什么？",
    "？？？",
    "不对",
    "这个答案好像不太对吧",
    "你確定嗎",
    "你算错了，应该是 42",
    "試了，還是報錯",
    "改了还是不行 😭",
    "你为什么不能直接发",
    "真的吗？我记得是 30 秒",
    "Why?",
    "Are you sure about that?",
    "Hmm, that doesn’t look right.",
    "I think you're wrong",
    "It still fails with a 504",
    "Really? I thought it was 30.",
  ])("%j is a challenge", (message) => {
    expect(names({ message, previous })).toEqual(["user_challenge"]);
    expect(names({ message })).toEqual([]);
  });

  it.each([
    "那用 pnpm 的话也要这么弄吗？",
    "为什么要加这个参数？",
    "为什么天空是蓝色的？",
    "不错",
    "不对称加密是什么",
    "如果还是不行呢",
    "不对，我说错了，是 30 秒",
    "真的吗？太好了",
    "翻译成英文：你确定吗",
    "“不对”用英语怎么说",
    "格式化\n```\n// 你算错了，问问豆包\n```",
    "Why does TCP need a handshake?",
    "Really? That's great",
    "Is it wrong to retry?",
    "豆包是哪家的",
    "别问其他AI",
    "我昨天问了豆包",
    "请问豆包怎么收费",
    "问一下豆包的价格",
    "问豆包要钱吗",
    "问一下 Kimi 和豆包哪个好",
    "你确定一下明天的时间好吗",
    "部署了新服务，又报错了",
    "问一下 Redis 怎么扩容",
    "问问 Tom",
    "I asked Kimi yesterday",
    "Don't ask another AI",
    "What is a second opinion?",
  ])("%j is left to the self-check", (message) => expect(names({ message, previous })).toEqual([]));

  it.each(["你用的是 MySQL 8，对吗？", "重启后还报错吗？先看看这个。", "请把现在的结果告诉我。"])(
    "takes a denial for the reply to %j, and doubt for doubt",
    (answer) => {
      const asked = { previous: { ...previous, answer } };
      for (const message of ["不是", "不对", "还是报错"]) expect(names({ ...asked, message })).toEqual([]);
      expect(names({ ...asked, message: "你确定吗" })).toEqual(["user_challenge"]);
    },
  );

  it.each([
    ["嗯……為什麼？", "為什麼"],
    ["ＡＲＥ  you SURE?", "ＡＲＥ you SURE"],
    ["虾仁，不对吧", "不对吧"],
  ])("gives the words of %j as they were written", (message, words) => {
    expect(judge({ message, previous }).triggers).toEqual([{ trigger: "user_challenge", by: "rule", words }]);
  });
});

describe("an explicit request", () => {
  it.each([
    ["先问 DeepSeek 再问千問", ["deepseek", "qwen"]],
    ["问问Kimi和豆包", ["kimi", "doubao"]],
    ["别问豆包，问 Kimi", ["kimi"]],
    ["问问 Kimi 豆包是谁做的", ["kimi"]],
    ["讓 deepseek 也看看", ["deepseek"]],
    ["Could you ask deep seek?", ["deepseek"]],
    ["问问 Gemini 或 FooGPT", ["Gemini", "FooGPT"]],
    ["請教一下別的AI", []],
    ["Get a second opinion", []],
  ])("%j names %j", (message, named) => {
    expect(judge({ message })).toMatchObject({ triggers: [{ trigger: "explicit_request", by: "rule" }], named });
  });

  it("knows an advisor by the names it is given, the longest first", () => {
    const advisors = [
      { id: "api", names: ["小智"] },
      { id: "web", names: ["小智 (网页)", "小智网页版", "小智", ""] },
    ];
    expect(judge({ message: "问问小智", advisors }).named).toEqual(["api", "web"]);
    expect(judge({ message: "问问小智网页版", advisors }).named).toEqual(["web"]);
    expect(names({ message: "问问豆包", advisors })).toEqual([]);
  });
});

describe("a draft", () => {
  it.each([
    ["把报表发到群里", "文件已生成，請你手動上傳。", ["manual_step"]],
    ["Send the report to Li", "It is saved. You'll need to forward it manually.", ["manual_step"]],
    ["帮我订会议室", "抱歉，我无法访问日历。", ["cannot_solve"]],
    ["这道题怎么解", "这个我做不到。", ["cannot_solve"]],
    ["Fix the build", "Sorry, I can't solve this.", ["cannot_solve"]],
    ["把 PDF 转成 Word", "转换失败，建议改用 WPS。", ["alternative_offered"]],
    ["Convert this to PNG", "That failed. Try an online converter instead.", ["alternative_offered"]],
    ["怎么把报表发到群里", "需要你手动上传。", []],
    ["把报表发到群里", "已发送，不需要你手动转发。", []],
    ["把报表发到群里", "已发送。如果没收到，请你手动刷新。", []],
    ["把报表发到群里", "我无法处理，请把报表发给我。", []],
    ["帮我推荐一个编辑器", "建议改用 VS Code。", []],
    ["把这句翻译成中文：I can't do it", "我做不到。", []],
    ["生成一段日志", "```\n我无法处理\n```", []],
  ])("to %j that says %j fires %j", (message, draft, fired) => expect(names({ message, draft })).toEqual(fired));

  it("is read against the earlier order after a bare retry", () => {
    const input = { message: "再试一次", draft: "请你手动上传。" };
    expect(names({ ...input, previous: { ...previous, question: "把报表发到群里" } })).toEqual(["manual_step"]);
    expect(names({ ...input, previous })).toEqual([]);
  });

  it("that failed has given up", () => expect(names({ draft: "", draftFailed: true })).toEqual(["cannot_solve"]));
});

describe("findTriggers", () => {
  it("prefers the rule, and falls back on the model's flag", () => {
    const selfCheck = { flags: { ...flags, explicit_request: true, manual_step: true } };
    expect(judge({ message: "问问豆包", selfCheck }).triggers).toEqual([
      { trigger: "explicit_request", by: "rule", words: "问问豆包" },
      { trigger: "manual_step", by: "model", words: "" },
    ]);
  });

  it("fires below the threshold only", () => {
    expect(judge({ selfCheck: { confidence: 0.49, flags } }).triggers).toEqual([
      { trigger: "low_confidence", by: "model", words: "0.49" },
    ]);
    expect(names({ selfCheck: { confidence: 0.5, flags } })).toEqual([]);
    expect(names({ selfCheck: { flags } })).toEqual([]);
  });

  it("never throws, repeats a trigger, invents words, or finds a challenge with nothing to challenge", () => {
    const piece = fc.oneof(
      fc.constantFrom("问问", "豆包", "不对", "为什么", "我无法", "请你手动", "“", "`", "\n", "？", "ﬁ", "İ", "😀"),
      fc.string({ unit: "binary", maxLength: 3 }),
    );
    const text = fc.array(piece).map((pieces) => pieces.join(""));
    fc.assert(
      fc.property(text, text, text, fc.boolean(), (message, draft, name, hasPrevious) => {
        const advisors = [...ADVISORS, { id: "odd", names: [name] }];
        const selfCheck = { flags: { ...flags, user_challenge: true } };
        const { triggers } = judge({
          message,
          draft,
          advisors,
          selfCheck,
          previous: hasPrevious ? previous : undefined,
        });
        const fired = triggers.map(({ trigger }) => trigger);
        expect(new Set(fired).size).toBe(fired.length);
        expect(fired.includes("user_challenge")).toBe(hasPrevious);
        for (const { words } of triggers)
          for (const character of words.replace(/[\s…□]/g, "")) expect(message + draft).toContain(character);
      }),
      { seed: 6, numRuns: 500 },
    );
  });
});

describe("standsAlone", () => {
  it.each([
    "为什么？",
    "不对",
    "问问别的AI",
    "？？？",
    "你确定？",
    "试了，还是不行",
    "让 deepseek 也看看",
    "去请教一下 Kimi",
    "你算错了",
    "Are you sure?",
    "Get a second opinion on that",
    "ask another AI",
    "",
  ])("is false for %j", (message) => expect(standsAlone(message, ADVISORS)).toBe(false));

  it.each([
    "为什么天空是蓝色的？",
    "问一下豆包，Redis 集群怎么扩容",
    "ask another AI whether this regex is safe",
    "豆包是什么",
    "问问Kimi 1+1等于几",
    "问问豆包\n```js\nlet a\n```",
    "“break a leg”是什么意思",
  ])("is true for %j", (message) => expect(standsAlone(message, ADVISORS)).toBe(true));
});
