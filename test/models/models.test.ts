import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { assistantEndpoint } from "../../src/models/endpoint.ts";
import { explainFailure } from "../../src/models/explain.ts";
import {
  createAssistantModel,
  createImageModel,
  createSecondModels,
  createVisionModel,
} from "../../src/models/models.ts";
import { MINUTE, SECOND } from "../../src/support/clock.ts";
import { eventually } from "../advisors/contract.ts";
import { contextOf, must } from "../advisors/shipped.ts";
import { VirtualClock } from "../support/clock.ts";
import {
  complete,
  event,
  refuses,
  refusesPictures,
  type Script,
  says,
  stalls,
  startVendors,
  streams,
  type Vendors,
} from "./vendors.ts";

let vendors: Vendors;
beforeEach(async () => {
  vendors = await startVendors();
});
afterEach(() => vendors.close());

const asked = () => vendors.calls.map(({ body }) => body.model);
const named = (url: string, model = "mine") => ({ XIAREN_ASSISTANT_BASE_URL: url, XIAREN_ASSISTANT_MODEL: model });
const ollama = () => ({ XIAREN_ENABLE: "ollama", OLLAMA_BASE_URL: `${vendors.url}/own/v1`, OLLAMA_MODEL: "small" });

describe("the second model", () => {
  it.each(["ark", "dashscope", "moonshot", "deepseek"])(
    "is another model than the drafter with %s alone",
    async (id) => {
      const context = contextOf(vendors.environment(id));
      const drafter = must(await complete(createAssistantModel(context)));
      const second = must(await complete(createSecondModels(context)({ drafter, providers: [id] })));
      expect(second.provider).toBe(id);
      expect(second.model).not.toBe(drafter.model);
    },
  );
});

describe("the assistant", () => {
  it("does not exist without a key", () => {
    expect(createAssistantModel(contextOf({}))).toBeUndefined();
    expect(createAssistantModel(contextOf({ ...ollama(), XIAREN_ENABLE: "" }))).toBeUndefined();
  });

  it("is the named model alone, which needs no key and gets no vendor's fields", async () => {
    vendors.scripts.own = refuses(500, {});
    await complete(
      createAssistantModel(contextOf({ ...vendors.environment("ark"), ...named(`${vendors.url}/own/v1/`) })),
    );
    expect(vendors.calls).toMatchObject([{ path: "v1/chat/completions" }]);
    expect(Object.keys(vendors.calls[0].body).sort()).toEqual(["messages", "model", "stream", "stream_options"]);
    expect(vendors.calls[0].headers.authorization).toBeUndefined();
  });

  it("is the last vendor's fast model, then the others', and a failed one rests for a minute", async () => {
    const clock = new VirtualClock();
    const model = createAssistantModel(contextOf(vendors.environment("ark", "dashscope", "deepseek"), { clock }));
    vendors.scripts.deepseek = refuses(402, {});
    expect(must(await complete(model)).provider).toBe("dashscope");
    await complete(model);
    await clock.advance(MINUTE);
    vendors.scripts.deepseek = says("好");
    await complete(model);
    expect(asked()).toEqual(["deepseek-flash", "qwen3.8-flash", "qwen3.8-flash", "deepseek-flash"]);
    expect(clock.pending).toBe(0);
  });

  it("tells the first failure when all fail", async () => {
    Object.assign(vendors.scripts, { deepseek: refuses(402, {}), ark: refuses(500, {}) });
    const result = await complete(createAssistantModel(contextOf(vendors.environment("ark", "deepseek"))));
    expect(result).toMatchObject({ error: { kind: "arrears" } });
    expect(asked()).toHaveLength(2);
  });

  it("leaves a vendor that only sends keep-alives, but not one that has begun", async () => {
    const clock = new VirtualClock();
    const model = createAssistantModel(contextOf(vendors.environment("ark", "deepseek"), { clock }));
    const [controller, onProgress] = [new AbortController(), vi.fn()];
    vendors.scripts.deepseek = stalls("开头");
    const begun = complete(model, { onProgress }, controller.signal);
    await eventually(() => expect(onProgress).toHaveBeenCalled());
    await clock.advance(MINUTE);
    controller.abort();
    expect(await begun).toMatchObject({ error: { kind: "cancelled" } });

    vendors.scripts.deepseek = stalls();
    const queued = complete(model);
    await eventually(() => expect(asked()).toEqual(["deepseek-flash", "deepseek-flash"]));
    await clock.advance(30 * SECOND);
    expect(must(await queued).provider).toBe("ark");
  });

  it("uses the advisor's model when the fast one is not enabled", async () => {
    const notOpen = refuses(404, { code: "ModelNotOpen" });
    vendors.scripts.ark = (response, call) => (call.body.model.includes("lite") ? notOpen : says("好"))(response, call);
    expect((await complete(createAssistantModel(contextOf(vendors.environment("ark"))))).ok).toBe(true);
    expect(asked()).toEqual(["doubao-seed-2-1-lite-260915", "doubao-seed-2-1-pro-260915"]);
  });

  it.each([
    ["http://127.0.0.1:9/ark/v1", "mine", "ark"],
    ["http://localhost:9/ark/v1/chat/completions", "mine", "ark"],
    ["http://127.0.0.1:9/other/v1", "mine", "assistant"],
    ["https://api.deepseek.com/v1", "mine", "deepseek"],
    ["https://ws1.cn-beijing.maas.aliyuncs.com/compatible-mode/v1", "mine", "dashscope"],
    ["https://notdeepseek.com/v1", "mine", "assistant"],
    ["https://gateway.example/v1", "kimi-k3", "moonshot"],
    ["http://localhost:11434/v1", "mine", "ollama"],
  ])("at %s with the model %s is credited to %s", (url, model, provider) => {
    const { catalogue, settings } = contextOf({ ARK_BASE_URL: "http://127.0.0.1:9/ark/v1", ...named(url, model) });
    expect(assistantEndpoint(catalogue, settings)?.provider.id).toBe(provider);
  });
});

