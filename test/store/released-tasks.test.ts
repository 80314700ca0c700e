// Today's code takes over tasks that the release left. test/fixtures/released-tasks.ts says how they were made.
import { describe, expect, onTestFinished, test } from "vitest";
import { viewOfTask } from "../../src/assistant/card/view.ts";
import { GROUP } from "../../src/sandbox/feishu/local-feishu.ts";
import { ok } from "../../src/support/result.ts";
import { RELEASED_TASKS, RELEASED_VIEWS, releasedDatabase, restoreChat } from "../fixtures/released-tasks.ts";
import { ticketTool } from "../fixtures/ticket-tool.ts";
import { advice, cast, drafted, inputOf, JUDGING, jobOf, json, lastRunId, toolResults } from "../support/scripts.ts";
import { VirtualWorld } from "../support/virtual-world.ts";

const OWNER = "ou_owner";
const CONCLUDED = "升级后的结论。";
const CONSULTED = "assessment plan consultation conclusion";
const SETTLED = "assessment plan consultation consultation disagreement resolution conclusion";

const favouringQwen = (call) => ({ outcome: "[1,10,9]", favours: inputOf(call).positions[2].source });

const PARTS = {
  ...JUDGING,
  draft: (call) => drafted(`升级后的草稿。${toolResults(call).map((result) => result.split("\n")[1])}`),
  conclude: json({ verdict: "correct", reason: "链接会过期", answer: CONCLUDED }),
  experiment: (call) => json({ ...favouringQwen(call), shown_by: lastRunId(call) }),
  weigh: (call) => json(inputOf(call).user_reply.includes("[1,10,9]") ? favouringQwen(call) : { favours: null }),
  execute: (call) => json({ outcome: "worked", report: "升级后部署好了。", shown_by: lastRunId(call) }),
};

function open(name: string) {
  const toolsRun: string[] = [];
  const tool = (name, effect) => ({ ...ticketTool, name, effect, run: async () => toolsRun.push(name) && ok("T-1") });
  const world = new VirtualWorld({
    db: releasedDatabase(name),
    script: cast(PARTS),
    tools: [tool(ticketTool.name, "changes"), tool("look_up", "reads"), tool("deploy", "delivers")],
    environment: { XIAREN_OWNERS: OWNER },
  });
  onTestFinished(() => world.stop());
  restoreChat(name, world.feishu.tenant);
  return { world, toolsRun, id: RELEASED_TASKS[name].question };
}

/** Every model call since the start: an advisor's name, or the assistant's job. */
const callsOf = (world) => world.models.calls.map((call) => (call.who === "assistant" ? jobOf(call) : call.who));

async function expectNoFault(world) {
  expect([world.errors, world.feishu.refusals, world.models.refusals]).toEqual([[], [], []]);
  expect(await world.bot.reasoning.context.archive.audit()).toEqual([]);
}

const consulting = (advisor: string) => `${advisor} grade ${advisor} grade ${advisor} grade conclude`;
const toldTo = (world, advisor: string) => world.models.callsTo(advisor)[0].messages.map(({ text }) => text);

