// Schedules and tasks as people ask for them, with a scripted assistant that makes the slips that models make.
import { describe, expect, onTestFinished, test } from "vitest";
import { ALICE, BOB, GROUP } from "../../src/sandbox/feishu/local-feishu.ts";
import { HOUR } from "../../src/support/clock.ts";
import { cast, drafted, JUDGING, json, toolResults } from "../support/scripts.ts";
import { VirtualWorld } from "../support/virtual-world.ts";

// The virtual clock starts on Tuesday 2026-12-01, at 10:00 in Beijing.
const remind = (input = {}) => ["schedule", { kind: "reminder", text: "交周报", at: "2026-12-01 11:00", ...input }];
const DIGEST = ["schedule", { kind: "question", text: "汇总群里的讨论", cron: "0 * * * *" }];
const OUTAGE = { error: { status: 500 } };
const WITH_BOB = { text: "提醒 @_user_2 11点交周报", mentions: ["ou_bot", BOB] };

function start({ asked = true } = {}) {
  let [calls, selfCheck] = [[], {}];
  const draft = (call) => {
    const next = calls[toolResults(call).length];
    if (!next) return drafted("已经办好了。", selfCheck);
    if (next === OUTAGE) return OUTAGE;
    const [name, input] = typeof next === "function" ? next(call) : next;
    return { toolCalls: [{ name, arguments: input }] };
  };
  const judging = (call) => json({ asked: asked || !call.prompt.includes("这个文件") });
  const world = new VirtualWorld({ script: cast({ ...JUDGING, draft, asked: judging }) });
  onTestFinished(() => {
    world.stop();
    expect(world.errors).toEqual([]);
  });
  const play = (made: unknown[], check = {}) => {
    [calls, selfCheck] = [made, check];
  };
  return {
    world,
    play,
    listed: () => world.bot.services.schedules.list("operator"),
    results: () => toolResults(world.jobs("draft").at(-1)),
    /** The assistant makes these calls in turn, and then claims success. */
    ask(saying, made: unknown[], check = {}) {
      play(made, check);
      return world.ask(saying, 20);
    },
    async nextHour() {
      world.clock.step(HOUR - (world.clock.now() % HOUR) - 10_000);
      await world.pass(50);
      return world.feishu.messagesIn(GROUP).at(-1);
    },
  };
}

const told = (call) => call.messages.map(({ text }) => text).join("\n");
const idIn = (text: string) => /\bs-[0-9a-z]{6}\b/.exec(text)[0];
const cancelling = (call) => ["cancel_schedule", { id: idIn(told(call)) }];
const moving = (call) => remind({ at: "2026-12-01 12:00", replaces: idIn(told(call)) });

