import { request } from "node:http";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { LIMITS } from "../../../src/support/limits.ts";
import { conclusionOf, EVIDENCE, profile } from "../../reasoning/desk.ts";
import { AUTHORIZED, openOffice, TOKEN } from "../office.ts";

const GUARDED = ["/api/v1/reasoning", "/api/v1/reasoning/check", "/api/v1/reasoning/x", "/api/v1/openapi.json", "/mcp"];
const ASSESSMENT = { kind: "assessment", subject: "缓存多久" };

describe("the token", () => {
  it.each([undefined, "Bearer wrong", `Bearer ${TOKEN}x`, `Basic ${TOKEN}`, TOKEN])("refuses %s", async (header) => {
    const { url } = await openOffice().listen();
    for (const path of GUARDED) {
      const response = await fetch(url + path, { headers: header ? { authorization: header } : {} });
      expect([response.status, (await response.json()).error.code]).toEqual([401, "unauthorized"]);
    }
  });

  it.each(["Bearer ", "Bearer undefined"])("keeps everything closed while it is unset, to %j too", async (header) => {
    const { url } = await openOffice().listen({ token: undefined });
    for (const path of GUARDED) {
      const response = await fetch(url + path, { headers: { authorization: header } });
      expect(response.status).toBe(401);
      expect((await response.json()).error.message).toContain("until XIAREN_API_TOKEN is set");
    }
  });

  it("is not asked of the routes mounted beside these", async () => {
    const { url } = await openOffice().listen();
    expect(await (await fetch(`${url}/api/v1/peer`)).text()).toBe("a neighbour");
  });
});

describe("bad input", () => {
  it.each([
    ["/plan?materiality=enormous", 400, "materiality must be one of trivial, low"],
    ["/plan?materialty=high", 400, "it takes only materiality, confidence, capabilities"],
    ["/plan?materiality=high&materiality=low", 400, "materiality must be one of"],
    ["/plan?capabilities=vision,telepathy", 400, "capabilities must be one of"],
    ["/explain", 400, "id is missing"],
    ["/explain?id=nothing:4", 404, "Nothing is recorded under nothing:4"],
    ["?task=nothing", 404, "Nothing is recorded under nothing"],
    ["?task=all&cursor=soon", 400, "cursor must be one number"],
    ["?cursor=3", 400, "set task to all"],
    ["/advisers", 404, "openapi.json"],
    ["/records", 405, "Use POST"],
  ])("GET %s gives %i", async (path, status, words) => {
    const { api } = await openOffice().listen();
    expect(await api(path)).toMatchObject({ status, body: { error: { message: expect.stringContaining(words) } } });
  });

  it.each([
    ["nothing", "", 400, "empty"],
    ["broken JSON", '{"record":', 400, "not valid JSON"],
    ["deep JSON", `${"[".repeat(65)}${"]".repeat(65)}`, 400, "deeper than 64"],
    ["a list", "[]", 400, "JSON object with task, record"],
    ["GBK", Buffer.from('{"record":{"kind":"assessment","subject":"\xbb\xba\xb4\xe6"}}', "latin1"), 400, "UTF-8"],
    ["a bare record", ASSESSMENT, 400, "it takes only task, record"],
    ["no record", { task: "a" }, 400, "record is missing"],
    ["an unknown field", { record: { ...ASSESSMENT, mood: "x" } }, 400, "mood"],
    ["a computed field", { record: conclusionOf("a:1", { reviewed_by: ["ash"] }) }, 400, "computes"],
    ["a path for a task", { task: "../a", record: ASSESSMENT }, 400, "task must be"],
    ["no evidence", { record: { ...ASSESSMENT, materiality: "high" } }, 422, "needs evidence"],
    ["a missing reference", { record: { kind: "plan", assessment: "a:1" } }, 422, "not found"],
  ])("posting %s writes nothing", async (_name, body, status, words) => {
    const { api } = await openOffice().listen();
    expect(await api("/records", body)).toMatchObject({
      status,
      body: { error: { message: expect.stringContaining(words) } },
    });
    expect((await api("?task=all")).body.state.timeline).toEqual([]);
  });

  it("takes a body of exactly the limit, and not a byte more", async () => {
    const { api } = await openOffice().listen();
    const padded = (bytes) => JSON.stringify({ record: { kind: "assessment", subject: "a" } }).padEnd(bytes);
    expect((await api("/records", padded(LIMITS.apiBodyBytes))).status).toBe(201);
    const refused = await api("/records", padded(LIMITS.apiBodyBytes + 1));
    expect(refused).toMatchObject({ status: 413, body: { error: { message: expect.stringContaining("256 KiB") } } });
  });

  it.each([
    ["/api/v1/reasoning/records", { "content-length": "9000000" }, 1],
    ["/api/v1/reasoning/records", {}, LIMITS.apiBodyBytes + 1],
    ["/mcp", {}, LIMITS.apiBodyBytes + 1],
  ])("answers 413 at %s before the body has ended (%j)", async (path, headers, sent) => {
    const { url } = await openOffice().listen();
    const upload = request(url + path, { method: "POST", headers: { ...AUTHORIZED, ...headers } });
    upload.write(" ".repeat(sent));
    const response = await new Promise((resolve, reject) => upload.on("response", resolve).on("error", reject));
    upload.destroy();
    expect(response.statusCode).toBe(413);
  });
});

