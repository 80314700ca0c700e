// What real vendors and gateways are reported to do, played by the scripted models.
import { describe, expect, it } from "vitest";
import { ALICE } from "../../src/sandbox/feishu/local-feishu.ts";
import type { Tool } from "../../src/tools/tool.ts";
import { advice, cast, drafted, JUDGING, jobOf, toolResults, unsure } from "../support/scripts.ts";
import { VirtualWorld } from "../support/virtual-world.ts";

const CALL = '<tool_call>\n{"name":"run_js","arguments":{"code":"6*7"}}\n</tool_call>';

const remote = (name: string, parameters: Tool["parameters"]): Tool => ({
  name,
  description: name,
  parameters,
  effect: "reads",
  run: async () => ({ ok: true, value: "" }),
});

describe("a tool call written as text", () => {
  it("is run, and is at no moment on the card", async () => {
    const draft = (call) =>
      toolResults(call).length > 0
        ? drafted(`得 ${toolResults(call)[0].split("\n")[1]}`)
        : { text: `我来算。${CALL}`, paceMs: 1000 };
    const world = new VirtualWorld({ script: cast({ draft }) });
    const question = await world.say("六乘七", 1);
    for (let second = 0; second < 15; second++) {
      expect(world.shown(question)).not.toMatch(/tool|run_js"/);
      await world.pass(1);
    }
    expect(world.shown(question)).toContain("得 42");
  });

  it("is asked for again from an advisor, who has no tools", async () => {
    const doubao = (_, nth) => (nth === 1 ? CALL : `嘀咕\n</think>\n${advice("doubao")}`);
    const world = new VirtualWorld({ script: cast({ draft: unsure(), doubao }) });
    const shown = await world.ask("图片为什么发不出去", 60);
    expect(world.models.callsTo("doubao")[1].prompt).toContain("you have no tools");
    expect(shown).toContain("doubao 的方案");
    expect(world.dump()).not.toMatch(/嘀咕|tool_call/);
  });

  it("fails visibly when it stays unreadable", async () => {
    const world = new VirtualWorld({ script: () => "<｜DSML｜tool_calls>", speakers: ["assistant"] });
    expect(await world.ask("六乘七")).toMatch(/^(?!.*DSML).*断了/s);
  });
});

it("a signature is sent back from the stored step after a crash", async () => {
  const fields = { extra_content: { google: { thought_signature: "signed" } } };
  const steps = [{ toolCalls: [{ name: "run_js", arguments: { code: "1" }, fields }] }, { end: "hang" as const }];
  const world = new VirtualWorld({ script: cast({ draft: (_, nth) => steps[nth - 1] ?? drafted("好") }) });
  await world.say("算一下");
  await world.crash();
  await world.pass(5);
  expect(world.jobs("draft")[2].body.messages.at(-2).tool_calls).toMatchObject([fields]);
});

it.each([
  ["done", drafted("结果是 42。"), false],
  ["done", "结果是 42，另外", true],
  ["cut", drafted("结果是 42。"), true],
] as const)("a draft with no finish reason, %s after %j, is cut: %s", async (end, text, isCut) => {
  const world = new VirtualWorld({ script: () => ({ text, end }), speakers: ["assistant"] });
  expect((await world.ask("六乘七")).includes("断了")).toBe(isCut);
});

it("a follow-up replays the advisor's reasoning, which is not stored", async () => {
  const kimi = { text: advice("kimi"), thinking: "先想想" };
  const world = new VirtualWorld({
    script: cast({ ...JUDGING, draft: unsure(), kimi }),
    speakers: ["assistant", "kimi"],
  });
  await world.say("图片为什么发不出去", 60);
  expect(world.models.callsTo("kimi")[1].body.messages[1]).toMatchObject({ reasoning_content: "先想想" });
  expect(world.dump()).not.toContain("先想想");
});

it("a local advisor may take a minute before its headers", async () => {
  const doubao = (_, nth) => ({ text: advice("local"), delayMs: nth === 1 ? 70_000 : 0 });
  const world = new VirtualWorld({ script: cast({ draft: unsure(), doubao }), speakers: ["assistant"] });
  const { ARK_BASE_URL, ARK_API_KEY } = world.models.environment(["doubao"]);
  world.options.environment = {
    XIAREN_ENABLE: "ollama",
    OLLAMA_MODEL: "m",
    OLLAMA_BASE_URL: ARK_BASE_URL,
    OLLAMA_API_KEY: ARK_API_KEY,
  };
  await world.crash();
  const shown = await world.ask("图片为什么发不出去", 120);
  expect(shown).toContain("local 的方案");
  expect(shown).not.toContain("校验失败");
});

describe("a tool's schema", () => {
  it("is repaired so that Kimi takes it", async () => {
    const tools = [
      remote("mcp__notes__add", { type: "object", anyOf: [{ properties: { text: {} } }, { required: ["url"] }] }),
    ];
    const world = new VirtualWorld({ script: () => drafted("好的。"), speakers: ["kimi"], tools });
    await world.say("记一下");
    expect(world.models.refusals).toEqual([]);
    expect(world.models.calls[0].tools).toEqual(expect.arrayContaining(["mcp__notes__add", "run_js"]));
  });

  it("that is refused all the same costs that tool alone, and the log, the owner and the card say so", async () => {
    const error = { status: 400, body: { detail: "a tool's schema is invalid" } };
    const world = new VirtualWorld({
      script: (call) => (call.tools.includes("mcp__notes__add") ? { error } : drafted("好的。")),
      tools: [remote("mcp__notes__add", { type: "object" })],
      environment: { XIAREN_OWNERS: ALICE },
    });
    expect(await world.ask("记一下")).toMatch(/好的.*notes.*add/s);
    expect(world.models.calls.at(-1)?.tools).toEqual(world.models.calls[0].tools.slice(1));
    expect(world.feishu.directMessages(ALICE).filter(({ text }) => text.includes("schema is invalid"))).toHaveLength(1);
    expect(world.log).toContainEqual(expect.objectContaining({ tools: ["mcp__notes__add"] }));
  });
});

describe("a vendor that takes one request at a time", () => {
  it("drafts, advises and grades for several chats in turn, and no wait runs a clock down", async () => {
    let most = 0;
    const world = new VirtualWorld({
      speakers: ["kimi"],
      script(call) {
        most = Math.max(most, world.models.calls.filter(({ state }) => state === "open").length);
        if (!call.system) return { text: [..."嗯".repeat(19), advice("kimi")], paceMs: 15_000 };
        return { text: JUDGING[jobOf(call)] ?? unsure(), delayMs: 50_000 };
      },
    });
    const questions = [];
    for (const chat of ["oc_a", "oc_b", "oc_c", "oc_d", "oc_e"]) {
      questions.push(await world.say({ text: "图片为什么发不出去", chat }, 1));
    }
    await world.pass(3 * 3600);
    expect(most).toBe(1);
    expect(world.models.calls.filter(({ state }) => state !== "finished")).toEqual([]);
    for (const question of questions) expect(world.shown(question)).toContain("综合答案");
  });

  it("passes a draft on while it is busy", async () => {
    const world = new VirtualWorld({
      script: () => ({ text: drafted("好"), delayMs: 9000 }),
      speakers: ["doubao", "kimi"],
    });
    for (const chat of ["oc_a", "oc_b"]) await world.say({ text: "你好", chat }, 1);
    expect(world.asked()).toBe("kimi doubao");
  });
});