/** `calls` and `tools` are all that may happen after the upgrade, so a repeated step fails the test. */
const OPEN = {
  read: {
    calls: "deepseek draft",
    answer: "升级后的草稿。",
    kinds: "assessment plan conclusion",
    also: (world) => expect(world.models.calls[0].messages.flatMap(({ pictures }) => pictures)).toHaveLength(1),
  },
  draft: { calls: "draft", answer: "升级后的草稿。", kinds: "assessment plan conclusion" },
  "draft, after a tool run": { calls: "draft", answer: "草稿。保留 24 小时", kinds: "assessment plan conclusion" },
  "draft, waiting for approval": {
    act: (world, id) => world.feishu.click(world.feishu.repliesTo(id)[1].id, "批准", { by: OWNER }),
    calls: "draft",
    tools: [ticketTool.name],
    answer: "草稿。T-1",
    kinds: "assessment plan conclusion",
  },
  plan: { calls: consulting("doubao"), kinds: CONSULTED },
  "consult, at the first poll": { calls: consulting("doubao"), kinds: CONSULTED },
  "consult, in a follow-up": {
    calls: "doubao grade doubao grade conclude",
    kinds: CONSULTED,
    also: (world) => expect(toldTo(world, "doubao")).toContain(advice("doubao")),
  },
  "consult, after a failover": {
    calls: consulting("qwen"),
    kinds: "assessment plan consultation plan consultation conclusion",
    also: (world, id) => expect(world.shown(id).match(/【切换AI】豆包 → 千问/g)).toHaveLength(1),
  },
  "consult, waiting for a person": {
    calls: consulting("doubao"),
    kinds: CONSULTED,
    also: (world, id) =>
      expect(world.feishu.repliesTo(id)[1]).toMatchObject({ buttons: [], text: expect.stringContaining("我重启过") }),
  },
  conclude: {
    calls: "conclude",
    kinds: CONSULTED,
    also: (world) => expect(world.jobs("conclude")[0].messages[1].text).toContain("doubao 的方案"),
  },
  "experiment, after a tool run": { calls: "experiment conclude", kinds: SETTLED },
  "experiment, waiting for evidence": {
    act: (world, id) => world.say({ text: "跑出来是 [1,10,9]", quote: world.card(id).id }),
    calls: "weigh conclude",
    kinds: SETTLED,
  },
  "experiment, with a reply to weigh": { calls: "weigh conclude", kinds: SETTLED },
  review: { calls: "review", answer: "复查后的答案。", kinds: "assessment plan consultation plan conclusion" },
  "execute, after a tool run": { calls: "execute", answer: "升级后部署好了。", kinds: `${CONSULTED} validation` },
  "a second round": {
    calls: consulting("qwen"),
    kinds: `${CONSULTED} validation attempt ${CONSULTED}`,
    also(world, id) {
      const [first, second] = world.records(id).filter(({ body }) => body.kind === "conclusion");
      expect(second.body.supersedes).toBe(first.id);
      expect(toldTo(world, "qwen").join()).toMatch(/【我的尝试】[\s\S]*综合答案/);
      expect(world.shown(id)).toContain("第 2 轮");
    },
  },
  "a challenge": {
    calls: consulting("doubao"),
    kinds: CONSULTED,
    also(world, id) {
      expect(toldTo(world, "doubao").join()).toMatch(/图片链接能保存多久[\s\S]*链接永久有效。/);
      expect(world.card(id).text).toContain("更正：链接会过期");
      expect(world.bodies(id, "conclusion")).toMatchObject([
        { supersedes: expect.any(String), rejected: ["链接永久有效。"] },
      ]);
    },
  },
};

test("every task in the fixture is tried", () => {
  expect(Object.keys({ ...OPEN, ...RELEASED_VIEWS }).sort()).toEqual(Object.keys(RELEASED_TASKS).sort());
});

test.each(Object.keys(OPEN))("a task left open is finished in its own card: %s", async (name) => {
  const { act, calls, tools = [], answer = CONCLUDED, kinds, also } = OPEN[name];
  const { world, toolsRun, id } = open(name);
  const card = world.card(id).id;
  const written = world.records(id);
  await world.pass(10);
  if (act) {
    expect([world.task(id).status, callsOf(world)]).toEqual(["waiting_user", []]);
    await act(world, id);
    await world.pass(10);
  }
  expect(world.task(id).status).toBe("done");
  expect(world.feishu.read(card)).toMatchObject({ streaming: false, text: expect.stringContaining(answer) });
  expect([callsOf(world).join(" "), toolsRun, world.kinds(id)]).toEqual([calls, tools, kinds]);
  expect(world.records(id).slice(0, written.length)).toEqual(written);
  also?.(world, id);
  await expectNoFault(world);
});

