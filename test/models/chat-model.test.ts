import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { createChatModel } from "../../src/models/chat-model.ts";
import { advisorEndpoint, type ModelContext } from "../../src/models/endpoint.ts";
import type { ModelMessage } from "../../src/models/model.ts";
import { eventually } from "../advisors/contract.ts";
import { contextOf, must, shippedCatalogue } from "../advisors/shipped.ts";
import { VirtualClock } from "../support/clock.ts";
import {
  begin,
  complete,
  event,
  keyOf,
  PREFIXES,
  piece,
  refuses,
  says,
  stalls,
  startVendors,
  streams,
  type Vendor,
  type Vendors,
} from "./vendors.ts";

const counting = (length: number) =>
  Array.from({ length }, (_, n) => n)
    .join(" ")
    .slice(0, length);

let vendors: Vendors;
beforeEach(async () => {
  vendors = await startVendors();
});
afterEach(() => {
  vendors.close();
  vi.unstubAllEnvs();
});

function modelOf(vendor: Vendor, id = "", more: Partial<ModelContext> = {}) {
  const [advisor] = contextOf({}, more).catalogue.advisors.filter(({ provider }) => provider === vendor);
  const chosen = { XIAREN_ENABLE: advisor.id, [`${PREFIXES[vendor]}_MODEL`]: id };
  const context = contextOf({ ...vendors.environment(vendor), ...chosen }, more);
  return createChatModel(must(advisorEndpoint(advisor, context.catalogue, context.settings)), context);
}

const sent = () => vendors.calls.at(-1)?.body ?? {};
const TOOLS = [{ name: "add", description: "Adds.", parameters: { type: "object" } }];
const CALLS = [{ id: "call_1", name: "add", arguments: '{"a":1}' }];
const PICTURE = { mediaType: "image/png", base64: "AAAA" };

