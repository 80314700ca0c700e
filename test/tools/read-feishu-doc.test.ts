import { describe, expect, it } from "vitest";
import { DOCUMENT_SCOPES } from "../../src/tools/documents/scopes.ts";
import { chatRig } from "./support/chat.ts";
import { documentRoutes, type Shared } from "./support/document-routes.ts";
import { contextOf } from "./support/harness.ts";

const [DOC, NODE, ORIGIN] = ["doc", "node", "origin"].map((name) => name.padEnd(27, "X"));
const CROWD = Array.from({ length: 120 }, (_, index) => `ou_${index}`);
const READ = { ok: true, value: "发布计划" };

function setUp(document: Partial<Shared>, page: Partial<Shared> = {}, space?: string[]) {
  const rig = chatRig();
  const node = { obj_type: "docx", obj_token: DOC, owner: "ou_bob", origin_node_token: NODE, ...page.node };
  const shared: Record<string, Shared> = {
    [DOC]: { type: "docx", content: "发布计划\n", ...document },
    [NODE]: { type: "wiki", ...page, node },
    [ORIGIN]: { type: "wiki", members: ["ou_bob"] },
  };
  const organisation = {
    people: { ou_alice: ["od_web", "og_oncall"], ou_bob: ["od_sales"] },
    parents: { od_web: "od_apps", od_apps: "od_tech", od_intern: "od_web" },
    chats: { oc_project: [...CROWD, "ou_alice"], oc_sales: ["ou_bob"] },
    space,
  };
  rig.feishu.addRoutes(...documentRoutes(shared, organisation, (scope) => rig.feishu.tenant.grants(scope)));
  return {
    feishu: rig.feishu,
    read: (path = `docx/${DOC}`, context = {}) =>
      rig.run("read_feishu_doc", { url: `https://team.feishu.cn/${path}?from=copy` }, contextOf(context)),
    contentWasFetched: () => rig.feishu.calls.some((call) => call.name === "doc.content"),
  };
}

const setup = (message: RegExp) => ({ ok: false, error: { kind: "setup", message: expect.stringMatching(message) } });

it.each([
  { members: ["ou_alice"] },
  { members: ["oc_team"] },
  { members: ["oc_other", "oc_project"] },
  { members: ["od_web"] },
  { members: ["od_tech"] },
  { members: ["og_oncall"] },
  { link: "tenant_readable" },
  { link: "anyone_editable" },
])("reads a document or a wiki page shared as %j", async (sharing) => {
  expect(await setUp(sharing).read()).toEqual(READ);
  expect(await setUp({}, sharing).read(`wiki/${NODE}`)).toEqual(READ);
});

it("reads a wiki page that was shared without the pages under it", async () => {
  expect(await setUp({}, { pageMembers: ["ou_alice"] }).read(`wiki/${NODE}`)).toEqual(READ);
});

it("reads a wiki page for its owner", async () => {
  expect(await setUp({}).read(`wiki/${NODE}`, { asker: "ou_bob" })).toEqual(READ);
});

it.each([
  [["wiki_space_member"], [...CROWD, "ou_alice"]],
  [["wiki_space_member"], ["od_tech"]],
  [["wiki_space_viewer", "wiki_space_editor"], ["oc_team"]],
])("reads a wiki page open to %j for a member of the space (%#)", async (members, space) => {
  expect(await setUp({}, { members }, space).read(`wiki/${NODE}`)).toEqual(READ);
});

describe("does not fetch the content", () => {
  it.each([
    ["shared with others", { members: ["ou_bob", "oc_other", "od_sales"] }, {}, /add the asker or this group/],
    [
      "shared with units without the asker",
      { members: ["od_intern", "og_hr", "oc_sales"] },
      {},
      /^The asker could not/,
    ],
    ["shared with a group without the bot", { members: ["oc_other"] }, {}, /adding the bot to that group/],
    ["with an unknown kind of link", { link: "something_new" }, {}, /add the asker or this group/],
    ["shared by link, for a guest", { link: "tenant_readable" }, { asker: "ou_guest" }, /member of the organisation/],
    ["that hides its collaborators", { members: ["ou_alice"], hidesMembers: true }, {}, /view the collaborators/],
    ["hidden from the bot", { hiddenFromBot: true }, { language: "zh" }, /添加文档应用/],
  ])("of a document %s", async (_, sharing, context, remedy) => {
    const { read, contentWasFetched } = setUp(sharing);
    expect(await read(undefined, context)).toEqual(setup(remedy));
    expect(contentWasFetched()).toBe(false);
  });

  it.each([
    ["closed to its space", ["ou_bob"], ["ou_alice"], /^The asker could not/],
    ["in a space without the asker", ["wiki_space_member"], ["ou_bob"], /^The asker could not/],
    ["open only to editors", ["wiki_space_editor"], ["ou_alice"], /who is which/],
    ["in a space without the bot", ["wiki_space_member"], undefined, /adds it as a member/],
  ])("of a wiki page %s", async (_, members, space, remedy) => {
    const { read, contentWasFetched } = setUp({}, { members }, space);
    expect(await read(`wiki/${NODE}`)).toEqual(setup(remedy));
    expect(contentWasFetched()).toBe(false);
  });

  it("behind a shortcut that the asker can merely see", async () => {
    const { read, contentWasFetched } = setUp({}, { members: ["ou_alice"], node: { origin_node_token: ORIGIN } });
    expect(await read(`wiki/${NODE}`)).toEqual(setup(/could not be confirmed/));
    expect(contentWasFetched()).toBe(false);
  });

  it("while the permissions cannot be read", async () => {
    const { feishu, read, contentWasFetched } = setUp({ members: ["ou_alice"] });
    feishu.injectFaults(({ name }) => (name === "doc.members" ? { code: 1066001, status: 500 } : undefined));
    expect(await read()).toMatchObject({ error: { kind: "failed" } });
    expect(contentWasFetched()).toBe(false);
  });
});

it.each(Object.entries(DOCUMENT_SCOPES).filter(([use]) => !/^(sheets|base)/.test(use)))(
  "names the scope for %s when it is missing",
  async (use, { scope }) => {
    const listed = {
      collaborators: "ou_alice",
      departments: "od_web",
      userGroups: "og_oncall",
      spaceMembers: "wiki_space_member",
      chatMembers: "oc_project",
    }[use];
    const { feishu, read } = setUp({}, listed ? { members: [listed] } : { link: "tenant_readable" }, ["ou_alice"]);
    feishu.switches.withheldScopes = [scope];
    const { error } = setup(new RegExp(`${scope}.*publish`));
    expect(await read(`wiki/${NODE}`)).toEqual({ ok: false, error: { ...error, scope } });
  },
);

it("says what else is wrong with a link", async () => {
  const { read } = setUp({}, { members: ["ou_alice"], node: { obj_type: "mindnote" } });
  expect((await read(`wiki/${NODE}`)).error.message).toMatch(/is a mindnote/);
  expect((await read(`docx/${"Y".repeat(27)}`)).error.message).toMatch(/not found/);
  expect((await read(`minutes/${DOC}`)).error.kind).toBe("bad_arguments");
});
