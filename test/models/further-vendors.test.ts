import { afterEach, beforeEach, describe, expect, it } from "vitest";
import { findExplicitRequest } from "../../src/assistant/triggers/explicit-request.ts";
import { otherRegionOf } from "../../src/models/access.ts";
import { createChatModel } from "../../src/models/chat-model.ts";
import { advisorEndpoint, assistantEndpoint } from "../../src/models/endpoint.ts";
import { createAssistantModel, createVisionModel, unpricedModels } from "../../src/models/models.ts";
import { parseSettings } from "../../src/settings/settings.ts";
import { advisorsNamed } from "../../src/surfaces/check/names.ts";
import { contextOf, must, rosterOf, shippedCatalogue } from "../advisors/shipped.ts";
import { complete, refuses, startVendors, type Vendors } from "./vendors.ts";

const FURTHER = ["zhipu", "minimax", "siliconflow", "openrouter", "openai", "anthropic", "gemini"] as const;
const tools = [{ name: "add", description: "adds", parameters: { type: "object" } }];
const catalogue = shippedCatalogue();

let vendors: Vendors;
beforeEach(async () => {
  vendors = await startVendors();
});
afterEach(() => vendors.close());

const enabled = (id: (typeof FURTHER)[number]) => ({ ...vendors.environment(id), XIAREN_ENABLE: id });
const named = (model: string) => ({
  XIAREN_ASSISTANT_BASE_URL: `${vendors.url}/own/v1`,
  XIAREN_ASSISTANT_MODEL: model,
});

function advisorModel(id: (typeof FURTHER)[number]) {
  const context = contextOf(enabled(id));
  const entry = catalogue.advisors.find((advisor) => advisor.id === id);
  return createChatModel(must(advisorEndpoint(entry, catalogue, context.settings)), context);
}

describe.each(FURTHER)("%s", (id) => {
  it("does nothing with a key alone", () => {
    const environment = vendors.environment(id);
    expect(must(rosterOf(environment)).get(id).presence.status).toBe("disabled");
    for (const create of [createAssistantModel, createVisionModel]) {
      expect(create(contextOf(environment))).toBeUndefined();
    }
  });

  it.each(["off", "brief", "full"])("once enabled, advises and drafts with tools, thinking %s", async (thinking) => {
    expect(must(rosterOf(enabled(id))).get(id).presence.status).toBe("present");
    expect(must(await complete(advisorModel(id), { thinking })).provider).toBe(id);
    const draft = await complete(createAssistantModel(contextOf(enabled(id))), { thinking, tools });
    expect([must(draft).provider, draft.spends[0].yuan > 0]).toEqual([id, true]);
  });
});

it.each([
  ["zhipu", 429, { code: "1113", message: "余额不足" }, "arrears"],
  ["zhipu", 400, { code: "1301", message: "敏感内容" }, "filtered"],
  ["minimax", 500, { type: "api_error", message: "insufficient balance (1008)" }, "arrears"],
  ["openai", 429, { code: "insufficient_quota" }, "arrears"],
  ["anthropic", 400, { message: "Your credit balance is too low" }, "arrears"],
  ["gemini", 400, { code: 400, message: "API key not valid." }, "bad_key"],
])("%s's %i %j is %s", async (id, status, error, kind) => {
  vendors.scripts[id] = refuses(status, error);
  expect(await complete(advisorModel(id))).toMatchObject({ error: { kind } });
});

it("a model that refuses tools never drafts, even when the fast one is missing", async () => {
  vendors.scripts.openai = refuses(404, { code: "model_not_found" });
  await complete(createAssistantModel(contextOf(enabled("openai"))));
  expect(vendors.calls.map(({ body }) => body.model)).toEqual(["gpt-6-luna"]);
});

