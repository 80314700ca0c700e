import { describe, expect, test } from "vitest";
import { ALICE, BOB } from "../../src/sandbox/feishu/local-feishu.ts";
import { advice, cast, drafted, inputOf, JUDGING, json, unsure } from "../support/scripts.ts";
import { VirtualWorld } from "../support/virtual-world.ts";

const QUESTION = "生成的图片怎样才能出现在群里";
const HANG = { end: "hang" } as const;
const world = (parts = {}, options = {}) =>
  new VirtualWorld({ script: cast({ draft: unsure(), ...parts }), ...options });
const inOrder = (...parts: string[]) => new RegExp(parts.join("[^]*"));
const statuses = (w, id) => w.bodies(id, "consultation").map(({ advisor, status }) => `${advisor} ${status}`);

describe.each([
  ["a model that judges", JUDGING, "综合答案", "alternative"],
  ["a model that returns junk", {}, "doubao 的方案", "inconclusive"],
  [
    "a model that is down after the draft",
    { grade: { error: { status: 500 } }, conclude: { unreachable: true } },
    "doubao 的方案",
    "inconclusive",
  ],
])("with %s", (_, parts, answer, stance) => {
  test("doubt runs the six steps in one card, without waiting for a poll", async () => {
    const w = world({ ...parts, doubao: { text: advice("doubao"), delayMs: 300 } });
    const id = await w.say(QUESTION, 4);
    expect(w.feishu.repliesTo(id)).toHaveLength(1);
    expect(w.card(id)).toMatchObject({
      streaming: false,
      buttons: ["已解决", "没解决", "查看依据"],
      card: { header: { template: "green" } },
    });
    expect(w.shown(id)).toMatch(
      inOrder(
        answer,
        "【发送完成】",
        "【校验通过】",
        "【轮询第1次】已获取响应",
        "【自检通过】",
        "【追问第1次】",
        "【追问第2次】",
        "【Skill执行完成】",
        "也许和链接",
      ),
    );
    expect(w.asked()).toBe("doubao doubao doubao");
    expect(w.kinds(id)).toBe("assessment plan consultation conclusion");
    const [consultation] = w.bodies(id, "consultation");
    expect(consultation).toMatchObject({ stance, usage: { input_tokens: expect.any(Number) } });
    expect(consultation.diagnostic?.includes("规则") ?? false).toBe(stance === "inconclusive");
    expect(w.bodies(id, "conclusion")[0]).toMatchObject({ reviewed_by: ["doubao"], independent_review_count: 1 });
    expect(await w.ask("/explain")).toMatch(inOrder("30%", "豆包"));
    expect([w.errors, w.feishu.refusals]).toEqual([[], []]);
  });

  test("failover goes in priority order, each advisor with a plan of its own", async () => {
    const grade = (call) =>
      inputOf(call).conversation[0].answer.includes("不知道") ? json({ grade: "unknown" }) : JUDGING.grade;
    const w = world({
      ...parts,
      ...(parts === JUDGING && { grade }),
      doubao: HANG,
      qwen: { error: { status: 500 } },
      kimi: "抱歉，我不知道。",
    });
    const id = await w.say(QUESTION, 139);
    expect(w.card(id).text).toMatch(inOrder("正在请教 豆包 · 3/6 轮询", "暂定", "【轮询第6次】未获取响应"));
    expect(w.asked()).toBe("doubao");
    await w.pass(20);
    expect(w.asked()).toBe("doubao qwen qwen qwen kimi deepseek deepseek deepseek");
    expect(w.models.callsTo("doubao")[0].state).toBe("closed");
    expect(w.models.callsTo("qwen").map(({ at }) => at - w.task(id).createdAt)).toEqual([140_000, 145_000, 150_000]);
    expect(w.shown(id)).toMatch(
      inOrder(
        "【轮询第7次】未获取响应",
        "【切换AI】豆包 → 千问，原因：",
        "【切换AI】千问 → Kimi",
        "【切换AI】Kimi → DeepSeek",
        "【Skill执行完成】",
      ),
    );
    expect(statuses(w, id)).toEqual(["doubao timeout", "qwen error", "kimi no_answer", "deepseek completed"]);
    expect(w.bodies(id, "plan")).toHaveLength(4);
    expect(w.feishu.repliesTo(id).map(({ mentions }) => mentions)).toEqual([[], [ALICE]]);
  });
});