describe("quirks", () => {
  const { models, providers } = shippedCatalogue();
  const chatModels = models.filter(({ price }) => price);

  it.each(chatModels)("$id takes every kind of request, even after another vendor's turn", async ({ id, provider }) => {
    const messages: ModelMessage[] = [
      { role: "system", content: "Answer in JSON." },
      { role: "user", content: "看图", pictures: [PICTURE] },
      { role: "assistant", content: "" },
      { role: "assistant", content: "好的" },
      { role: "user", content: "算一下" },
      { role: "assistant", content: "", toolCalls: CALLS, replay: { encrypted_content: "sealed" } },
      { role: "tool", toolCallId: "call_1", content: "1" },
    ];
    for (const thinking of ["off", "brief", "full"] as const) {
      const result = await complete(modelOf(provider as Vendor, id), { messages, thinking, tools: TOOLS, json: true });
      expect(result).toMatchObject({ ok: true, value: { provider, message: { content: `from ${provider}` } } });
      const type = id.includes("qwen3.8") && thinking !== "off" ? "text" : "json_object";
      const takesJson = providers.find((one) => one.id === provider)?.json_mode;
      expect(sent()).toMatchObject({ model: id, stream: true });
      expect(sent().response_format).toEqual(takesJson ? { type } : undefined);
    }
  });

  it.each([
    ["ark", "", "off", { thinking: { type: "disabled" }, max_completion_tokens: 32768 }],
    ["ark", "", "brief", { reasoning_effort: "low" }],
    ["dashscope", "", "off", { reasoning_effort: "none" }],
    ["dashscope", "qwen3.8-flash", "off", { enable_thinking: false }],
    ["dashscope", "qwen3.8-max", "full", { enable_thinking: true, preserve_thinking: true }],
    ["moonshot", "", "off", { reasoning_effort: "low" }],
    ["moonshot", "", "full", { reasoning_effort: "high" }],
    ["moonshot", "kimi-k2.6", "off", { thinking: { type: "disabled" } }],
    ["deepseek", "", "off", { thinking: { type: "disabled" } }],
    ["deepseek", "", "full", { reasoning_effort: "high" }],
  ] as const)("%s %s is told to think %s in its own words", async (vendor, id, thinking, fields) => {
    await complete(modelOf(vendor, id), { thinking });
    expect(sent()).toMatchObject(fields);
  });

  it("omits what the provider refuses, even if an override adds it", async () => {
    const catalogue = shippedCatalogue("models: [{id: kimi-k3.1-pro, fields: {temperature: 0.2, user: bot}}]");
    expect(await complete(modelOf("moonshot", "", { catalogue }))).toMatchObject({ ok: true });
    expect(sent().user).toBe("bot");
  });

  it("offers tools without their length limits, but with an argument of such a name", async () => {
    const tags = { type: "array", maxItems: 3, items: { type: "string", minLength: 1, maxLength: 9 } };
    const parameters = { type: "object", properties: { tags, maxLength: { type: "number", minimum: 1 } } };
    expect(await complete(modelOf("ark"), { tools: [{ ...TOOLS[0], parameters }] })).toMatchObject({ ok: true });
    expect(sent().tools[0].function.parameters.properties).toEqual({
      tags: { type: "array", items: { type: "string" } },
      maxLength: { type: "number", minimum: 1 },
    });
  });

  it("shows pictures only to a model that sees", async () => {
    const messages: ModelMessage[] = [{ role: "user", content: "看图", pictures: [PICTURE] }];
    await complete(modelOf("deepseek"), { messages });
    expect(sent().messages[0].content).toBe("看图");
    await complete(modelOf("ark"), { messages });
    expect(sent().messages[0].content[0]).toEqual({
      type: "image_url",
      image_url: { url: "data:image/png;base64,AAAA" },
    });
  });

  it("joins tool calls from their pieces, and hands the reasoning back untouched", async () => {
    const call = (fields: object) => ({ tool_calls: [fields] });
    vendors.scripts.ark = says(
      [
        { reasoning_content: "先" },
        { reasoning_content: "算", encrypted_content: "sealed" },
        call({ index: 0, id: "call_1", function: { name: "add", arguments: '{"a"' } }),
        call({ index: 1, id: "call_2", function: { name: "add", arguments: "{}" } }),
        call({ index: 0, id: "", function: { arguments: ":1}" } }),
      ],
      "tool_calls",
    );
    const { message } = must(await complete(modelOf("ark"), { tools: TOOLS }));
    expect(message.toolCalls).toEqual([...CALLS, { id: "call_2", name: "add", arguments: "{}" }]);
    await complete(modelOf("ark"), { tools: TOOLS, messages: [message] });
    expect(sent().messages[0]).toMatchObject({ reasoning_content: "先算", encrypted_content: "sealed" });
  });

  it.each([
    ["ark", (600 * 6 + 400 * 1.2 + 200 * 30) / 1e6],
    ["dashscope", (600 * 10 + 400 * 0.5 + 200 * 30) / 1e6],
    ["moonshot", (600 * 13 + 400 * 1.3 + 200 * 68) / 1e6],
    ["deepseek", (600 * 9 + 400 * 0.3 + 200 * 27) / 1e6],
  ] as const)("finds and prices the usage of %s", async (provider, yuan) => {
    const { spends } = await complete(modelOf(provider));
    expect(spends).toMatchObject([{ provider, inputTokens: 1000, outputTokens: 200, yuan: expect.closeTo(yuan, 9) }]);
  });

  it("invents no price, and marks a count that it had to estimate", async () => {
    const { spends } = await complete(modelOf("dashscope", "qwen3.7-plus"));
    expect(spends).toEqual([{ provider: "dashscope", model: "qwen3.7-plus", inputTokens: 1000, outputTokens: 200 }]);
    vendors.scripts.ark = streams(piece({ content: "好" }, "stop"));
    expect(await complete(modelOf("ark"))).toMatchObject({ ok: true, spends: [{ estimated: true }] });
  });

  it("sends nothing that is meant for OpenAI", async () => {
    vi.stubEnv("OPENAI_CUSTOM_HEADERS", "X-Team: private\nAuthorization: Bearer other");
    vi.stubEnv("OPENAI_ORG_ID", "private");
    expect(await complete(modelOf("ark"))).toMatchObject({ ok: true });
    expect(JSON.stringify(vendors.calls[0].headers)).not.toContain("private");
  });
});

