// What becomes of an answer after it has been corrected.
import { describe, expect, test } from "vitest";
import { BOB } from "../../src/sandbox/feishu/local-feishu.ts";
import { advice, cast, drafted, inputOf, JUDGING, json, using } from "../support/scripts.ts";
import { VirtualWorld } from "../support/virtual-world.ts";

const HANG = { end: "hang" };
const correcting = (nth) => json({ verdict: "correct", reason: `理由${nth}`, answer: `答案${nth}` });

async function corrected(parts = {}) {
  const draft = (_, nth) => drafted(nth === 1 ? "直接删掉就行。" : "我再想想。");
  const w = new VirtualWorld({ script: cast({ ...JUDGING, draft, conclude: (_, nth) => correcting(nth), ...parts }) });
  const wrong = await w.say("这个目录能删吗");
  const correction = await w.say({ text: "不对吧", from: BOB, quote: w.card(wrong).id });
  return { w, wrong, correction };
}

const lastDraft = (w) => JSON.stringify(w.jobs("draft").at(-1).messages.slice(1));

describe("an answer that a colleague got corrected", () => {
  test("is not the one on trial when it is challenged again: its correction is", async () => {
    const { w, wrong } = await corrected();
    await w.say({ text: "你确定吗", quote: w.card(wrong).id });
    expect(inputOf(w.jobs("conclude")[1]).doubted_answer).toBe("答案1");
  });

  test("comes with its correction in its asker's history", async () => {
    const { w } = await corrected();
    await w.say("那日志呢");
    expect(lastDraft(w)).toMatch(/直接删掉就行[\s\S]*答案1/);
  });

  test("cannot be reopened or marked solved, which would lose the correction", async () => {
    const { w, wrong } = await corrected();
    expect(w.card(wrong).buttons).toEqual([]);
    await w.say(`/solved ${w.task(wrong).id}`);
    expect(w.bodies(wrong, "validation")).toEqual([]);
  });

  test("shows the newest correction when the first is corrected too", async () => {
    const { w, wrong, correction } = await corrected();
    await w.say({ text: "不对吧", quote: w.card(correction).id });
    expect(w.card(wrong).text).toContain("答案2");
    expect(w.card(wrong).text).not.toContain("答案1");
  });

  test("does not give the reason for keeping the correction as what was wrong", async () => {
    const keeping = json({ verdict: "keep", reason: "它本来就对", answer: "答案2" });
    const { w, wrong, correction } = await corrected({ conclude: (_, nth) => (nth === 1 ? correcting(1) : keeping) });
    await w.click(correction, "没解决", BOB);
    expect(w.card(wrong).text).toMatch(/^这个回答已被更正\n\*\*更正\*\*\n答案2/);
  });

  test("is marked at once, while the new plan is still being carried out", async () => {
    const conclude = json({ verdict: "correct", reason: "理由", answer: "答案", execute: true });
    const { w, wrong } = await corrected({ conclude, execute: HANG });
    expect(w.card(wrong).text).toMatch(/^这个回答已被更正/);
  });

  test("is announced also when the new plan fails and a further round follows", async () => {
    const first = json({ verdict: "correct", reason: "理由", answer: "答案", execute: true });
    const { w, correction } = await corrected({
      conclude: (_, nth) => (nth === 1 ? first : json({ verdict: "keep", answer: "答案" })),
      execute: using("run_js", { code: "throw 1" }, () => json({ outcome: "failed", report: "没跑通" })),
    });
    expect(w.bodies(correction, "conclusion")).toHaveLength(2);
    expect(
      w.feishu
        .repliesTo(correction)
        .slice(1)
        .map(({ text }) => text),
    ).toEqual([expect.stringContaining("更正：理由")]);
  });

  test("no longer quotes a correction that was forgotten", async () => {
    const { w, wrong, correction } = await corrected();
    await w.say({ text: `/forget ${w.task(correction).id}`, from: BOB });
    expect(w.card(wrong).text).not.toContain("答案1");
  });
});

test("a challenge takes the place of a second opinion that is still on its way", async () => {
  const w = new VirtualWorld({
    script: cast({
      ...JUDGING,
      draft: drafted("是 3306。", { claim: "3306" }),
      doubao: (call) => (call.system ? { text: "5432", delayMs: 20_000 } : advice("doubao")),
      compare: json({ agree: false, reason: "端口不同" }),
    }),
  });
  const id = await w.say("PostgreSQL 的默认端口是多少");
  await w.say("不对吧", 60);
  expect(w.jobs("conclude")).toHaveLength(1);
  expect(w.card(id).text).toMatch(/^这个回答已被更正/);
});

test("a correction holds when a round that was already running upholds the wrong answer", async () => {
  const slowly = { text: ["是 ", "3306", "。"], paceMs: 9000 };
  const w = new VirtualWorld({
    script: cast({
      ...JUDGING,
      draft: (_, nth) => drafted("是 3306。", { claim: nth === 1 ? "3306" : "" }),
      doubao: (_, nth) => (nth === 2 ? slowly : "5432"),
      compare: json({ agree: false, reason: "端口不同" }),
      conclude: (_, nth) => (nth === 1 ? correcting(1) : json({ verdict: "keep", answer: "就是 3306。" })),
    }),
  });
  const id = await w.say("PostgreSQL 的默认端口是多少");
  const correction = await w.say("不对吧", 90);
  expect(w.bodies(id, "conclusion").at(-1).verdict).toBe("keep");
  expect(w.card(id).text).toMatch(/^这个回答已被更正\n\*\*更正：理由1/);
  expect(w.bot.services.recall.correctionOf(w.task(id).chat, w.task(id).id)).toBe(w.task(correction).id);
});

test("a further round's advisor is not given a rejected draft as merely untested", async () => {
  const w = new VirtualWorld({ script: cast({ ...JUDGING, draft: drafted("直接删掉就行。") }) });
  const id = await w.say("这个目录能删吗");
  await w.click(id, "问问其他AI");
  await w.click(id, "没解决");
  expect(w.models.callsTo("qwen")[0].prompt).toContain("直接删掉就行。 → 结果：复核后已放弃");
});