test("a challenge carries the original question and the disputed answer, and opens with a verdict", async () => {
  const w = world({ ...JUDGING, draft: (_, nth) => drafted(nth === 1 ? "链接永久有效。" : "我认为如此。") });
  const first = await w.say("图片链接能保存多久");
  const id = await w.say("为什么？");
  expect(w.models.callsTo("doubao")[0].prompt).toMatch(
    inOrder(
      "【背景】",
      "图片链接能保存多久",
      "为什么？",
      "【我的尝试】",
      "链接永久有效。 → 结果：有争议",
      "【问题】",
      "【请帮我】",
    ),
  );
  expect(w.shown(id)).toMatch(/^已更正 · 豆包 复核\n\W*更正：链接会过期/);
  expect(w.shown(id)).toContain("因为你说「为什么");
  const [assessment, , conclusion] = w.records(first);
  expect(w.bodies(id, "assessment")[0]).toMatchObject({
    follows: assessment.id,
    materiality: "material",
    confidence: "medium",
  });
  expect(w.bodies(id, "conclusion")[0]).toMatchObject({ supersedes: conclusion.id, rejected: ["链接永久有效。"] });
});

test.each([
  [json({ verdict: "keep", reason: "文档如此", answer: "不变。" }), "维持原答案：文档如此", "green"],
  [json({ verdict: "correct", answer: "你说得对。" }), "尚无定论", "orange"],
  ["junk", "尚无定论", "orange"],
])("after a challenge, %s opens with %s", async (conclude, verdict, template) => {
  const w = world({ conclude, draft: drafted("是 60 秒。") });
  await w.say("超时是多久");
  const { text, card } = w.card(await w.say("不对"));
  expect([text.split("\n")[1], card.header.template]).toEqual([expect.stringContaining(verdict), template]);
});

test.each([
  [0.5, ""],
  [0.49, "doubao doubao doubao"],
])("confidence %s", async (confidence, asked) => {
  const w = world({ draft: drafted("可以。", { confidence }) });
  await w.say(QUESTION);
  expect(w.asked()).toBe(asked);
});

test("a conclusion that the model leaves undecided is orange, challenged or not", async () => {
  const w = world({ conclude: json({ verdict: "undecided", reason: "没有依据", answer: "说不准。" }) });
  expect(w.card(await w.say(QUESTION)).card.header.template).toBe("orange");
});

test("without a trailer, confidence is shown as unknown and the rules decide", async () => {
  const w = world({ draft: "抱歉，我无法完成这个任务。" });
  expect(await w.ask(QUESTION)).toMatch(inOrder("因为草稿里说", "自评把握未知"));
});

test.each(["问一下 Kimi，Redis 怎么扩容", "/ask kimi Redis 怎么扩容"])(
  "%s asks the named advisor first",
  async (text) => {
    const w = world({ draft: drafted("加节点。") });
    await w.say(text);
    expect(w.asked()).toBe("kimi kimi kimi");
  },
);

test("the button reviews a plain answer in the same card, once, and only for its asker", async () => {
  const w = world({ ...JUDGING, draft: drafted("加节点。") });
  const id = await w.say("Redis 怎么扩容");
  expect(await w.click(id, "问问其他AI", BOB)).toContain("只有提问的人");
  const clicks = [w.feishu.click(w.card(id).id, "问问其他AI"), w.feishu.click(w.card(id).id, "问问其他AI")];
  expect((await Promise.all(clicks)).map(({ toast }) => toast.type).sort()).toEqual(["info", "success"]);
  await w.pass(5);
  expect(w.shown(id)).toContain("【Skill执行完成】");
  expect(w.asked()).toBe("doubao doubao doubao");
  await w.click(id, "查看依据");
  await w.click(id, "查看依据", BOB);
  expect(w.feishu.repliesTo(w.card(id).id).map(({ text }) => text)).toEqual([expect.stringContaining("豆包")]);
});

