import { afterEach, describe, expect, it } from "vitest";
import { cast, drafted, JUDGING } from "../support/scripts.ts";
import { type VirtualOptions, VirtualWorld } from "../support/virtual-world.ts";

let world: VirtualWorld;
afterEach(() => world.stop());

function open(speakers: VirtualOptions["speakers"], parts = {}) {
  world = new VirtualWorld({ speakers, script: cast({ ...JUDGING, draft: drafted("开 20 个。"), ...parts }) });
}

describe("an AI that is asked for by name", () => {
  it.each([
    ["问问 Claude，连接池开多大", /你点名的 Claude.* 目前不可用，这次请教的是 豆包/],
    ["/ask claude 连接池开多大", /你点名的 Claude.* 目前不可用，这次请教的是 豆包/],
    ["问问 Gemini，连接池开多大", /你点名的 Gemini 目前不可用，这次请教的是 豆包/],
    ["/ask ChatGPT 连接池开多大", /你点名的 OpenAI 目前不可用，这次请教的是 豆包/],
    ["/ask Grok 连接池开多大", /你点名的 Grok 目前不可用，这次请教的是 豆包/],
    ["Ask Gemini how big the pool should be", /You asked for Gemini, which I cannot ask at present, so I asked /],
  ])("is said to be missing after %j, with who was asked instead", async (message, sentence) => {
    open(["assistant", "doubao"]);
    expect(await world.ask(message, 60)).toMatch(sentence);
    expect(world.asked()).toMatch(/^doubao/);
  });

  it("aims a bare /ask with an unknown AI's name at the last question", async () => {
    open(["assistant", "doubao"]);
    await world.ask("连接池开多大");
    const id = await world.say("/ask grok", 60);
    expect(world.shown(id)).toContain("你点名的 grok 目前不可用");
    expect(world.task(id).request.text).toBe("连接池开多大");
  });

  it("names the advisor that answered when the first substitute fails", async () => {
    open(["assistant", "doubao", "qwen"], { doubao: { status: 401 } });
    const shown = await world.ask("问问 Gemini，连接池开多大", 120);
    expect(shown.match(/这次请教的是 [^。]+/g)).toEqual(["这次请教的是 千问"]);
  });

  it("says so when nobody else can be asked", async () => {
    open(["assistant"]);
    expect(await world.ask("问问 Claude，连接池开多大", 60)).toMatch(/Claude.* 目前不可用，也没有请教到其他 AI/);
  });

  it("needs no such sentence when it is there", async () => {
    open(["assistant", "doubao", "qwen"]);
    expect(await world.ask("问问千问，连接池开多大", 60)).not.toContain("不可用");
    expect(world.asked()).toMatch(/^qwen/);
  });
});
