import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { TRANSPORTS } from "../../src/advisors/module.ts";
import { parseCatalogue } from "../../src/catalogue/parse.ts";
import { unresolved } from "../../src/catalogue/unresolved.ts";
import { must, SHIPPED, shippedCatalogue } from "../advisors/shipped.ts";

const shipped = shippedCatalogue();

describe("the shipped catalogue", () => {
  it("resolves, and names only transports that exist", () => {
    expect(unresolved(shipped)).toEqual([]);
    expect(TRANSPORTS).toEqual(expect.arrayContaining(shipped.advisors.map(({ transport }) => transport)));
  });

  it("ranks each site right after its vendor's API, then tools, then local models", () => {
    expect(shipped.advisors.map(({ id }) => id).join(" ")).toBe(
      "doubao doubao-web qwen qwen-web kimi kimi-web deepseek deepseek-web zhipu minimax siliconflow openrouter openai anthropic gemini claude-cli qwen-cli ollama lmstudio local-llm",
    );
  });

  it("prices every model but one, and drafts with a cheaper one than it advises with", () => {
    expect(
      shipped.models.filter(({ price, image_price, speech }) => !price && !image_price && !speech?.price),
    ).toMatchObject([{ id: "z-ai/glm-5.4" }]);
    const cost = (id?: string) => shipped.models.find((model) => model.id === id)?.price?.output ?? Infinity;
    for (const { provider, model } of shipped.advisors.filter((advisor) => advisor.model)) {
      const fast = shipped.providers.find(({ id }) => id === provider)?.fast_model;
      if (fast && fast !== model) expect(cost(fast)).toBeLessThan(cost(model));
    }
  });
});

