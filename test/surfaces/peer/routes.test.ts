import { expect, it, onTestFinished, vi } from "vitest";
import { PEER_PATH } from "../../../src/advisors/peer/wire.ts";
import type { TransportModule } from "../../../src/advisors/roster.ts";
import { SECOND } from "../../../src/support/clock.ts";
import { LIMITS } from "../../../src/support/limits.ts";
import { fail, ok } from "../../../src/support/result.ts";
import { eventually } from "../../advisors/contract.ts";
import { refuses, says, stalls } from "../../models/vendors.ts";
import { startLender, TOKEN } from "./lender.ts";

async function lend(...options: Parameters<typeof startLender>) {
  const lender = await startLender(...options);
  onTestFinished(lender.close);
  async function request(method: string, path: string, body?: string, token = TOKEN) {
    const headers = { authorization: `Bearer ${token}` };
    const response = await fetch(lender.url + PEER_PATH + path, { method, body, headers });
    expect(response.headers.get("cache-control")).toBe("no-store");
    return { status: response.status, ...JSON.parse((await response.text()) || "{}") };
  }
  return {
    ...lender,
    request,
    submit: (id: string, more = {}) => request("PUT", `/questions/${id}`, JSON.stringify({ text: "问", ...more })),
    poll: (id: string) => request("GET", `/questions/${id}`),
    asked: () => lender.vendors.calls.map(({ vendor }) => vendor),
  };
}

const refusal = (status: number, code: string) => ({ status, error: { code, message: expect.stringMatching(/\.$/) } });

it.each([
  ["a wrong token", TOKEN, `${TOKEN}x`],
  ["any token when none is set", undefined, "undefined"],
])("refuses %s on every route", async (_, token, given) => {
  const { request, asked } = await lend({ token });
  expect(await request("GET", "", undefined, given)).toEqual(refusal(401, "unauthorized"));
  for (const method of ["PUT", "GET", "DELETE"]) {
    const body = method === "PUT" ? '{"text":"问"}' : undefined;
    expect(await request(method, "/questions/q", body, given)).toEqual(refusal(401, "unauthorized"));
  }
  expect(asked()).toEqual([]);
});

it("refuses bad input with a sentence", async () => {
  const { request, submit, poll, asked } = await lend();
  expect(await request("PUT", "/questions/q", "{")).toEqual(refusal(400, "malformed"));
  expect(await submit("q", { text: 5 })).toEqual(refusal(400, "malformed"));
  expect(await submit("q".repeat(201))).toEqual(refusal(400, "malformed"));
  expect(await poll("q")).toEqual(refusal(404, "unknown_question"));
  expect(await request("POST", "/other")).toEqual(refusal(404, "not_found"));
  expect(await submit("q", { text: "x".repeat(LIMITS.apiBodyBytes) })).toEqual(refusal(413, "too_large"));
  expect(asked()).toEqual([]);
});

it("asks once for one question, redacts it, and stores the spend", async () => {
  const { submit, poll, asked, vendors, shared, budget } = await lend();
  const text = "密钥 sk-0123456789abcdef0123456789abcdef 失效了";
  await Promise.all([submit("q", { text }), submit("q", { text })]);
  expect((await poll("q")).answer).toEqual({ text: "from ark", advisor: "doubao", provider: "ark" });
  budget.left = false;
  expect(await submit("q", { text })).toMatchObject({ status: 202, id: "q" });
  expect(await submit("another")).toEqual(refusal(429, "over_budget"));
  expect(asked()).toEqual(["ark"]);
  expect(JSON.stringify(vendors.calls[0].body)).not.toContain("sk-0123");
  expect(await shared.usage("operator", 1)).toMatchObject([{ calls: 1, provider: "ark", inputTokens: 1000 }]);
});

it("runs a failed question again, without the advisor that is in a cooldown", async () => {
  const { submit, poll, asked, vendors } = await lend();
  Object.assign(vendors.scripts, { ark: refuses(401, {}), dashscope: refuses(500, {}) });
  await submit("q");
  expect((await poll("q")).failure).toEqual({ kind: "overloaded", detail: "qwen: HTTP 500" });
  vendors.scripts.dashscope = says("答");
  await submit("q");
  expect((await poll("q")).answer.text).toBe("答");
  expect(asked()).toEqual(["ark", "dashscope", "dashscope"]);
});