describe("another program's variables", () => {
  const malformed = { OPENAI_API_KEY: "Bearer 密钥", OPENAI_BASE_URL: "localhost:8080", ANTHROPIC_MODEL: "a b" };

  it("stop the start only once their vendor is enabled", () => {
    expect(rosterOf({ ...malformed, XIAREN_ENABLE: "claude-cli" }).ok).toBe(true);
    expect(rosterOf({ ...malformed, XIAREN_ENABLE: "openai" }).error.join()).toMatch(/OPENAI_API_KEY.*OPENAI_BASE_URL/);
  });

  it("do not change who drafts, or who is credited", async () => {
    const stray = { ...vendors.environment("gemini"), ...malformed };
    const model = createAssistantModel(contextOf({ ...vendors.environment("ark"), ...stray }));
    expect(must(await complete(model)).provider).toBe("ark");
    const { settings } = contextOf({ ...named("mine"), OPENAI_BASE_URL: `${vendors.url}/own/v1` });
    expect(assistantEndpoint(catalogue, settings).provider.id).toBe("assistant");
  });
});

it.each(["zhipu", "my-glm"])("the operator's own advisor %s at such a vendor stays on", (id) => {
  const own = shippedCatalogue(
    `advisors: [{ id: ${id}, title: Mine, provider: zhipu, transport: api, model: glm-5.4 }]`,
  );
  const present = must(rosterOf(vendors.environment("zhipu"), { catalogue: own }))
    .advisors()
    .filter(({ presence }) => presence.status === "present");
  expect(present.map((advisor) => advisor.id)).toEqual([id]);
});

it.each([
  ["问问 ChatGPT 怎么看", ["openai"]],
  ["问问 MiniMax", ["minimax"]],
  ["问问 Claude", ["anthropic", "claude-cli"]],
  ["问问 Claude Code", ["claude-cli"]],
  ["用minimax算法写个井字棋", []],
])("%j asks for %j", (message, ids) => expect(findExplicitRequest(message, catalogue.advisors).named).toEqual(ids));

it("independent source may name the protocol, and not the vendor", () => {
  const text = "// any OpenAI-compatible API\n// ask OpenAI";
  expect(advisorsNamed([{ path: "src/chat/a.ts", text }], catalogue)).toMatchObject([{ where: "src/chat/a.ts:2" }]);
});

it.each(catalogue.providers.filter((provider) => provider.international_url))("$id has two regions", (provider) => {
  expect(otherRegionOf(provider, provider.base_url)).toBe(provider.international_url);
  expect(otherRegionOf(provider, provider.international_url)).toBe(provider.base_url);
  expect(otherRegionOf(provider, "https://gateway.example/v1")).toBeUndefined();
});

describe("a model with no price", () => {
  it("is listed while it is in use and not local", () => {
    const unpriced = (environment) => unpricedModels(contextOf(environment));
    expect(unpriced(vendors.environment("ark", "openrouter"))).toEqual([]);
    expect(unpriced({ ...named("mine"), ...enabled("openrouter") })).toEqual(["mine", "z-ai/glm-5.4"]);
    expect(unpriced({ XIAREN_ENABLE: "ollama", OLLAMA_MODEL: "small" })).toEqual([]);
    expect(unpriced({ XIAREN_ENABLE: "ollama", OLLAMA_MODEL: "big:cloud" })).toEqual(["big:cloud"]);
  });

  it("is counted once XIAREN_PRICES has it", async () => {
    const context = contextOf({ ...named("org/Mine:8b"), XIAREN_PRICES: "free=0/0, org/Mine:8b=2/7.5" });
    expect(unpricedModels(context)).toEqual([]);
    expect((await complete(createAssistantModel(context))).spends[0].yuan).toBeCloseTo(0.0035, 6);
  });

  it.each(["mine", "mine=2", "mine=2,8", "mine=¥2/8", "mine=-1/8", "=2/8"])(
    "cannot be priced as %j",
    (XIAREN_PRICES) => {
      expect(parseSettings({ XIAREN_PRICES }).error).toEqual([expect.stringMatching(/^XIAREN_PRICES must be .*=2\/8/)]);
    },
  );
});
