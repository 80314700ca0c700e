import { describe, expect, it, onTestFinished, vi } from "vitest";
import type { Roster, TransportModule } from "../../src/advisors/roster.ts";
import { createShared } from "../../src/store/shared.ts";
import { ok } from "../../src/support/result.ts";
import { startVendors } from "../models/vendors.ts";
import { VirtualClock } from "../support/clock.ts";
import { memoryDatabase } from "../support/database.ts";
import { question, recorder } from "./contract.ts";
import { must, rosterOf, shippedCatalogue } from "./shipped.ts";

const signal = new AbortController().signal;

const statuses = async (roster: Roster, mode = "standard") =>
  Object.fromEntries(
    (await roster.availability("en", mode)).map(({ id, status, reason }) => [id, `${status}: ${reason}`]),
  );

const ask = (roster: Roster, id: string) =>
  roster.get(id)?.connection.open().ask(question("q-1", "问"), recorder().listener, signal);

describe("availability", () => {
  it("follows from the settings, and says what to set", async () => {
    const environment = { ARK_API_KEY: "a-key", MOONSHOT_API_KEY: "a-key", XIAREN_DISABLE: "Kimi" };
    expect(await statuses(must(rosterOf({ ...environment, XIAREN_ENABLE: "local-llm" })))).toMatchObject({
      doubao: expect.stringMatching(/^available/),
      qwen: "not_configured: Not set: DASHSCOPE_API_KEY.",
      kimi: "disabled: XIAREN_DISABLE leaves it out.",
      ollama: "disabled: Off until ollama is added to XIAREN_ENABLE.",
      "local-llm": "not_configured: Not set: XIAREN_LOCAL_BASE_URL, XIAREN_LOCAL_MODEL.",
      "kimi-web": expect.stringMatching(/^unavailable: This runtime cannot host web advisors; a peer can/),
    });
  });

  it("follows the recorded outcomes", async () => {
    const clock = new VirtualClock();
    const shared = createShared({ db: memoryDatabase(), clock });
    await shared.noteOutcome({ advisor: "doubao", status: "rate_limited" });
    expect((await statuses(must(rosterOf({ ARK_API_KEY: "a-key" }, { shared, clock })))).doubao).toMatch(
      /^rate_limited/,
    );
  });

  it.each([
    ["http://localhost:11434", "available"],
    ["http://[::1]:11434/v1", "available"],
    ["http://192.168.1.5:11434/v1", "disabled"],
    ["http://127.0.0.1.example.com/v1", "disabled"],
  ])("offline, a model at %s is %s", async (OLLAMA_BASE_URL, status) => {
    const local = { XIAREN_ENABLE: "ollama", OLLAMA_MODEL: "small", OLLAMA_BASE_URL };
    const proxied = { ARK_API_KEY: "a-key", ARK_BASE_URL: "http://127.0.0.1:9/v1" };
    const { ollama, doubao } = await statuses(
      must(rosterOf({ XIAREN_MODE: "offline", ...local, ...proxied })),
      "offline",
    );
    expect([ollama, doubao].map((text) => text.split(":")[0])).toEqual([status, "disabled"]);
  });

  it("has vision only where the chosen model sees", () => {
    const sees = (DEEPSEEK_MODEL: string) =>
      must(rosterOf({ DEEPSEEK_API_KEY: "a-key", DEEPSEEK_MODEL }))
        .get("deepseek")
        ?.capabilities.includes("vision");
    expect(["", "deepseek-flash", "unheard-of"].map(sees)).toEqual([false, true, false]);
  });
});

