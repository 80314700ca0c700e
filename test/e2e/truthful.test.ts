// What the card, the commands and the next prompt say has to be what really happened.
import { describe, expect, test } from "vitest";
import { BOB } from "../../src/sandbox/feishu/local-feishu.ts";
import { fail } from "../../src/support/result.ts";
import { CODE, fakeChallenge } from "../hand-off/rig.ts";
import {
  advice,
  cast,
  drafted,
  inputOf,
  JUDGING,
  json,
  PIXEL,
  toolResults,
  unsure,
  using,
} from "../support/scripts.ts";
import { VirtualWorld } from "../support/virtual-world.ts";

const HANG = { end: "hang" };
const world = (parts = {}, options = {}) =>
  new VirtualWorld({ script: cast({ ...JUDGING, draft: unsure(), ...parts }), ...options });
const told = (call) => call.messages.map(({ text }) => text).join("\n");
const lastDraft = (w) => told(w.jobs("draft").at(-1));
const aboveTrail = (text) => text.slice(0, text.indexOf("请教过程"));

describe("advice that is taken back", () => {
  const DANGEROUS = "1. 运行 `rm -rf /data/cache`\n2. 重启服务";
  const alone = { speakers: ["assistant", "doubao"] };
  const grades = (later) => (_, nth) => json({ grade: "valid", ...(nth === 2 && later) });

  test.each([
    ["the model", grades({ grade: "unknown" })],
    ["plain rules", "好的。"],
  ])("is gone when %s finds that the advisor does not know", async (_, grade) => {
    const w = world({ grade, doubao: (_, nth) => (nth === 1 ? DANGEROUS : "抱歉，刚才说的不对。我不知道。") }, alone);
    expect(aboveTrail(await w.ask("缓存目录满了怎么办"))).not.toContain("rm -rf");
    await w.say({ text: "缓存目录满了怎么办", from: BOB });
    expect(lastDraft(w)).not.toContain("rm -rf");
  });

  test.each([
    ["the model", grades({ retracts: true })],
    ["plain rules", "好的。"],
  ])("gives way to what replaced it, when %s grades and nothing weighs", async (_, grade) => {
    const doubao = (_, nth) => (nth === 1 ? DANGEROUS : "刚才说的不对，请改为运行 `cache prune --safe`。");
    const text = aboveTrail(await world({ grade, doubao, conclude: "好的。" }, alone).ask("缓存目录满了怎么办"));
    expect([text.includes("cache prune"), text.includes("rm -rf")]).toEqual([true, false]);
  });
});