/**
 * Cards have changed in four ways: no trigger's name after the reason, a leaning, who was asked about an undecided
 * question, and a correction in the title.
 */
function inTodaysWords(view) {
  const today = JSON.parse(JSON.stringify(view).replace(/（(?:把握不足|用户质疑|无法解决)）/g, ""));
  if (today.header?.title.includes("等你提供证据")) {
    today.blocks.unshift({ kind: "text", text: "我没有依据偏向任何一方。" });
    const footer = today.blocks.find(({ text }) => text?.includes("未经其他 AI 复核"));
    footer.text = footer.text.replace("未经其他 AI 复核", "已请教 豆包、千问，没有得出结论");
  }
  if (today.blocks[0].text?.startsWith("更正"))
    today.header.title = today.header.title.replace(/^已复核 · (.*)/, "已更正 · $1 复核");
  return today;
}

test.each(Object.keys(RELEASED_VIEWS))("a task is drawn as the release drew it: %s", async (name) => {
  const { world, id } = open(name);
  await world.pass(10);
  expect(viewOfTask(world.bot.services, GROUP, world.task(id).id)).toEqual(inTodaysWords(RELEASED_VIEWS[name]));
  expect(callsOf(world)).toEqual([]);
  await expectNoFault(world);
});

describe("a button that the release drew", () => {
  const ANSWERED = [
    "reviewed",
    "reviewed after a challenge",
    "settled by evidence",
    "concluded by rules",
    "reviewed locally",
    "an unconfirmed opinion",
    "reused",
    "reviewed twice",
    "executed",
    "longer than a record",
  ];

  /** A long answer fills several cards, and only one of them has the buttons. */
  async function press(name: string, label: string) {
    const { world, id } = open(name);
    await world.pass(1);
    const kinds = world.kinds(id);
    const earlier = world.records(id).findLast(({ body }) => body.kind === "conclusion");
    await world.feishu.click(world.feishu.repliesTo(id).find(({ buttons }) => buttons.includes(label)).id, label);
    await world.pass(20);
    await expectNoFault(world);
    expect(world.task(id).status).toBe("done");
    return { world, id, earlier, added: world.kinds(id).slice(kinds.length).trim() };
  }

  test.each([
    ["plain", "问问其他AI", "先上传，再发送。"],
    ["reused", "重新请教", "综合答案"],
  ])("on a %s answer, %s consults about that answer", async (name, label, answer) => {
    const { world, id, added } = await press(name, label);
    expect([added, callsOf(world).join(" ")]).toEqual([CONSULTED, consulting("doubao")]);
    expect(toldTo(world, "doubao").join()).toContain(answer);
    expect(world.card(id).text).toContain(CONCLUDED);
  });

  test.each(ANSWERED)("已解决 validates the conclusion and keeps the answer: %s", async (name) => {
    const { world, id, earlier, added } = await press(name, "已解决");
    expect([added, callsOf(world)]).toEqual(["validation", []]);
    expect(world.bodies(id, "validation").at(-1)).toMatchObject({ conclusion: earlier.id, outcome: "pass" });
    expect(world.feishu.repliesTo(id).flatMap(({ buttons }) => buttons)).not.toContain("已解决");
    const kept = { executed: "已经部署好了。", "longer than a record": "全文到此结束。" }[name];
    expect(world.shown(id)).toContain(kept ?? earlier.body.decision.slice(0, 6));
  });

  test.each(ANSWERED)("没解决 starts another round: %s", async (name) => {
    const { world, id, earlier, added } = await press(name, "没解决");
    expect(added).toMatch(/^validation attempt assessment plan (consultation )+conclusion$/);
    expect(world.bodies(id, "conclusion").at(-1).supersedes).toBe(earlier.id);
    expect(world.card(id).text).toContain(CONCLUDED);
    expect(callsOf(world)).not.toContain("draft");
  });
});