it.each([
  [{ ARK_API_KEY: "Bearer hunter2" }, /^ARK_API_KEY must be the key alone/],
  [{ MOONSHOT_API_KEY: "在这里填hunter2" }, /^MOONSHOT_API_KEY must be/],
  [{ DEEPSEEK_API_KEY: "https://hunter2.example" }, /^DEEPSEEK_API_KEY must be/],
  [{ DASHSCOPE_BASE_URL: "hunter2.example/v1" }, /^DASHSCOPE_BASE_URL must be an http/],
  [{ DASHSCOPE_BASE_URL: "https://me:hunter2@example.com/v1" }, /^DASHSCOPE_BASE_URL must be/],
  [{ DASHSCOPE_BASE_URL: "https://{WorkspaceId}.example.com/v1" }, /^DASHSCOPE_BASE_URL must be/],
  [{ OLLAMA_MODEL: "two hunter2" }, /^OLLAMA_MODEL must be one model id/],
  [{ XIAREN_ENABLE: "ollama, doubao_web" }, /^XIAREN_ENABLE must be advisor ids, and doubao_web is none.*doubao-web/],
  [{ XIAREN_DISABLE: "kimi,sk-hunter2hunter2hunter2" }, /^XIAREN_DISABLE must be advisor ids, and item 2 is none/],
  [{ XIAREN_PEERS: "http://hunter2@a.example,http://hunter2@a.example/" }, /^XIAREN_PEERS must name each/],
  [{ XIAREN_PEERS: "http://令牌hunter2@a.example" }, /^XIAREN_PEERS must /],
])("%j stops the start, naming itself and no secret", (environment, message) => {
  const roster = rosterOf(environment);
  expect(roster).toEqual({ ok: false, error: [expect.stringMatching(message)] });
  expect(JSON.stringify(roster)).not.toContain("hunter2");
});

it("consults advisors that only the operator's catalogue knows", async () => {
  const vendors = await startVendors();
  onTestFinished(vendors.close);
  const catalogue = shippedCatalogue(`
providers: [{ id: acme, settings: ACME, base_url: "${vendors.url}/acme/v1" }]
advisors:
  - { id: acme, title: Acme, provider: acme, transport: api, model: acme-1 }
  - { id: turbo, title: Turbo, provider: ark, transport: api, model: doubao-seed-2-1-turbo-260628 }`);
  const environment = {
    ...vendors.environment("ark"),
    ARK_MODEL: "doubao-seed-2-1-lite-260915",
    ACME_API_KEY: "a-key",
  };
  const roster = must(rosterOf(environment, { catalogue }));
  for (const id of ["acme", "turbo", "doubao"]) expect(await ask(roster, id)).toMatchObject({ ok: true });
  expect(vendors.calls.map(({ body }) => body.model)).toEqual([
    "acme-1",
    "doubao-seed-2-1-turbo-260628",
    environment.ARK_MODEL,
  ]);
});

it("adds the /v1 that a self-hosted server's address lacks", async () => {
  const vendors = await startVendors();
  onTestFinished(vendors.close);
  await ask(must(rosterOf({ XIAREN_ENABLE: "ollama", OLLAMA_MODEL: "small", OLLAMA_BASE_URL: vendors.url })), "ollama");
  expect(vendors.calls).toMatchObject([{ vendor: "v1", path: "chat/completions" }]);
});

it("loads a module at its first consultation, once, and again only after a failure", async () => {
  const transport = { open: () => ({ ask: async () => ok({ questionId: "q-1", text: "答" }) }) };
  const load = vi
    .fn<TransportModule["load"]>()
    .mockRejectedValueOnce(new Error("not installed"))
    .mockResolvedValue(transport);
  const web: TransportModule = { presence: () => ({ status: "present" }), load };
  const roster = must(rosterOf({ XIAREN_ENABLE: "kimi-web" }, { modules: { web } }));
  expect(await statuses(roster)).toMatchObject({
    "kimi-web": expect.stringMatching(/^available/),
    "qwen-web": expect.stringMatching(/^disabled/),
  });
  expect(load).not.toHaveBeenCalled();
  expect(await ask(roster, "kimi-web")).toMatchObject({ error: { kind: "unavailable", detail: "not installed" } });
  expect(await Promise.all([ask(roster, "kimi-web"), ask(roster, "kimi-web")])).toMatchObject([
    { ok: true },
    { ok: true },
  ]);
  expect(load).toHaveBeenCalledTimes(2);
});

it("admits as many consultations at once as the catalogue says", async () => {
  const roster = must(rosterOf({}, { catalogue: shippedCatalogue("advisors: [{ id: kimi, concurrency: 2 }]") }));
  const [release] = await Promise.all([roster.acquire("kimi", signal), roster.acquire("kimi", signal)]);
  const admitted = vi.fn();
  const third = roster.acquire("kimi", signal).then(admitted);
  await roster.acquire("qwen", signal);
  expect(admitted).not.toHaveBeenCalled();
  release?.();
  await third;
  expect(admitted).toHaveBeenCalledWith(expect.any(Function));
});