test("a bare /ask reviews the last answer, and says what to do when there is none", async () => {
  const w = world({ draft: drafted("加节点。") });
  expect(await w.ask("/ask")).toContain("想请教什么");
  await w.say("Redis 怎么扩容");
  expect(await w.ask("/ask")).toContain("【Skill执行完成】");
  expect(w.models.callsTo("doubao")[0].prompt).toMatch(inOrder("Redis 怎么扩容", "加节点。"));
});

test("a valid answer shows at once as tentative, while the follow-ups go on", async () => {
  const w = world({ doubao: (_, nth) => (nth === 1 ? advice("doubao") : HANG) });
  const id = await w.say(QUESTION);
  expect(w.card(id)).toMatchObject({
    streaming: true,
    buttons: ["停止"],
    text: expect.stringMatching(inOrder("5/6 追问", "豆包 的暂定方案", "b64_json")),
  });
});

test("if its follow-up fails and nobody does better, it is an unconfirmed opinion", async () => {
  const w = world(
    { doubao: (_, nth) => (nth === 1 ? advice("doubao") : { error: { status: 500 } }) },
    { speakers: ["assistant", "doubao"] },
  );
  const id = await w.say(QUESTION, 30);
  expect(w.shown(id)).toMatch(inOrder("未经确认的意见", "doubao 的方案", "【Skill执行异常】，异常点：豆包"));
  expect(w.bodies(id, "conclusion")[0]).toMatchObject({ reviewed_by: [], independent_review_count: 0 });
});

test("slow headers never cause a second paid request", async () => {
  const w = world({ doubao: (_, nth) => ({ text: advice("doubao"), delayMs: nth === 1 ? 12_000 : 0 }) });
  expect(await w.ask(QUESTION, 20)).toMatch(
    inOrder("【校验失败】", "【校验失败】", "【校验通过】", "【Skill执行完成】"),
  );
  expect(w.asked()).toBe("doubao doubao doubao");
});

test("when everyone fails, the card says what happened to each and gives the local review", async () => {
  const w = world(
    { review: JUDGING.review, doubao: { error: { status: 401 } }, qwen: "建议多看看文档，从整体思路上考虑。" },
    { speakers: ["assistant", "doubao", "qwen"] },
  );
  const id = await w.say(QUESTION);
  expect(w.shown(id)).toMatch(
    inOrder(
      "未经复核",
      "复查后的答案。",
      "【Skill执行异常】，异常点：豆包：密钥",
      "千问：追问三轮",
      "/ask",
      "最有力的另一种可能：权限不足",
    ),
  );
  expect(w.bodies(id, "plan").at(-1).plan).toMatchObject({ outcome: "decide_locally", selected: [] });
  await w.say("另一个问题");
  expect(w.models.callsTo("doubao")).toHaveLength(1);
});

test("with nobody to ask there is the local review, and no marker", async () => {
  const text = await world(JUDGING, { speakers: ["assistant"] }).ask(QUESTION);
  expect(text).toContain("复查后的答案。");
  expect(text).not.toContain("【");
});

test("a mode that suppresses a trigger says so", async () => {
  const w = world({}, { environment: { XIAREN_MODE: "fast" } });
  expect(await w.ask(QUESTION)).toContain("fast");
  expect(w.asked()).toBe("");
});

test("a draft that fails is consulted about", async () => {
  const w = world({ draft: { error: { status: 500 } } });
  expect(await w.ask(QUESTION)).toMatch(inOrder("doubao 的方案", "模型服务繁忙", "【Skill执行完成】"));
});

test("with one key the fast model drafts, the strong one advises, and the card admits it", async () => {
  const script = (call) => (call.system.includes("<self-check>") ? unsure() : advice("deepseek"));
  const w = new VirtualWorld({ script, speakers: ["deepseek"] });
  const id = await w.say(QUESTION);
  expect(w.shown(id)).toContain("同厂商复核，非独立意见");
  expect(w.models.calls.slice(0, 2).map(({ model }) => model)).toEqual(["deepseek-flash", "deepseek-v4-pro"]);
  expect(w.bodies(id, "conclusion")[0].independent_review_count).toBe(0);
});

