// The local Feishu refuses in documents and tasks what Feishu's reference says that the real one refuses.
import { expect, test } from "vitest";
import { ALICE, APP, LocalFeishu } from "../../src/sandbox/feishu/local-feishu.ts";
import { VirtualClock } from "../support/clock.ts";

async function start() {
  const clock = new VirtualClock();
  const feishu = new LocalFeishu({ clock });
  let token = "";
  const post = async (path: string, body: object) => {
    const headers = { "content-type": "application/json", authorization: `Bearer ${token}` };
    const init = { method: "POST", headers, body: JSON.stringify(body) };
    return (await feishu.fetch(`${feishu.url}/open-apis/${path}`, init)).json();
  };
  const grant = await post("auth/v3/tenant_access_token/internal", { app_id: APP.id, app_secret: APP.secret });
  token = grant.tenant_access_token;
  const id = (await post("docx/v1/documents", { title: "a" })).data.document.document_id;
  const append = async (body: object, query = "") =>
    (await post(`docx/v1/documents/${id}/blocks/${id}/descendant${query}`, body)).code;
  const converted = async (content: string, { strip = true } = {}) => {
    const { data } = await post("docx/v1/documents/blocks/convert", { content_type: "markdown", content });
    if (strip) for (const block of data.blocks) delete block.table?.property.merge_info;
    return { children_id: data.first_level_block_ids, descendants: data.blocks };
  };
  return { clock, feishu, id, post, append, converted };
}

const wide = (columns: number) => `${"|a".repeat(columns)}|\n${"|-".repeat(columns)}|`;

test.each([
  ["a table", wide(2), true, 0],
  ["merge_info", wide(2), false, 1770001],
  ["101 columns", wide(101), true, 1770010],
  ["an empty cell", "|a||\n|-|-|", true, 1770006],
  ["1,000 blocks", "a\n\n".repeat(1000), true, 0],
  ["1,001 blocks", "a\n\n".repeat(1001), true, 99992402],
])("adding %s", async (_, markdown, strip, code) => {
  const { append, converted } = await start();
  expect(await append(await converted(markdown, { strip }))).toBe(code);
});

test("a nested block among the top ones, a malformed token and a fourth call in a second are refused", async () => {
  const { append, converted } = await start();
  const body = await converted("- a\n  - b");
  expect(await append({ ...body, children_id: body.descendants.map(({ block_id }) => block_id) })).toBe(1770006);
  expect(await append(body, "?client_token=t-1.r1")).toBe(1770001);
  expect([await append(body), await append(body)]).toEqual([0, 99991400]);
});

test("a token holds for five minutes", async () => {
  const { clock, feishu, id, post, append, converted } = await start();
  const [client_token, body] = [crypto.randomUUID(), await converted("a")];
  const counts = [];
  for (const seconds of [0, 299, 2]) {
    await clock.advance(seconds * 1000);
    await append(body, `?client_token=${client_token}`);
    await post("task/v2/tasks", { summary: "a", client_token, members: [{ id: ALICE, role: "assignee" }] });
    counts.push(`${feishu.madeDocuments.get(id).blocks.length} ${feishu.madeTasks.size}`);
  }
  expect(counts).toEqual(["1 1", "1 1", "2 2"]);
});

test("a task needs a title and known members, and a chat needs the bot in it", async () => {
  const { feishu, id, post } = await start();
  expect((await post("task/v2/tasks", { summary: "" })).code).toBe(1470400);
  expect((await post("task/v2/tasks", { summary: "a", members: [{ id: "x", role: "assignee" }] })).code).toBe(1470500);
  feishu.addChat("oc_left").hasBot = false;
  const member = { member_type: "openchat", member_id: "oc_left", perm: "edit" };
  expect((await post(`drive/v1/permissions/${id}/members?type=docx`, member)).code).toBe(1063003);
});