type Row = [Vendor, number, { code?: string; type?: string; message?: string }, string];
const coded = (vendor: Vendor, status: number, kind: string, ...codes: string[]) =>
  codes.map((code): Row => [vendor, status, vendor === "moonshot" ? { type: code } : { code }, kind]);
const worded = (status: number, kind: string, message: string, type = "invalid_request_error"): Row => [
  "deepseek",
  status,
  { code: "invalid_request_error", type, message },
  kind,
];

const ERRORS: Row[] = [
  ...coded("ark", 401, "bad_key", "AuthenticationError"),
  ...coded("ark", 403, "arrears", "AccountOverdueError"),
  ...coded("ark", 429, "arrears", "SetLimitExceeded", "QuotaExceeded", "AccountQuotaExceeded"),
  ["ark", 429, { code: "QuotaExceeded", message: "The number of tasks in the queue is over the limit" }, "overloaded"],
  ...coded("ark", 429, "rate_limited", "ModelAccountRpmRateLimitExceeded", "ModelAccountTpmRateLimitExceeded"),
  ...coded(
    "ark",
    429,
    "rate_limited",
    "RateLimitExceeded.EndpointRPMExceeded",
    "RateLimitExceeded.EndpointTPMExceeded",
  ),
  ...coded("ark", 429, "overloaded", "ServerOverloaded", "RequestBurstTooFast"),
  ...coded("ark", 500, "overloaded", "InternalServiceError"),
  ...coded("ark", 404, "unknown_model", "ModelNotOpen", "InvalidEndpointOrModel.NotFound"),
  ...coded("ark", 403, "unknown_model", "AccessDenied"),
  ...coded("ark", 400, "filtered", "InputTextSensitiveContentDetected", "InputTextRiskDetection"),
  ...coded("dashscope", 401, "bad_key", "invalid_api_key", "InvalidApiKey"),
  ...coded("dashscope", 400, "arrears", "Arrearage"),
  ...coded("dashscope", 403, "arrears", "Arrearage", "AllocationQuota.FreeTierOnly"),
  ...coded("dashscope", 429, "rate_limited", "Throttling.RateQuota", "Throttling.AllocationQuota"),
  ...coded("dashscope", 429, "rate_limited", "insufficient_quota", "limit_requests"),
  ...coded("dashscope", 503, "overloaded", "ServiceUnavailable"),
  ...coded("dashscope", 404, "unknown_model", "ModelNotFound", "model_not_found"),
  ...coded("dashscope", 403, "unknown_model", "access_denied", "AccessDenied"),
  ...coded("dashscope", 400, "filtered", "data_inspection_failed", "DataInspectionFailed"),
  ...coded("moonshot", 401, "bad_key", "invalid_authentication_error", "incorrect_api_key_error"),
  ...coded("moonshot", 429, "arrears", "exceeded_current_quota_error"),
  ...coded("moonshot", 403, "arrears", "exceeded_current_quota_error"),
  ...coded("moonshot", 429, "rate_limited", "rate_limit_reached_error"),
  ...coded("moonshot", 429, "overloaded", "engine_overloaded_error"),
  ...coded("moonshot", 503, "overloaded", "server_unavailable"),
  ...coded("moonshot", 500, "overloaded", "server_error"),
  ...coded("moonshot", 404, "unknown_model", "resource_not_found_error"),
  ...coded("moonshot", 403, "unknown_model", "permission_denied_error"),
  ...coded("moonshot", 400, "filtered", "content_filter"),
  worded(401, "bad_key", "Authentication Fails", "authentication_error"),
  worded(402, "arrears", "Insufficient Balance"),
  worded(503, "overloaded", "Server Overloaded"),
  worded(400, "unknown_model", "The supported API model names are deepseek-flash, deepseek-v4-pro, but you passed x."),
  worded(400, "filtered", "Content Exists Risk"),
];

const BY_STATUS_ALONE: Row[] = [
  worded(429, "rate_limited", "Rate Limit Reached"),
  worded(500, "overloaded", "Server Error"),
  worded(422, "bad_request", "Invalid Parameters"),
  ["moonshot", 403, { type: "permission_denied_error", message: "Your account balance is insufficient" }, "arrears"],
  ...coded("ark", 400, "bad_request", "InvalidParameter"),
  ...coded("dashscope", 400, "bad_request", "invalid_parameter_error"),
];

