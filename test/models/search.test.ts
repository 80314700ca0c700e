import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { parseCatalogue } from "../../src/catalogue/parse.ts";
import { createWebSearch } from "../../src/models/search/web-search.ts";
import { ScriptedModels } from "../../src/sandbox/models/scripted-models.ts";
import { contextOf, rosterOf, SHIPPED, shippedCatalogue } from "../advisors/shipped.ts";
import { VirtualClock } from "../support/clock.ts";

const PAGE = { title: "更新日志", url: "https://example.com/log", date: "2026-03-05", text: "3.2 已发布" };

function setUp(names: string[], environment = {}, more = {}) {
  const clock = new VirtualClock();
  const models = new ScriptedModels({ script: () => "", clock });
  models.search.script = () => [PAGE];
  const keys = names.map((name) =>
    ["bocha", "tavily", "searxng"].includes(name)
      ? models.search.environment(models.url, name)
      : models.environment([name]),
  );
  const [spent, raised] = [[], new Map()];
  const alerts = { raise: (id, message) => raised.set(id, message), clear: (id) => raised.delete(id) };
  const context = contextOf(Object.assign({}, ...keys, environment), { clock, fetch: models.fetch, alerts, ...more });
  const search = createWebSearch(context);
  const find = (query = "版本", signal = new AbortController().signal) =>
    search.search(query, (spend) => spent.push(spend), signal);
  return { clock, models, search, find, spent, raised, asked: () => models.search.calls.map(({ who }) => who) };
}

describe("each provider, alone", () => {
  const forTokens = (4000 * 0.8 + 200 * 2.7) / 1e6;

  it.each([
    ["bocha", 0.036, PAGE],
    ["tavily", 0.056, PAGE],
    ["searxng", 0, PAGE],
    ["deepseek", 0.005, PAGE],
    ["kimi", 0.014, PAGE],
    ["doubao", 0.004 + forTokens, PAGE],
    [
      "qwen",
      0.004 + forTokens,
      { title: "example.com", url: PAGE.url, text: `Retold by a model: ${PAGE.text} ${PAGE.url}` },
    ],
  ])("%s finds a page, at its price", async (name, yuan, source) => {
    const { find, spent, models } = setUp([name]);
    const query = 'C++ "{model}" & $& \\ 版本';
    expect((await find(query)).value.sources).toEqual([source]);
    expect(models.search.calls).toEqual([{ who: name, query }]);
    expect(spent).toMatchObject([{ model: "web-search", yuan: expect.closeTo(yuan, 8) }]);
  });

  it("cuts a query to the length that the provider takes, in whole characters", async () => {
    const { find, models } = setUp(["deepseek"]);
    await find("😀".repeat(200));
    expect(models.search.calls[0].query).toBe("😀".repeat(128));
  });

  it("passes on what a searching model wrote, without its own footnote numbers", async () => {
    expect((await setUp(["doubao"]).find()).value.summary).toBe("3.2 已发布");
  });

  it.each([
    ["DEEPSEEK_BASE_URL", "http://models.invalid/deepseek", "deepseek"],
    ["SEARXNG_BASE_URL", "http://models.invalid/searxng/search", "searxng"],
    ["BOCHA_BASE_URL", "http://models.invalid/bocha/v1/", "bocha"],
  ])("takes %s=%s", async (name, address, who) => {
    expect((await setUp([who], { [name]: address }).find()).ok).toBe(true);
  });

  it("finding nothing is a result, which one provider does not bill", async () => {
    const { find, models, spent } = setUp(["kimi"]);
    models.search.script = () => [];
    expect([(await find()).value.sources, spent[0].yuan]).toEqual([[], 0]);
  });
});

describe("the choice of provider", () => {
  it("is by the catalogue's order, or the operator's word", () => {
    const all = ["doubao", "kimi", "searxng"];
    expect(setUp(all).search.providers).toEqual(["searxng", "kimi", "ark"]);
    expect(setUp(all, { XIAREN_SEARCH: "Kimi" }).search.providers).toEqual(["kimi"]);
    expect(setUp(all, { XIAREN_SEARCH: "off" }).search).toBeUndefined();
    expect(setUp(all, { XIAREN_MODE: "offline" }).search).toBeUndefined();
    expect(setUp(["assistant"]).search).toBeUndefined();
  });

  it("uses the assistant's key only at the vendor's own address", () => {
    const assistant = (address) => ({
      XIAREN_ASSISTANT_BASE_URL: address,
      XIAREN_ASSISTANT_MODEL: "deepseek-flash",
      XIAREN_ASSISTANT_API_KEY: "a-made-up-key",
    });
    expect(setUp([], assistant("https://api.deepseek.com/v1")).search.providers).toEqual(["deepseek"]);
    expect(setUp([], assistant("https://gateway.example.com/v1")).search).toBeUndefined();
  });

  it.each([
    [{ XIAREN_SEARCH: "google" }, /must be one of bocha, tavily, searxng, deepseek, kimi, ark, dashscope, off/],
    [{ XIAREN_SEARCH: "tavily" }, /needs TAVILY_API_KEY/],
    [{ XIAREN_SEARCH: "searxng" }, /needs SEARXNG_BASE_URL/],
    [{ SEARXNG_BASE_URL: "localhost:8080" }, /SEARXNG_BASE_URL must be an http/],
  ])("refuses %o at the start", (environment, problem) => {
    expect(rosterOf(environment).error).toEqual([expect.stringMatching(problem)]);
  });

  it("includes the provider that the manual adds", async () => {
    const [, entry] = /```yaml\n(.*?)```/s.exec(readFileSync("docs/search.md", "utf8"));
    const fetch = async (url, { body }) =>
      Response.json({ data: { hits: [{ headline: url, link: PAGE.url, body: "", teaser: body }] } });
    const { find } = setUp([], { INTRANET_API_KEY: "k" }, { catalogue: shippedCatalogue(entry), fetch });
    expect((await find()).value.sources).toEqual([
      { title: "https://search.example.com/api/find", url: PAGE.url, text: '{"q":"版本","size":8}' },
    ]);
  });

  it("refuses an entry that would never send the query, by line", () => {
    const text = "search:\n  - id: kimi\n    request: { text_query: fixed }\n";
    expect(parseCatalogue(SHIPPED, [{ name: "mine.yaml", text }]).error[0]).toMatch(/mine.yaml:3.*\{query\}/);
  });
});

