import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { createAssistantModel } from "../../src/models/models.ts";
import { contextOf, must } from "../advisors/shipped.ts";
import { VirtualClock } from "../support/clock.ts";
import { complete, event, piece, type Script, says, startVendors, streams, type Vendors } from "./vendors.ts";

let vendors: Vendors;
beforeEach(async () => {
  vendors = await startVendors();
});
afterEach(() => vendors.close());

function gateway(script: Script, more = {}) {
  vendors.scripts.own = script;
  const named = { XIAREN_ASSISTANT_BASE_URL: `${vendors.url}/own/v1`, XIAREN_ASSISTANT_MODEL: "some-model" };
  return createAssistantModel(contextOf(named, more));
}

const answers =
  (status: number, body: unknown): Script =>
  (response) =>
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
const sent = () => vendors.calls.at(-1)?.body ?? {};
const tool = (name: string) => ({
  name,
  description: "",
  parameters: { type: "object", properties: { [`${name}Key`]: { type: "string" } } },
});
const tools = [tool("add")];
const call = (index: number | undefined, id: string | undefined, name: string | undefined, input: unknown) => ({
  tool_calls: [{ index, id, function: { name, arguments: input } }],
});
const [A, B] = ['{"a":1}', '{"a":2}'];

describe("tool-call pieces", () => {
  it.each([
    ["two ids under one index", [call(0, "x", "add", A), call(0, "y", "add", B)], [A, B]],
    [
      "a tail under another index",
      [call(0, "x", "add", A), call(0, "y", "add", '{"a"'), call(1, "", "", ":2}")],
      [A, B],
    ],
    [
      "no index",
      [call(undefined, "x", "add", '{"a"'), call(undefined, "y", "add", B), call(undefined, "x", "", ":1}")],
      [A, B],
    ],
    ["neither index nor id", [call(undefined, "", "add", A), call(undefined, "", "add", B)], [A, B]],
    ["one id for two calls", [call(0, "x", "add", A), call(1, "x", "add", B)], [A, B]],
    ["one id for two calls in pieces", [call(0, "x", "add", A), call(1, "x", "add", ""), call(1, "x", "", B)], [A, B]],
    [
      "id and name on every piece",
      [call(0, "x", "add", '{"a"'), call(0, "x", "add", ":1}"), call(0, "x", "add", "")],
      [A],
    ],
    ["the name alone once more", [call(0, "x", "add", A), call(0, "", "add", "")], [A]],
    ["a new id on every piece", [call(0, "x", "add", '{"a"'), call(0, "y", "", ":1}")], [A]],
    ["one call twice", [call(0, "x", "add", A), call(1, "x", "add", A)], [A]],
    ["an empty object first", [call(0, "x", "add", "{}"), call(0, "", "", A)], [A]],
    ["an empty object first, and the name again", [call(0, "x", "add", "{}"), call(0, "x", "add", A)], [A]],
    ["a name in pieces", [call(0, "x", "a", ""), call(0, "", "dd", A)], [A]],
    ["an object for arguments", [call(0, "x", "add", { a: 1 })], [A]],
  ])("are joined with %s", async (_, deltas, inputs) => {
    const { toolCalls = [] } = must(await complete(gateway(says(deltas, "tool_calls")), { tools })).message;
    expect(toolCalls).toMatchObject(inputs.map((input) => ({ name: "add", arguments: input })));
    expect(new Set(toolCalls.map(({ id }) => id)).size).toBe(inputs.length);
  });

  it("go back with their unknown fields and reasoning, to their own provider only", async () => {
    const extra_content = { google: { thought_signature: "signed" } };
    const text = { type: "reasoning.text", index: 0 };
    const sealed = { type: "reasoning.encrypted", index: 0, data: "sealed" };
    const details = [{ ...text, text: "先" }, { ...text, text: "算" }, { ...text, signature: "s" }, sealed];
    const deltas = [
      ...details.map((item) => ({ reasoning_details: [item] })),
      { tool_calls: [{ ...call(0, "x", "add", A).tool_calls[0], extra_content }] },
    ];
    const model = gateway(says(deltas, "tool_calls"));
    const messages = [JSON.parse(JSON.stringify(must(await complete(model, { tools })).message))];
    await complete(model, { tools, messages });
    expect(sent().messages[0].tool_calls[0].extra_content).toEqual(extra_content);
    expect(sent().messages[0].reasoning_details).toEqual([{ ...text, text: "先算", signature: "s" }, sealed]);
    await complete(createAssistantModel(contextOf(vendors.environment("deepseek"))), { tools, messages });
    expect(JSON.stringify(sent())).not.toMatch(/signed|sealed/);
  });
});

it("runs a call that is bare JSON without showing it, and shows other JSON", async () => {
  const onProgress = vi.fn();
  const bare = await complete(gateway(says(`{"name": "add", "arguments": ${A}}`)), { tools, onProgress });
  expect(must(bare).message).toMatchObject({ content: "", toolCalls: [{ name: "add", arguments: A }] });
  expect(onProgress.mock.calls.map(([text]) => text).join("")).toBe("");
  expect(must(await complete(gateway(says('{"name": "虾仁"}')), { tools })).message.content).toBe('{"name": "虾仁"}');
});