describe("errors", () => {
  it.each([...ERRORS, ...BY_STATUS_ALONE])("%s %i %j is %s, after one request", async (vendor, status, error, kind) => {
    vendors.scripts[vendor] = refuses(status, error);
    const onAccepted = vi.fn();
    expect(await complete(modelOf(vendor), { onAccepted })).toMatchObject({ ok: false, error: { kind } });
    expect(vendors.calls).toHaveLength(1);
    expect(onAccepted).not.toHaveBeenCalled();
  });

  it("are the same after HTTP 200, in a stream or a body", async () => {
    for (const [vendor, , error, kind] of ERRORS) {
      for (const script of [streams(piece({ content: "好" }), event({ error })), refuses(200, error)]) {
        vendors.scripts[vendor] = script;
        expect(await complete(modelOf(vendor)), JSON.stringify(error)).toMatchObject({ error: { kind } });
      }
    }
  });

  it.each([
    [{ "retry-after": "12" }, "", 12],
    [{ "retry-after": "Tue, 01 Dec 2026 02:00:30 GMT" }, "", 30],
    [{}, "max request per minute: 3, please try again after 1 seconds", 1],
    [{ "retry-after": "soon" }, "", undefined],
    [{ "retry-after": "99999999" }, "", 3600],
  ])("read the wait from %j %s", async (headers, message, seconds) => {
    vendors.scripts.moonshot = refuses(429, { type: "rate_limit_reached_error", message }, headers);
    const result = await complete(modelOf("moonshot", "", { clock: new VirtualClock() }));
    expect(result.ok || result.error.retryAfterSeconds).toBe(seconds);
  });

  it.each([400, 401, 429])("show no part of a key in the detail of a %i", async (status) => {
    const key = keyOf("deepseek");
    const message = `key ${key}, ****${key.slice(-4)}, ...${key.slice(-4)}, ${key.slice(12, 24)}, org-1<ak-f00d>`;
    vendors.scripts.deepseek = refuses(status, { code: "refused", message: message + " and more".repeat(5000) });
    const result = await complete(modelOf("deepseek"));
    const detail = result.ok ? "" : result.error.detail;
    expect(detail).toContain(`HTTP ${status} refused`);
    expect(detail).not.toMatch(/9c3K|Zq81|f00d/);
    expect(detail.length).toBeLessThan(300);
  });

  it("name a refused connection", async () => {
    vendors.close();
    expect(await complete(modelOf("ark"))).toMatchObject({
      error: { kind: "unreachable", detail: "connection failed: ECONNREFUSED" },
    });
  });

  it("alert the owners to what only they can mend, and clear it on success", async () => {
    const alerts = { raise: vi.fn(), clear: vi.fn() };
    const model = modelOf("ark", "", { alerts });
    for (const code of ["AccountOverdueError", "AuthenticationError", "ModelNotOpen", "ServerOverloaded"]) {
      vendors.scripts.ark = refuses(403, { code });
      await complete(model);
    }
    expect(alerts.raise.mock.calls.map(([, { en }]) => en)).toEqual([
      expect.stringMatching(/ARK_API_KEY is out of credit.*Top it up/),
      expect.stringMatching(/ARK_API_KEY was refused.*ARK_BASE_URL/),
      expect.stringMatching(/doubao-seed-2-1-pro-260915 is retired.*ARK_MODEL/),
    ]);
    expect(alerts.clear).not.toHaveBeenCalled();
    vendors.scripts.ark = says("好");
    await complete(model);
    await complete(model);
    expect(alerts.clear.mock.calls.flat().sort()).toEqual(alerts.raise.mock.calls.map(([id]) => id).sort());
  });
});

