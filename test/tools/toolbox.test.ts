import { describe, expect, it } from "vitest";
import { chatRig, SPEND, scriptedVision } from "./support/chat.ts";
import { contextOf, fixture } from "./support/harness.ts";

const PICTURE = fixture("report.png");
const imageModel = { estimate: SPEND, generate: async () => ({ ok: true, value: { bytes: PICTURE, spend: SPEND } }) };
const ocr = async () => ({ ok: true, value: "scripted lines" });

describe("what is offered", () => {
  const ALWAYS = ["send_file", "send_chart", "search_memory", "read_feishu_doc"];
  const unused = () => Promise.reject(new Error("Listing must not run a tool."));
  const mcpServers = { tools: async () => [{ name: "mcp__a__b" }] };
  const everything = { imageModel, ocr, fetchPublic: unused, quickJs: unused, mcpServers };

  it.each([
    ["nothing is configured", {}, ALWAYS],
    ["all is", everything, ["generate_image", "read_image", ...ALWAYS, "fetch_url", "run_js", "mcp__a__b"]],
    ["offline", { ...everything, offline: true }, ["read_image", ...ALWAYS, "run_js"]],
  ])("when %s", async (_, parts, names) => {
    expect((await chatRig().toolbox(parts)).map((tool) => tool.name)).toEqual(names);
  });

  it("refuses arguments of the wrong shape", async () => {
    for (const tool of await chatRig().toolbox({ ...everything, mcpServers: undefined })) {
      expect(tool.parameters.type).toBe("object");
      for (const input of [null, "text", [], { prompt: 1, image: 0, name: 1, query: 1, url: 1, code: 1 }]) {
        expect(await tool.run(input, contextOf())).toMatchObject({ error: { kind: "bad_arguments" } });
      }
    }
  });
});

describe("generate_image", () => {
  it("uploads the picture and delivers it", async () => {
    const { run, feishu } = chatRig();
    const context = contextOf();
    expect((await run("generate_image", { prompt: "一只虾" }, context, { imageModel })).ok).toBe(true);
    expect(context).toMatchObject({ delivered: [{ kind: "image" }], spent: [SPEND] });
    expect(feishu.tenant.resources.get(context.delivered[0].key).bytes).toEqual(PICTURE);
  });

  it("counts the spend and names the scope when the upload is refused", async () => {
    const { run, feishu } = chatRig();
    feishu.switches.withheldScopes = ["im:resource", "im:resource:upload"];
    const context = contextOf();
    const { error } = await run("generate_image", { prompt: "一只虾" }, context, { imageModel });
    expect(error).toEqual({ kind: "setup", message: expect.stringContaining("im:resource") });
    expect(context).toMatchObject({ delivered: [], spent: [SPEND] });
  });

  it.each([
    ["setup", async () => ({ ok: false, error: { kind: "unknown_model", detail: "404" } })],
    ["failed", async () => ({ ok: false, error: { kind: "filtered", detail: "400" } })],
    ["failed", () => Promise.reject(new Error("a bug"))],
  ])("sorts a model's failure as %s", async (kind, generate) => {
    const result = await chatRig().run("generate_image", { prompt: "虾" }, contextOf(), {
      imageModel: { ...imageModel, generate },
    });
    expect(result).toMatchObject({ error: { kind } });
  });
});

describe("read_image", () => {
  async function setUp() {
    const rig = chatRig();
    const file = await rig.attach({ file: { name: "a.log", bytes: Buffer.from("text") } });
    const context = contextOf({ attachments: [...file, ...(await rig.attach({ images: [PICTURE] }))] });
    return (input, parts) => rig.run("read_image", input, context, parts);
  }

  it("uses the engine that is asked for", async () => {
    const read = await setUp();
    const visionModel = scriptedVision("a report");
    expect((await read({ question: "几点？", engine: null }, { visionModel, ocr })).value).toBe("a report");
    const pictures = [{ mediaType: "image/png", base64: Buffer.from(PICTURE).toString("base64") }];
    expect(visionModel.requests[0].messages).toEqual([{ role: "user", content: "几点？", pictures }]);
    expect((await read({ engine: "local" }, { visionModel, ocr })).value).toBe("scripted lines");
    expect((await read({}, { ocr })).value).toBe("scripted lines");
    expect((await read({ image: 2 }, { ocr })).error.kind).toBe("bad_arguments");
  });

  it("says how to add the local engine", async () => {
    const { error } = await (await setUp())({ engine: "local" }, { visionModel: scriptedVision("") });
    expect(error).toEqual({ kind: "setup", message: expect.stringMatching(/npm install .*@gutenye\/ocr-node/) });
  });
});

it("sends a file under a safe name, and a CSV as Excel needs it", async () => {
  const { run, feishu } = chatRig();
  const context = contextOf();
  await run("send_file", { name: "../名单.csv", content: "姓名\n虾仁" }, context);
  const { name, bytes } = feishu.tenant.resources.get(context.delivered[0].key);
  expect([name, Buffer.from(bytes).toString()]).toEqual([".._名单.csv", "\ufeff姓名\n虾仁"]);
});

it("searches the memory of the asking chat, whatever the arguments say", async () => {
  const { run, memory } = chatRig();
  const entry = { id: "m", task: "t-9", kind: "conclusion", source: "虾仁", subject: "周会" };
  memory.remember({ ...entry, chat: "oc_team", text: "周三" });
  memory.remember({ ...entry, chat: "oc_other", text: "周五" });
  const { value } = await run("search_memory", { query: "周会", chat: "oc_other" });
  expect(value).toBe("[2026-12-01, conclusion by 虾仁, task t-9] 周会\n周三");
});

it("dates what it finds in memory by the bot's zone", async () => {
  const { run, memory } = chatRig();
  memory.remember({
    id: "m",
    task: "t-9",
    kind: "conclusion",
    source: "虾仁",
    subject: "周会",
    chat: "oc_team",
    text: "周三",
  });
  const { value } = await run("search_memory", { query: "周会" }, contextOf({ timeZone: "America/Los_Angeles" }));
  expect(value).toMatch(/^\[2026-11-30,/);
});