it("holds back the text of a model that has begun in its thinking before", async () => {
  const model = gateway(says("嘀咕</think>答案"));
  await complete(model);
  const onProgress = vi.fn();
  await complete(model, { onProgress });
  expect([...new Set(onProgress.mock.calls.map(([text]) => text))]).toEqual(["", "答", "答案"]);
});

it("reads content that comes as typed parts", async () => {
  const content = [
    { type: "thinking", thinking: [{ type: "text", text: "嘀咕" }] },
    { type: "text", text: "答案" },
  ];
  expect(must(await complete(gateway(says([{ content }])))).message.content).toBe("答案");
});

describe("an error keeps its words", () => {
  const BODIES = [
    { object: "error", message: "no such voice", code: 400 },
    { code: 20015, message: "no such voice", data: null },
    { detail: "no such voice" },
    { detail: [{ loc: ["body", "voice"], msg: "no such voice", type: "value_error" }] },
    [{ error: { code: 400, message: "no such voice", status: "INVALID_ARGUMENT" } }],
    { choices: null, base_resp: { status_code: 2013, status_msg: "no such voice" } },
    { error: "Bad Request", message: "no such voice" },
    { error: { message: "Provider returned error", metadata: { raw: "no such voice" } } },
    { error_code: 336003, error_msg: "no such voice" },
  ].map((body) => [body]);
  const kept = { error: { detail: expect.stringContaining("no such voice") } };

  it.each(BODIES)("in %j, with any status and in a stream", async (body) => {
    for (const script of [answers(400, body), answers(200, body), streams(piece({ content: "好" }), event(body))]) {
      expect(await complete(gateway(script))).toMatchObject(kept);
    }
  });

  it("in an unknown shape, and in an error event", async () => {
    expect(await complete(gateway(answers(400, { why: "no such voice" })))).toMatchObject(kept);
    expect(await complete(gateway(streams("event: error\ndata: no such voice\n\n")))).toMatchObject(kept);
  });

  it("but a status of 0 is none", async () => {
    const chunk = { choices: [{ delta: { content: "好" }, finish_reason: "stop" }], base_resp: { status_code: 0 } };
    expect(await complete(gateway(streams(event({ ...chunk, error: null }))))).toMatchObject({ ok: true });
  });
});

it.each([
  ["sensitive", "filtered"],
  ["network_error", "incomplete"],
  ["model_context_window_exceeded", "incomplete"],
  ["never_heard_of", "incomplete"],
  ["STOP", undefined],
  ["end_turn", undefined],
])("the finish reason %s is %s, whatever follows it", async (finish, kind) => {
  const outcome = await complete(gateway(streams(piece({ content: "好" }, finish), piece({}, "stop"))));
  expect(outcome.ok ? undefined : outcome.error.kind).toBe(kind);
});

describe("refused tools", () => {
  const many = ["a", "b", "c", "d", "e", "f", "g"].map((name) => tool(`mcp_${name}`));
  const offered = (body = sent()) => body.tools?.map((offer) => offer.function.name) ?? [];
  const refusing =
    (refuses: (names: string[]) => boolean, message: string, status = 400): Script =>
    (response, call) =>
      (refuses(offered(call.body)) ? answers(status, { message }) : says("好"))(response, call);

  it.each([
    "Invalid schema for function 'mcp_c'",
    "tools.2.custom.input_schema: JSON schema is invalid",
    "tools.function.parameters is not valid, details: <At path 'properties.mcp_cKey': bad>",
  ])("cost one more request when the error says %j", async (message) => {
    const model = gateway(refusing((names) => names.includes("mcp_c"), message));
    expect(must(await complete(model, { tools: many })).refusedTools).toEqual(["mcp_c"]);
    expect([vendors.calls.length, offered().length]).toEqual([2, 6]);
  });

  it("are searched for when it names none, left out for an hour, and reported", async () => {
    const [clock, alerts] = [new VirtualClock(), { raise: vi.fn(), clear: vi.fn() }];
    const script = refusing((names) => names.includes("mcp_b") || names.includes("mcp_g"), "bad tool schema");
    const model = gateway(script, { clock, alerts });
    expect(must(await complete(model, { tools: many })).refusedTools).toEqual(["mcp_b", "mcp_g"]);
    expect(alerts.raise.mock.calls[0][1].en).toMatch(/mcp_b, mcp_g.*bad tool schema/);
    vendors.calls.length = 0;
    expect(must(await complete(model, { tools: many })).refusedTools).toEqual(["mcp_b", "mcp_g"]);
    expect(vendors.calls).toHaveLength(1);
    vendors.scripts.own = says("好");
    await clock.advance(3_600_001);
    expect(must(await complete(model, { tools: many })).refusedTools).toBeUndefined();
    expect(alerts.clear).toHaveBeenCalledWith(alerts.raise.mock.calls[0][0]);
  });

  it("are the last ones when there are too many", async () => {
    await complete(gateway(refusing((names) => names.length > 5, "too many tools")), { tools: many });
    expect(offered()).toEqual(["mcp_a", "mcp_b", "mcp_c", "mcp_d"]);
  });

  it.each([
    [400, "gemma does not support tools"],
    [404, "No endpoints found that support tool use"],
    [500, "tools param requires --jinja flag"],
  ])("are all of them after %i %j", async (status, message) => {
    const model = gateway(refusing((names) => names.length > 0, message, status));
    expect(must(await complete(model, { tools: many })).refusedTools).toHaveLength(7);
    expect(vendors.calls).toHaveLength(3);
  });
});