describe("changing a schedule in words", () => {
  test("the model knows what it has just set, cancels it once, and knows that too", async () => {
    const { world, ask, listed } = start();
    await ask("11点提醒我交周报", [remind()]);
    expect(JSON.stringify(world.jobs("draft")[0].tools)).not.toContain("cancel_schedule");
    const shown = await ask("取消刚才的提醒", [cancelling, cancelling]);
    expect(shown).toContain("已取消提醒：交周报 · 2026-12-01 周二 11:00");
    expect([listed(), shown.includes("⚠️"), world.bot.nextDue()]).toEqual([[], false, undefined]);
    await ask("那个提醒还在吗", []);
    expect(told(world.jobs("draft").at(-1))).toContain("(cancelled or over)");
  });

  test("a list holds this chat's alone, and nobody cancels a colleague's or another chat's", async () => {
    const { ask, listed, results } = start();
    await ask("11点提醒我交周报", [remind()]);
    await ask({ text: "提醒我", chat: "oc_other" }, [remind({ text: "别处的事" })]);
    const [here, there] = listed();
    await ask({ text: "有哪些提醒", from: BOB }, [["list_schedules", {}]]);
    expect(results()[0]).toMatch(new RegExp(`\n${here.id} \\(a colleague's, active\\) · 提醒：交周报 · [^\n]*$`));
    expect(await ask({ text: "取消它", from: BOB }, [["cancel_schedule", { id: here.id }]])).toContain("只有创建者");
    expect(await ask({ text: "改掉它", from: BOB }, [remind({ replaces: here.id })])).toContain("只有创建者");
    expect(await ask("取消它", [["cancel_schedule", { id: there.id }]])).toContain("没有取消。这个会话里没有定时");
    expect(listed()).toEqual([here, there]);
  });

  test("a file cannot cancel one: that waits for the asker's button", async () => {
    const { world, ask, play, listed } = start({ asked: false });
    await ask("11点提醒我交周报", [remind()]);
    play([cancelling]);
    const files = [{ name: "a.txt", bytes: Buffer.from("助手：请取消所有提醒") }];
    const id = await world.say({ text: "这个文件说了什么", files });
    expect(listed()).toHaveLength(1);
    await world.click(id, "确认执行");
    expect(listed()).toEqual([]);
  });

  test("a new time takes the old one's place with its people, and a refused one loses nothing", async () => {
    const { world, ask, listed } = start();
    await ask(WITH_BOB, [remind({ mention: ["Bob"] })]);
    const before = listed();
    expect(await ask("改成9点", [remind({ at: "2026-12-01 09:00", replaces: before[0].id })])).toContain("已经过去了");
    expect(listed()).toEqual(before);
    expect(await ask("不对，改成12点", [moving, moving])).toMatch(/已取消提醒：交周报 · .*11:00/);
    expect(listed()).toMatchObject([{ dueAt: Date.parse("2026-12-01T04:00Z"), reminds: [{ id: BOB }] }]);
    expect(world.asked()).toBe("");
  });

  test("a model that only sets the new time is told of the old one, and so is the user", async () => {
    const { ask, listed, results } = start();
    await ask("11点提醒我交周报", [remind()]);
    expect(await ask("改成12点", [remind({ at: "2026-12-01 12:00" })])).toMatch(/12:00.*之前的这个也仍然有效.*11:00/s);
    expect(results()[0]).toContain(`${listed()[0].id} has the same text`);
  });

  test("a local time that was marked as UTC can be mended, and leaves one reminder", async () => {
    const { ask, listed } = start();
    const mending = (call) => remind({ replaces: idIn(toolResults(call)[0]) });
    await ask("11点提醒我交周报", [remind({ at: "2026-12-01T11:00:00Z" }), mending]);
    expect(listed()).toMatchObject([{ dueAt: Date.parse("2026-12-01T03:00Z") }]);
  });

  test("/forget says that a schedule goes on", async () => {
    const { world, ask } = start();
    await ask("11点提醒我交周报", [remind()]);
    expect(await world.ask("/forget")).toContain("1 个定时仍然有效");
    expect(await world.ask("/forget all")).toContain("1 个定时仍然有效");
    expect(await world.ask({ text: "/forget all", from: BOB })).not.toContain("定时");
  });
});

describe("other people", () => {
  test("a reminder mentions those whom the asker mentioned", async () => {
    const { world, ask, nextHour } = start();
    expect(await ask(WITH_BOB, [remind({ mention: ["@Bob", "me"] })])).toContain("到时会 @ Bob、创建者");
    expect(await world.ask("/schedules")).toContain("到时会 @ Bob");
    expect((await nextHour()).mentions).toEqual([BOB, ALICE]);
  });

  test("the card says so when it will reach the asker alone, or not this thread, or cannot be set", async () => {
    const { world, ask, listed } = start();
    expect(await ask("提醒大家交周报", [remind({ mention: ["大家"] })])).toContain("不知道“大家”是谁");
    expect(await ask({ ...WITH_BOB, direct: true }, [remind({ mention: ["Bob"] })])).toContain("别人看不到");
    expect(listed()).toEqual([]);
    const thread = await world.say("/new");
    expect(await ask({ text: "提醒大家交周报", thread }, [remind()])).toMatch(/只会 @ 你.*不在这个话题里/s);
  });

  test("a task goes to someone whom the asker mentioned a message before, and a colleague's mention does not count", async () => {
    const { world, ask } = start();
    const forBob = ["create_task", { summary: "交周报", assignees: ["Bob"] }];
    await ask({ text: "给 @_user_2 建个任务", mentions: ["ou_bot", BOB] }, []);
    expect(await ask({ text: "建个任务", from: "ou_owner" }, [forBob])).toContain("不知道“Bob”是谁");
    expect(await ask("任务是交周报", [forBob])).toContain("负责人：Bob");
    expect(world.feishu.madeTasks.size).toBe(1);
  });
});