test("a budget of two asks two side by side, and replaces the one that fails", async () => {
  const w = world({ ...JUDGING, draft: unsure("删库。", { materiality: "high" }), doubao: HANG });
  const id = await w.say(QUESTION);
  expect(w.asked()).toBe("doubao qwen qwen qwen");
  await w.pass(140);
  expect(w.bodies(id, "conclusion")[0]).toMatchObject({ reviewed_by: ["qwen", "kimi"], independent_review_count: 2 });
});

test.each([
  ["/stop", (w) => w.say("/stop")],
  ["the button", (w, id) => w.click(id, "停止")],
  ["a recall", (w, id) => w.feishu.recall(id).acked.then(() => w.pass(2))],
])("%s cancels at once", async (_, cancel) => {
  const w = world({ doubao: HANG });
  const id = await w.say(QUESTION);
  expect(await w.ask({ text: "/stop", from: BOB, quote: w.card(id).id })).toContain("只有提问的人");
  await cancel(w, id);
  expect(w.models.callsTo("doubao")[0].state).toBe("closed");
  expect(w.card(id)).toMatchObject({ streaming: false, card: { header: { template: "grey" } } });
  await w.pass(300);
  expect([w.asked(), statuses(w, id), w.task(id).status]).toEqual(["doubao", ["doubao cancelled"], "cancelled"]);
});

test("a card is not written until the answer to a click on it has had time to get back", async () => {
  const w = world({ doubao: HANG });
  const id = await w.say(QUESTION);
  await w.feishu.click(w.card(id).id, "停止");
  await w.pass(0.2);
  expect([w.task(id).status, w.card(id).streaming]).toEqual(["cancelled", true]);
  await w.pass(0.2);
  expect([w.card(id).streaming, w.feishu.refusals]).toEqual([false, []]);
});

test("a restart goes on in the same card, and repeats only the exchange in flight", async () => {
  const w = world({ ...JUDGING, doubao: (_, nth) => (nth === 2 ? HANG : advice("doubao")) });
  const id = await w.say(QUESTION);
  await w.crash();
  await w.pass(5);
  expect(w.feishu.repliesTo(id)).toHaveLength(1);
  expect(w.shown(id).match(/【发送完成】|【追问第\d次】/g)).toEqual(["【发送完成】", "【追问第1次】", "【追问第2次】"]);
  expect([w.jobs("draft").length, w.models.callsTo("doubao").length]).toEqual([1, 4]);
  expect(w.models.callsTo("doubao")[2].messages.map(({ text }) => text)).toContain(advice("doubao"));
});

test("an effect that keeps crashing the process fails visibly after three tries; planned stops do not count", async () => {
  const w = world({ doubao: HANG });
  const id = await w.say(QUESTION);
  for (let stops = 0; stops < 4; stops++) {
    w.stop();
    w.start();
    await w.pass(2);
  }
  for (let crashes = 0; crashes < 3; crashes++) {
    expect(w.task(id).status).toBe("running");
    await w.crash();
    await w.pass(2);
  }
  expect(w.card(id)).toMatchObject({
    streaming: false,
    text: expect.stringMatching(inOrder("也许和链接", "【Skill执行异常】，异常点：同一步连续三次")),
  });
});

test("a record that the writer refuses fails the task visibly", async () => {
  const w = world();
  const { book } = w.bot.services;
  const { write } = book;
  book.write = (input, context) =>
    write(
      input.record.kind === "conclusion" ? { ...input, record: { ...input.record, consultations: [] } } : input,
      context,
    );
  const id = await w.say(QUESTION);
  expect([w.task(id).status, w.shown(id)]).toEqual([
    "failed",
    expect.stringContaining("【Skill执行异常】，异常点：内部错误"),
  ]);
});