describe("an answer that was corrected", () => {
  async function corrected(draft = unsure("不清楚。", { subject: "数据库默认端口" })) {
    const conclude = (_, nth) =>
      json(
        nth === 1
          ? { answer: "默认端口是 3306。" }
          : { verdict: "correct", reason: "记混了", answer: "默认端口是 5432。" },
      );
    const w = world({ draft, conclude });
    await w.say("数据库默认端口是多少");
    await w.say("不对");
    return w;
  }

  test("reaches a colleague's draft only as its correction", async () => {
    const w = await corrected();
    await w.say({ text: "数据库默认端口是多少", from: BOB });
    expect(lastDraft(w).match(/From this chat's memory of 2026-12-01/g)).toHaveLength(1);
    expect([lastDraft(w).includes("5432"), lastDraft(w).includes("3306")]).toEqual([true, false]);
  });

  test("is marked in /memory and for search_memory", async () => {
    const searching = using("search_memory", { query: "3306" }, () => drafted("好。"));
    const w = await corrected((call, nth) => (nth > 2 ? searching(call) : unsure()));
    expect(await w.ask("/memory 3306")).toMatch(/已被 t-\w+ 更正/);
    await w.say({ text: "以前怎么说的", from: BOB });
    expect(toolResults(w.jobs("draft").at(-1))[0]).toContain("WRONG, and corrected");
  });
});

test("a conclusion is reused for the same question, and not for the same subject line", async () => {
  const w = world({ draft: unsure("也许吧。", { subject: "图片上传" }) });
  await w.click(await w.say("图片怎么上传"), "已解决");
  const other = await w.say({ text: "上传的图片最大能有多少 MB", from: BOB });
  expect(w.shown(other)).toContain("【Skill执行完成】");
  await w.click(other, "已解决", BOB);
  expect(await w.ask({ text: "图片怎么上传？", from: "ou_carol" })).toContain("沿用");
});

test("with the budget spent, replies to a card that waits for evidence call no model", async () => {
  const conclude = (call) => {
    const positions = [
      { source: "primary", position: "甲" },
      { source: inputOf(call).advice[0].source, position: "乙" },
    ];
    return json({ disagreement: { positions, question: "是哪个？" } });
  };
  const w = world({ conclude });
  const id = await w.say("选哪个库");
  await w.bot.services.shared.addSpend({
    provider: "p",
    model: "m",
    inputTokens: 1,
    outputTokens: 1,
    yuan: 50,
    purpose: "draft",
  });
  const calls = w.models.calls.length;
  for (let reply = 0; reply < 5; reply++) await w.say({ text: "是甲", images: [PIXEL], quote: w.card(id).id });
  expect([w.models.calls.length, w.task(id).status]).toEqual([calls, "waiting_user"]);
  expect(w.shown(id)).toContain("今天的预算（50 元）已经用完");
});

test("a question that waits its turn keeps the /new that came before it, and not the one after", async () => {
  const w = world({
    draft: (call) => ({ text: drafted("好。"), delayMs: call.prompt.includes("问题乙") ? 20_000 : 0 }),
  });
  for (const text of ["问题甲", "/new", "问题乙", "问题丙", "/new"]) await w.say(text, 1);
  await w.pass(30);
  expect(lastDraft(w).match(/问题./g)).toEqual(["问题乙", "问题丙"]);
});

describe("a content filter", () => {
  const filtering = (answer) => (call) =>
    told(call).includes("敏感词") ? { text: "", finishReason: "content_filter" } : drafted(answer(call));

  test("that refused one question is not sent it again as history", async () => {
    const w = world({ draft: filtering(() => "答案。") }, { speakers: ["assistant"] });
    await w.say("普通的问题");
    await w.say("带敏感词的问题");
    const before = w.jobs("draft").length;
    expect(await w.ask("下一个问题")).toBe("答案。");
    expect([w.jobs("draft").length - before, lastDraft(w).includes("普通的问题")]).toEqual([1, true]);
  });

  test("that refuses an earlier answer costs the history once, and the card says so", async () => {
    const w = world({ draft: filtering(({ prompt }) => (prompt.includes("第一") ? "有敏感词的回答。" : "答案。")) });
    await w.say("第一个问题");
    expect(await w.ask("第二个问题")).toMatch(/^答案。\n.*没有带上它们/);
    expect(await w.ask("第三个问题")).not.toContain("没有带上");
    expect(lastDraft(w)).toContain("第二个问题");
  });
});

/** The first advisor meets a captcha, once. */
function withCaptcha(w) {
  const { roster } = w.bot.services;
  const { get } = roster;
  const challenges = [fakeChallenge("picture")];
  challenges[0].picture = async () => PIXEL;
  const open = (id) => ({
    async ask(...asking) {
      const challenge = challenges.pop();
      return challenge
        ? fail({ kind: "needs_human", detail: "", challenge })
        : get(id)
            .connection.open()
            .ask(...asking);
    },
  });
  roster.get = (id) => ({ ...get(id), connection: { open: () => open(id) } });
  return w;
}

describe("/status shows the step and the poll of the card", () => {
  test("at each poll", async () => {
    const w = world({ doubao: HANG });
    await w.say("超时是多久", 21);
    for (const [poll, next] of [
      [1, 40],
      [3, 60],
      [6, 0],
    ]) {
      const status = await w.ask("/status", next || 1);
      expect(status).toMatch(new RegExp(`正在请教 豆包 · 3/6 轮询[\\s\\S]*【轮询第${poll}次】未获取响应`));
      expect(status).not.toContain("还没有豆包的回答记录");
    }
  });

  test("during follow-ups", async () => {
    const w = world({ doubao: (_, nth) => (nth < 3 ? advice("doubao") : HANG) });
    await w.say("超时是多久");
    expect(await w.ask("/status")).toMatch(/5\/6 追问[\s\S]*【追问第1次】/);
  });

  test("while a captcha waits", async () => {
    const w = withCaptcha(world());
    await w.say("超时是多久");
    expect(await w.ask("/status")).toContain("正在请教 豆包 · 等待验证");
  });
});

test("a captcha is in the records, and is not passed on as a fix that failed", async () => {
  const w = withCaptcha(world());
  const id = await w.say("超时是多久");
  expect(JSON.stringify(w.records(id))).toContain("needs_human");
  await w.say(`/code ${CODE}`);
  expect(w.shown(id)).toContain("已复核 · 豆包");
  expect(await w.ask("/explain")).toContain("遇到了登录或验证码");
  expect(inputOf(w.jobs("conclude")[0]).failed_attempts).toEqual([]);
});

test("a second round, running or stopped, says who reviewed the first answer and that it did not solve it", async () => {
  const w = world({ qwen: HANG });
  const id = await w.say("图片怎么上传");
  await w.click(id, "没解决");
  const labelled = /上一轮的回答：豆包 复核过，已标记为没解决\n综合答案/;
  expect(w.shown(id)).toMatch(labelled);
  await w.say("/stop");
  expect(w.shown(id)).toMatch(labelled);
  expect(w.shown(id)).not.toContain("未经");
});