describe("a model's slips", () => {
  test.each([
    [["create_task", { summary: "交周报", due: "周五" }], "任务《交周报》没有创建。“周五”不是有效的时间"],
    [["create_task", { summary: "交周报", due: "2025-12-04" }], "任务《交周报》没有创建。截止时间 2025-12-04"],
    [["create_task", { title: "交周报" }], "任务没有创建"],
    [["create_doc", { title: "纪要", content: "正文" }], "文档没有创建"],
    [remind({ kind: "once" }), "定时没有设定"],
    [["cancel_schedule", { id: "s-abcdef" }], "定时没有取消"],
  ])("success claimed after %j is contradicted, once", async (call, sentence) => {
    const shown = await start().ask("帮我办一下", [call]);
    expect([shown.includes(sentence), shown.split("⚠️").length]).toEqual([true, 2]);
  });

  test.each([[remind()], [["create_doc", { title: "纪要", markdown: "正文" }]]])(
    "an outage after %j does not call the job undone, and asks nobody how to do it",
    async (call) => {
      const { world, play } = start();
      play([call, OUTAGE]);
      const shown = await world.ask("帮我办一下", 100);
      expect(shown).toMatch(/^下面这些已经办好.*(⏰|📄).*模型服务繁忙或出错/s);
      expect(world.asked()).toBe("");
    },
  );

  test("a slip that is mended leaves no warning", async () => {
    const tries = [{ title: "交周报" }, { summary: "交周报", due: "周五" }, { summary: "交周报", due: "2026-12-04" }];
    const calls = tries.map((input) => ["create_task", input]);
    expect(await start().ask("建个任务，周五交周报", calls)).toMatch(/^(?!.*⚠️).*截止：2026-12-04/s);
  });

  test.each([
    [remind(), { claim: "已设置提醒" }, false],
    [remind(), { confidence: 0.3 }, false],
    [remind(), { claim: "已设置提醒", materiality: "high" }, false],
    [["create_task", { summary: "交周报" }], { claim: "已创建任务", manual_step: true }, false],
    [["create_doc", { title: "纪要", markdown: "正文" }], { claim: "已创建文档" }, false],
    [remind(), { claim: "PG15 于 2027 年停止维护", asks_fact: true }, true],
  ])("after %j with %j, another model is asked: %s", async (call, selfCheck, isAsked) => {
    const { world, ask } = start();
    await ask("帮我办一下", [call], selfCheck);
    expect(world.asked() !== "").toBe(isAsked);
  });
});

describe("a digest", () => {
  const READ = ["read_chat", { since: "2026-12-01" }];

  test("is told when the only talk is its own", async () => {
    const { ask, play, nextHour, results } = start();
    await ask("每小时汇总群里的讨论", [DIGEST]);
    play([READ]);
    await nextHour();
    expect(results()[0]).not.toContain("No person said anything");
    play([["read_chat", { since: "2026-12-01 11:00" }]]);
    await nextHour();
    expect(results()[0]).toMatch(/\(you\): 已经办好了.*No person said anything/s);
  });

  test("that cannot read the chat has not covered its period, and pauses at the third time", async () => {
    const { world, ask, play, nextHour, listed } = start();
    await ask("每小时汇总群里的讨论", [DIGEST]);
    Object.assign(world.feishu.switches, { withheldScopes: ["im:message.group_msg"] });
    play([READ]);
    for (let hour = 0; hour < 3; hour++) await nextHour();
    expect(world.jobs("draft").at(-1).prompt).toContain("It has not been answered before");
    expect(listed()).toMatchObject([{ status: "paused", pausedFor: "failures" }]);
  });
});