it("reads lists, case, spaces and empty parameters as people write them", async () => {
  const { api } = await openOffice().listen();
  const plain = await api("/plan?materiality=high&capabilities=vision&capabilities=code_review");
  expect(plain.body.selected).toHaveLength(2);
  expect(await api("/plan?materiality=%20High&confidence=&capabilities=vision,%20code_review")).toEqual(plain);
  expect((await api("/records", `\ufeff${JSON.stringify({ record: ASSESSMENT })}\r\n`)).status).toBe(201);
});

it("gives the latest task by default, and all of them in pages", async () => {
  const office = openOffice();
  const { api } = await office.listen();
  expect((await api("")).body.report).toBe("Nothing has been recorded.\n");
  const tasks = Array.from({ length: 45 }, (_, index) => `t-${index}`);
  for (const task of tasks) office.assess({}, { task });
  expect((await api("")).body.state.timeline.map(({ id }) => id)).toEqual(["t-44:1"]);
  const pages = [(await api("?task=all")).body];
  while (pages.at(-1).next) pages.push((await api(`?task=all&cursor=${pages.at(-1).next}`)).body);
  expect(pages.map(({ state }) => state.timeline.length)).toEqual([20, 20, 5]);
  expect(pages.flatMap(({ state }) => state.timeline.map(({ task }) => task))).toEqual(tasks.toReversed());
});

it("answers a fault of its own with 500 and no detail", async () => {
  const office = openOffice();
  const { api } = await office.listen();
  office.db.$client.close();
  const { status, body } = await api("");
  expect([status, body.error.code]).toEqual([500, "internal"]);
  expect(body.error.message).not.toContain("database");
});

it("describes in OpenAPI what it takes and what it really returns", async () => {
  const { url, api } = await openOffice().listen();
  const document = await (await fetch(`${url}/api/v1/openapi.json`, { headers: AUTHORIZED })).json();
  const operation = (path) => Object.values(document.paths[`/api/v1/reasoning${path.split("?")[0]}`])[0];
  const schemaOf = ({ content }) => z.fromJSONSchema(content["application/json"].schema);
  const posted = { task: "a", record: { ...ASSESSMENT, triggers: ["user_challenge"], evidence: EVIDENCE } };
  const calls = [["/records", posted], ["/advisors"], ["/plan?materiality=high"], [""], ["/explain?id=a"], ["/check"]];
  expect(Object.keys(document.paths)).toHaveLength(calls.length);
  for (const [path, body] of calls) {
    const reply = await api(path, body);
    expect(reply.status).toBe(body ? 201 : 200);
    expect(schemaOf(operation(path).responses[reply.status]).safeParse(reply.body).error).toBeUndefined();
  }
  const takes = schemaOf(operation("/records").requestBody);
  expect(takes.safeParse(posted).error).toBeUndefined();
  expect(takes.safeParse({ record: { kind: "assessment" } }).success).toBe(false);
  expect(operation("/plan").parameters.map(({ name }) => name)).toEqual(["materiality", "confidence", "capabilities"]);
});

it("names advisors by the catalogue's title, though its sentences are English", async () => {
  const doubao = profile("doubao", { title: "豆包", translatedTitle: { en: "Doubao" } });
  const { url } = await openOffice([doubao]).listen();
  const { advisors } = await (await fetch(`${url}/api/v1/reasoning/advisors`, { headers: AUTHORIZED })).json();
  expect(advisors[0]).toMatchObject({ id: "doubao", title: "豆包", reason: expect.stringMatching(/^[ -~]+$/) });
});