describe("results", () => {
  it("keep only web addresses, once each, with short texts on one line", async () => {
    const { find, models } = setUp(["deepseek"]);
    const unfit = ["javascript:alert(1)", "https://user:pw@example.com/", "/relative", 7].map((url) => ({
      ...PAGE,
      url,
    }));
    const many = Array.from({ length: 30 }, (_, index) => ({ ...PAGE, url: `${PAGE.url}/${index}` }));
    models.search.script = () => [...unfit, { ...PAGE, title: "a\nb", text: "长".repeat(9000) }, PAGE, ...many];
    const { sources } = (await find()).value;
    expect(sources.map(({ url }) => url)).toEqual([PAGE, ...many.slice(0, 7)].map(({ url }) => url));
    expect([sources[0].title, sources[0].text.length]).toEqual(["a b", 801]);
  });

  it.each([
    ["2026年3月5日 08:00:00 (CST)", "2026-03-05"],
    ["2026/03/05", "2026-03-05"],
    ["1970-01-01T08:00:00+08:00", undefined],
    ["0001-01-01T00:00:00Z", undefined],
    ["3 days ago", undefined],
  ])("read the date %s", async (date, day) => {
    const { find, models } = setUp(["deepseek"]);
    models.search.script = () => [{ ...PAGE, date }];
    expect((await find()).value.sources[0].date).toBe(day);
  });
});

describe("a provider that fails", () => {
  it.each([
    ["refuses", () => new Response("busy", { status: 503 })],
    ["redirects", () => new Response(null, { status: 302, headers: { location: "http://models.invalid/" } })],
    ["sends a page", () => new Response("<html>log in</html>")],
    ["sends other JSON", () => Response.json({ results: "none" })],
    ["sends null", () => Response.json(null)],
    ["sends no addresses", () => Response.json({ results: [null, [], { title: "x" }] })],
    ["sends too much", () => new Response(new Uint8Array(5 << 20))],
    ["drops the connection", () => Promise.reject(new TypeError("fetch failed"))],
    ["hangs", () => new Promise(() => {})],
  ])("and %s gives way to the next, and is tried last for a while", async (_, failing) => {
    const { find, models, clock, asked } = setUp(["deepseek", "kimi"]);
    models.search.script = (call) => (call.who === "deepseek" && asked().length === 1 ? failing() : [PAGE]);
    const found = find();
    await clock.advance(12_000);
    expect((await found).value.provider).toBe("kimi");
    await find();
    await clock.advance(300_000);
    await find();
    expect(asked()).toEqual(["deepseek", "kimi", "kimi", "deepseek"]);
  });

  it("has no successor when the operator named it", async () => {
    const { find, models, asked } = setUp(["deepseek", "kimi"], { XIAREN_SEARCH: "deepseek" });
    models.search.script = () => new Response("", { status: 500 });
    expect([(await find()).error.length, asked()]).toEqual([1, ["deepseek"]]);
  });

  it("is a model that names no page, though its tokens are paid for", async () => {
    const { find, models, spent } = setUp(["doubao"]);
    models.search.script = () => [];
    expect([(await find()).error[0].kind, spent[0].inputTokens]).toEqual(["incomplete", 4000]);
  });

  it.each([
    ["doubao", Response.json({ error: { code: "ToolNotOpen" } }, { status: 404 }), /ToolNotOpen.*联网内容插件/],
    ["searxng", new Response("<h1>Forbidden</h1>", { status: 403 }), /search\.formats.*SEARXNG_BASE_URL/],
    ["tavily", Response.json({ detail: { error: "over the plan" } }, { status: 432 }), /over the plan.*余额/],
  ])("for want of setting up (%s) tells the owners how, until it works", async (name, refusal, remedy) => {
    const { find, models, raised } = setUp([name]);
    models.search.script = () => refusal;
    await find();
    expect([...raised.values()].map(({ zh }) => zh)).toEqual([expect.stringMatching(remedy)]);
    models.search.script = () => [PAGE];
    await find();
    expect(raised.size).toBe(0);
  });

  it("never has its key repeated", async () => {
    const { find, models } = setUp(["kimi"]);
    const key = models.environment(["kimi"]).MOONSHOT_API_KEY;
    models.search.script = () => Response.json({ error: { message: `bad ${key}` } }, { status: 400 });
    expect(JSON.stringify((await find()).error)).not.toContain(key);
  });
});