describe("an override", () => {
  const OVERRIDE = "# 我的价格\nmodels:\n  - id: qwen4-max\n    price:\n      output: 20\n";

  it("of an advisor's title holds in English too, unless it gives an English one", () => {
    const { advisors } = shippedCatalogue(
      "advisors: [{ id: doubao, title: 小豆 }, { id: qwen, title: 小千, english_title: Q }]",
    );
    const english = (id: string) => advisors.find((advisor) => advisor.id === id).english_title;
    expect(["doubao", "qwen", "qwen-web"].map(english)).toEqual([undefined, "Q", "Qwen web"]);
  });

  it("changes only the fields that it gives; a list is replaced and null removes", () => {
    const { models, advisors, providers, sites } = shippedCatalogue(`${OVERRIDE}
advisors: [{ id: kimi, names: [小月] }]
providers: [{ id: ark, image_model: null }]
sites: [{ id: kimi-web, pace: 30 }]`);
    expect(models.find(({ id }) => id === "qwen4-max")?.price).toEqual({ input: 10, cached: 0.5, output: 20 });
    expect(advisors[4]).toEqual({ ...shipped.advisors[4], names: ["小月"] });
    expect(providers[0].image_model).toBeUndefined();
    expect(sites[2]).toEqual({ ...shipped.sites[2], pace: 30 });
  });

  it("does not reach another entry that shares a YAML anchor", () => {
    const { models } = shippedCatalogue("models: [{ id: kimi-k3, thinking: { full: { reasoning_effort: max } } }]");
    const efforts = models.filter(({ id }) => id.startsWith("kimi-k3")).map(({ thinking }) => thinking?.full);
    expect(efforts).toEqual([{ reasoning_effort: "max" }, { reasoning_effort: "high" }]);
  });

  it("yields to a later file", () => {
    const files = [3, 9].map((n) => ({ name: `${n}.yaml`, text: `advisors: [{ id: kimi, concurrency: ${n} }]` }));
    expect(must(parseCatalogue(SHIPPED, files)).advisors[4].concurrency).toBe(9);
  });

  it.each([
    ["a BOM", `\ufeff${OVERRIDE}`],
    ["a code fence", `\`\`\`yaml\n${OVERRIDE}\`\`\`\n`],
    ["the form of JSON", JSON.stringify(parse(OVERRIDE))],
    ["CRLF", OVERRIDE.replaceAll("\n", "\r\n")],
    ["CR", OVERRIDE.replaceAll("\n", "\r")],
    ["no-break spaces", OVERRIDE.replaceAll(" ", "\u00a0")],
    ["document markers and an empty section", `---\n${OVERRIDE}advisors:\n...\n`],
  ])("may have %s", (_, text) => expect(shippedCatalogue(text)).toEqual(shippedCatalogue(OVERRIDE)));

  it.each([
    ["advisors:\n  - id: kimi\n    concurency: 3", /^mine.yaml:3: advisors\[kimi\].concurency is not a known field/],
    [
      "advisors:\n  - id: kimi\n\n    concurrency: many",
      /^mine.yaml:4: advisors\[kimi\].concurrency: expected a number/,
    ],
    ["models:\n  - id: kimi-k3\n    price:\n      input: -1", /^mine.yaml:4: models\[kimi-k3\].price.input: /],
    [
      "advisors:\n  - id: kimmi\n    concurrency: 3",
      /^mine.yaml:2: advisors\[kimmi\].title is missing.*correct the id/,
    ],
    ["sites:\n  - id: kimi-web\n    url: kimi.com", /^mine.yaml:3: sites\[kimi-web\].url: /],
    ["providers:\n  - id: ark\n    errors:\n      - kind: arrears", /^mine.yaml:4: .*errors.0: expected a status/],
    ["advisors:\n  - title: 某某", /^mine.yaml:2: this entry of advisors has no id/],
    ["advisors:\n  - id: kimi\n  - id: kimi", /^mine.yaml:3: kimi is in this list twice/],
    ["advisors:\n  kimi: {}", /^mine.yaml:1: advisors must be a list/],
    ["\nadvisers: []", /^mine.yaml:2: a catalogue has no advisers.*providers, models, advisors, sites/],
    ["advisors：[]", /^mine.yaml:1: this is not a catalogue/],
    ["advisors:\n\t- id: kimi", /^mine.yaml:2: not valid YAML: .*Indent with spaces/],
    ["models: []\n---\nmodels: []", /^mine.yaml:2: not valid YAML: remove the ---/],
    ["advisors: [{ id: kimi, names: *none }]", /^mine.yaml: not valid YAML: .*alias/],
    ["advisors:\n  - &loop\n    id: kimi\n    command: *loop", /^mine.yaml:\d: /],
    ['{\n"advisors": [\n{"id": "kimi",\n"title": 5}]}', /^mine.yaml:4: advisors\[kimi\].title: expected string/],
    ["a\0d\0", /^mine.yaml: this is not UTF-8/],
  ])("%j is refused with its place and a remedy", (text, message) => {
    const parsed = parseCatalogue(SHIPPED, [{ name: "mine.yaml", text }]);
    expect(parsed.ok ? "" : parsed.error[0]).toMatch(message);
  });

  it("has each dangling reference named", () => {
    const catalogue = shippedCatalogue(`
providers: [{ id: ark, fast_model: gone }]
models: [{ id: stray, provider: nobody }]
advisors:
  - { id: kimi, model: qwen4-max }
  - { id: tool, title: Tool, provider: nobody, transport: cli }
  - { id: page, title: Page, provider: ark, transport: web }`);
    expect(unresolved(catalogue).map((sentence) => sentence.split(/[,.]/)[0])).toEqual([
      "Provider ark names the model gone",
      "Model stray names the provider nobody",
      "Advisor kimi names the model qwen4-max",
      "Advisor tool names the provider nobody",
      "Advisor tool has no command",
      "Advisor page has no site",
    ]);
  });

  it("in the manual resolves", () => {
    const manual = readFileSync(new URL("../../docs/advisors.md", import.meta.url), "utf8");
    const examples = [...manual.matchAll(/```yaml\n([^`]+)```/g)];
    expect(examples).not.toEqual([]);
    for (const [, text] of examples) expect(unresolved(shippedCatalogue(text))).toEqual([]);
  });
});