describe("offline", () => {
  const offline = (more = {}) => contextOf({ ...vendors.environment("ark"), XIAREN_MODE: "offline", ...more });

  it("no vendor drafts, sees or draws, even behind a proxy on this machine", () => {
    for (const create of [createAssistantModel, createVisionModel, createImageModel]) {
      expect(create(offline())).toBeUndefined();
    }
  });

  it("a local model drafts, and has no vendor to fall back to", async () => {
    vendors.scripts.own = refuses(500, {});
    await complete(createAssistantModel(offline(ollama())));
    expect(asked()).toEqual(["small"]);
  });

  it.each([{ OLLAMA_BASE_URL: "http://gpu.example:11434" }, { OLLAMA_MODEL: "big:120b-cloud" }])(
    "a self-hosted model with %j is not local",
    (elsewhere) => expect(createAssistantModel(offline({ ...ollama(), ...elsewhere }))).toBeUndefined(),
  );
});

it("a self-hosted model takes neither price nor fields from a vendor's model of the same name", async () => {
  const { spends } = await complete(createAssistantModel(contextOf({ ...ollama(), OLLAMA_MODEL: "qwen3.8-flash" })));
  expect(spends).toEqual([{ provider: "ollama", model: "qwen3.8-flash", inputTokens: 1000, outputTokens: 200 }]);
  expect(vendors.calls[0].body).not.toHaveProperty("enable_thinking");
});

it("the vision model is the first that sees", async () => {
  expect(createVisionModel(contextOf(named(vendors.url)))).toBeUndefined();
  const model = createVisionModel(contextOf({ ...named(vendors.url), ...vendors.environment("dashscope") }));
  await complete(model);
  expect([model?.sees, ...asked()]).toEqual([true, "qwen3.8-flash"]);
});

describe("a picture that the vendor refuses", () => {
  const messages = [{ role: "user", content: "图片：报错", pictures: [{ mediaType: "image/png", base64: "AAAA" }] }];
  const context = () => contextOf(vendors.environment("ark"));

  it.each([400, 413])("with %i is left out of a draft", async (status) => {
    vendors.scripts.ark = refusesPictures(status);
    expect(must(await complete(createAssistantModel(context()), { messages })).message.content).toBe("好");
    expect(vendors.calls[1].body.messages).toEqual([{ role: "user", content: "图片：报错" }]);
  });

  it("fails its transcription, which would be made up without it", async () => {
    vendors.scripts.ark = refusesPictures(400);
    expect(await complete(createVisionModel(context()), { messages })).toMatchObject({
      error: { kind: "bad_request" },
    });
  });

  it.each([
    ["its content", refuses(400, { code: "InputImageSensitiveContentDetected" })],
    ["an answer that was paid for", streams(event({ error: { code: "400" } }))],
  ])("is not asked around for %s", async (_, script) => {
    vendors.scripts.ark = script;
    expect(await complete(createAssistantModel(context()), { messages })).toMatchObject({ ok: false });
    expect(vendors.calls).toHaveLength(1);
  });
});

describe("the image model", () => {
  const returns =
    (data: unknown): Script =>
    (response) =>
      response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify({ data }));
  const draw = () =>
    createImageModel(contextOf(vendors.environment("ark")))?.generate("虾", new AbortController().signal);

  it("needs its vendor's key", () => {
    expect(createImageModel(contextOf(vendors.environment("deepseek")))).toBeUndefined();
  });

  it("asks for the bytes themselves, and prices the picture", async () => {
    vendors.scripts.ark = returns([{ b64_json: "/9j/AA==" }]);
    expect(await draw()).toMatchObject({ value: { bytes: Uint8Array.of(255, 216, 255, 0), spend: { yuan: 0.12 } } });
    expect(vendors.calls[0].path).toBe("v1/images/generations");
    const model = "doubao-seedream-5-0-flash-260915";
    expect(vendors.calls[0].body).toEqual({ model, prompt: "虾", size: "2K", response_format: "b64_json" });
  });

  it.each([
    [refuses(429, { code: "ModelAccountIpmRateLimitExceeded" }), "rate_limited"],
    [refuses(200, { code: "OutputImageSensitiveContentDetected" }), "filtered"],
    [returns([{ error: { code: "OutputImageSensitiveContentDetected" } }]), "filtered"],
    [returns([{ url: "https://example.com/a.png" }]), "incomplete"],
    [returns([{ b64_json: "not base64!" }]), "incomplete"],
  ])("fails with a kind (%#)", async (script, kind) => {
    vendors.scripts.ark = script;
    expect(await draw()).toMatchObject({ error: { kind } });
  });
});

it("a failure is explained without the vendor's words", () => {
  expect(explainFailure({ kind: "rate_limited", detail: "HTTP 429 org-7", retryAfterSeconds: 20 })).toEqual({
    zh: "请求太频繁，被限流了，约 20 秒后可再试",
    en: "the rate limit was reached; try again in about 20 s",
  });
});