describe("a stream", () => {
  it("reports text and thinking, but not keep-alives", async () => {
    const alive = ": keep-alive\n\n";
    const thought = piece({ reasoning_content: "想一想" });
    vendors.scripts.deepseek = streams(alive, piece({ content: "" }), thought, alive, piece({ content: "好" }, "stop"));
    const onProgress = vi.fn();
    await complete(modelOf("deepseek"), { onProgress });
    expect(onProgress.mock.calls).toEqual([
      ["", 3],
      ["好", 3],
    ]);
  });

  it("keeps thinking in tags out of the answer", async () => {
    vendors.scripts.ark = says(
      ["<think>", "想</th", "ink>", "\n\n用 ", "<think>", " 标签"].map((content) => ({ content })),
    );
    expect(must(await complete(modelOf("ark"))).message.content).toBe("用 <think> 标签");
  });

  it.each([
    ["length", "incomplete"],
    ["content_filter", "filtered"],
    ["insufficient_system_resource", "overloaded"],
  ])("that ends with %s is %s, and is still paid for", async (finish, kind) => {
    vendors.scripts.ark = says("一半", finish);
    expect(await complete(modelOf("ark"))).toMatchObject({ error: { kind }, spends: [{ outputTokens: 200 }] });
  });

  it.each([
    ["no finish reason", streams(piece({ content: "一半" }), "data: [DONE]\n\n"), "incomplete"],
    ["broken JSON", streams('data: {"choices\n\n'), "incomplete"],
    ["another shape", streams(event({ choices: "none" })), "incomplete"],
    ["a web page", (r) => r.writeHead(200, { "content-type": "text/html" }).end("<p>Hello"), "incomplete"],
    ["a proxy's page", (r) => r.writeHead(502, { "content-type": "text/html" }).end("<p>Bad"), "overloaded"],
    ["a redirect", (r) => r.writeHead(307, { location: "/other/v1/chat/completions" }).end(), "bad_request"],
    ["a broken connection", (r) => begin(r).write(piece({ content: "一" }), () => r.destroy()), "unreachable"],
    ["one endless line", (r) => begin(r).write(`data: ${"x".repeat(4 << 20)}`), "too_large"],
    ["endless thinking", (r) => begin(r).write(piece({ reasoning: counting(1 << 16) }).repeat(17)), "too_large"],
    ["thinking in a loop", (r) => begin(r).write(piece({ reasoning: counting(3000) }).repeat(7)), "looping"],
  ] satisfies [string, ReturnType<typeof says>, string][])("with %s fails, and is closed", async (_, script, kind) => {
    vendors.scripts.ark = script;
    expect(await complete(modelOf("ark"))).toMatchObject({ error: { kind } });
    await eventually(() => expect(vendors.calls.map(({ closed }) => closed)).toEqual([true]));
  });

  it("may hold 1 MB and not a byte more", async () => {
    const mebibyte = Array.from({ length: 1024 }, (_, n) => ({
      content: "虾".repeat(340) + String(n).padStart(4, "0"),
    }));
    vendors.scripts.ark = says(mebibyte);
    expect((await complete(modelOf("ark"))).ok).toBe(true);
    vendors.scripts.ark = says([...mebibyte, { content: "x" }]);
    expect(await complete(modelOf("ark"))).toMatchObject({ error: { kind: "too_large" } });
  });

  it("is whole once it has a finish reason, or comes as one body", async () => {
    const body = JSON.stringify({ choices: [{ message: { content: "好" }, finish_reason: "stop" }] });
    vendors.scripts.ark = (r) => begin(r).write(`${piece({ content: "好" }, "stop")}data: {"us\n\n`);
    vendors.scripts.deepseek = (r) => r.writeHead(200, { "content-type": "application/json" }).end(`\n\n${body}`);
    expect(must(await complete(modelOf("ark"))).message.content).toBe("好");
    expect(must(await complete(modelOf("deepseek"))).message.content).toBe("好");
  });

  it.each([
    ["before the headers", () => {}],
    ["among keep-alives", stalls()],
  ])("is cancelled %s", async (_, script) => {
    vendors.scripts.ark = script;
    const controller = new AbortController();
    const completing = complete(modelOf("ark"), {}, controller.signal);
    await eventually(() => expect(vendors.calls).toHaveLength(1));
    controller.abort();
    expect(await completing).toMatchObject({ error: { kind: "cancelled" } });
    await eventually(() => expect(vendors.calls[0].closed).toBe(true));
  });
});