it("never passes its advisor's bad key off as the asker's", async () => {
  const { submit, poll, vendors } = await lend({ environment: { XIAREN_DISABLE: "qwen" } });
  vendors.scripts.ark = refuses(401, {});
  await submit("q");
  expect((await poll("q")).failure.kind).toBe("unavailable");
});

it("leaves a silent advisor in time, and ends at the deadline", async () => {
  const { submit, poll, asked, vendors, clock } = await lend();
  Object.assign(vendors.scripts, { ark: stalls(), dashscope: stalls() });
  await submit("q");
  await eventually(() => expect(asked()).toEqual(["ark"]));
  await clock.advance(70 * SECOND);
  await eventually(() => expect(asked()).toEqual(["ark", "dashscope"]));
  await clock.advance(LIMITS.exchangeMs);
  expect((await poll("q")).failure.kind).toBe("timeout");
  await eventually(() => expect(vendors.calls.map(({ closed }) => closed)).toEqual([true, true]));
});

it.each(["ci", "offline"])("lends no vendor in %s mode", async (XIAREN_MODE) => {
  const { request, submit } = await lend({ environment: { XIAREN_MODE } });
  expect(await request("GET", "")).toEqual({ status: 200, features: ["review"], capabilities: [] });
  expect(await submit("q")).toEqual(refusal(503, "no_advisor"));
});

it("never forwards to its own peers, even when told to", async () => {
  const further = await lend();
  const { submit } = await lend({ environment: { XIAREN_PEERS: further.link, XIAREN_DISABLE: "doubao,qwen" } });
  const follows = { advisor: `peer-127-0-0-1-${new URL(further.url).port}`, question: "q" };
  expect([await submit("q"), await submit("q", { follows })]).toEqual(Array(2).fill(refusal(503, "no_advisor")));
  expect(further.asked()).toEqual([]);
});

it("bounds the questions that run, and those that it keeps", async () => {
  const { request, submit, poll, vendors, clock } = await lend();
  for (let n = 0; n < 65; n++) await submit(`done-${n}`).then(() => poll(`done-${n}`));
  expect([(await poll("done-0")).status, (await poll("done-1")).status]).toEqual([404, 200]);
  await clock.advance(LIMITS.taskMs + 1);
  expect((await poll("done-64")).status).toBe(404);

  vendors.scripts.ark = stalls();
  for (let n = 0; n < 16; n++) expect((await submit(`open-${n}`)).status).toBe(202);
  expect(await submit("more")).toEqual(refusal(429, "busy"));
  await request("DELETE", "/questions/open-0");
  expect((await submit("more")).status).toBe(202);
});

/** A web advisor whose first exchange meets a captcha. */
function walledSite() {
  const challenge = { kind: "picture", dismiss: vi.fn() };
  const ask = vi
    .fn()
    .mockResolvedValueOnce(fail({ kind: "needs_human", detail: "a captcha", challenge }))
    .mockResolvedValue(ok({ questionId: "q", text: "答", resume: "/chat/42" }));
  const open = vi.fn((_resume?: string) => ({ ask }));
  const web: TransportModule = { presence: () => ({ status: "present" }), load: async () => ({ open }) };
  const environment = { XIAREN_ENABLE: "doubao-web", XIAREN_DISABLE: "doubao,qwen" };
  return { challenge, open, options: { modules: { web }, environment } };
}

it("takes a captcha to its own owner, and keeps the site's conversation to itself", async () => {
  const { challenge, open, options } = walledSite();
  const handOff = { ask: vi.fn().mockResolvedValue(true) };
  const { submit, poll } = await lend({ ...options, handOff });
  await submit("q");
  expect((await poll("q")).answer).toEqual({ text: "答", advisor: "doubao-web", provider: "ark" });
  expect(handOff.ask.mock.calls[0][0]).toEqual({
    advisor: { id: "doubao-web", title: "豆包网页版", translatedTitle: { en: "Doubao web" } },
    challenge,
  });
  await submit("q2", { follows: { advisor: "doubao-web", question: "q" }, resume: "/chat/7" });
  await poll("q2");
  expect(open.mock.calls).toEqual([[undefined], ["/chat/42"]]);
});

it("dismisses a captcha when it has nobody to ask", async () => {
  const { challenge, options } = walledSite();
  const { submit, poll } = await lend(options);
  await submit("q");
  expect((await poll("q")).failure.kind).toBe("needs_human");
  expect(challenge.dismiss).toHaveBeenCalled();
});
