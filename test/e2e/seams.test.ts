import { describe, expect, test } from "vitest";
import { startTask } from "../../src/assistant/actions/start.ts";
import { TaskHandle } from "../../src/assistant/task/handle.ts";
import { ALICE, GROUP } from "../../src/sandbox/feishu/local-feishu.ts";
import { cast, drafted, JUDGING, unsure } from "../support/scripts.ts";
import { VirtualWorld } from "../support/virtual-world.ts";

const world = (parts = {}, options = {}) =>
  new VirtualWorld({ script: cast({ ...JUDGING, draft: unsure(), ...parts }), ...options });

describe("policy", () => {
  test("is the settings, then the operator's changes, then the chat's own", () => {
    const { policies } = world({}, { environment: { XIAREN_MODE: "strict" } }).bot.services;
    policies.change("operator", { confidenceThreshold: 0.6, dailyBudgetYuan: 9 });
    policies.change({ chat: "oc_a" }, { confidenceThreshold: 0.7 });
    expect(policies.policyFor("oc_a")).toMatchObject({ mode: "strict", confidenceThreshold: 0.7, dailyBudgetYuan: 9 });
    expect(policies.policyFor("oc_b").confidenceThreshold).toBe(0.6);
    policies.change({ chat: "oc_a" }, { confidenceThreshold: undefined });
    expect(policies.policyFor("oc_a").confidenceThreshold).toBe(0.6);
  });

  test.each([{ mode: "fast" }, { confidenceThreshold: 0.2 }, { dailyBudgetYuan: 0 }])(
    "%j holds at once, and only in its chat",
    async (change) => {
      const w = world();
      w.feishu.addChat("oc_other", "group");
      w.bot.services.policies.change({ chat: GROUP }, change);
      expect(await w.ask("超时是多久")).not.toContain("【发送完成】");
      expect(await w.ask({ text: "超时是多久", chat: "oc_other" })).toContain("【发送完成】");
    },
  );

  test("a chat that is offline uses no vendor, and its commands say so", async () => {
    const w = world();
    w.bot.services.policies.change({ chat: GROUP }, { mode: "offline" });
    await w.say("超时是多久");
    expect([w.asked(), w.jobs("draft")[0].tools.includes("generate_image")]).toEqual(["", false]);
    expect(await w.ask("/advisors")).toContain("offline");
  });

  test("a task keeps the policy that it began with, also through a restart", async () => {
    const w = world({ doubao: { end: "hang" } });
    const id = await w.say("超时是多久");
    w.bot.services.policies.change({ chat: GROUP }, { mode: "fast" });
    await w.crash();
    await w.pass(200);
    expect(w.bodies(id, "plan").map(({ plan }) => plan.mode)).toEqual(["standard", "standard"]);
    expect(w.shown(id)).toContain("已复核 · 千问");
  });

  test("but it asks no further vendor once the bot is offline", async () => {
    const w = world({ doubao: { end: "hang" } });
    await w.say("超时是多久");
    w.bot.services.policies.change("operator", { mode: "offline" });
    await w.pass(200);
    expect(w.asked()).toBe("doubao");
  });
});

describe("origin and destination", () => {
  async function start(w, kind, destination) {
    await w.pass(0);
    const request = { text: "超时是多久", people: [], attachments: [] };
    const asked = { chat: GROUP, asker: ALICE, conversation: ALICE, language: "zh", request, destination };
    const id = startTask(w.bot.services, { ...asked, origin: { kind, id: "s-1" } });
    await w.pass(5);
    return new TaskHandle(w.bot.services, w.bot.services.tasks.get("operator", id));
  }

  test("a schedule's task posts its card into the chat, and cites no message", async () => {
    const w = world();
    const { round } = await start(w, "schedule", { chat: GROUP });
    expect(w.feishu.messagesIn(GROUP).map(({ text }) => text)).toEqual([expect.stringContaining("综合答案")]);
    expect(round.assessment.body.evidence).toEqual([{ kind: "runtime", reference: "s-1", note: "schedule" }]);
  });

  test("a task for nobody is answered and recorded, and sends nothing", async () => {
    const w = world();
    const { answer, task } = await start(w, "evaluation", "nobody");
    expect([task.status, answer.basis, w.feishu.messagesIn(GROUP), w.errors]).toEqual(["done", "reviewed", [], []]);
  });
});

test("the task's state repeats nothing that was decided", async () => {
  const w = world();
  const id = await w.say("超时是多久");
  await w.click(id, "已解决");
  expect(JSON.stringify(w.task(id).state)).not.toMatch(/综合答案|low_confidence|reviewed|passed|correct/);
  expect(w.bodies(id, "conclusion")[0].verdict).toBe("correct");
});

test("a phase cannot be followed by one that the table does not name", async () => {
  const w = world({ draft: drafted("好。") });
  const handle = new TaskHandle(w.bot.services, w.task(await w.say("你好")));
  expect(() => handle.goTo("execute")).toThrow("execute cannot follow draft");
});
