import { describe, expect, it, onTestFinished } from "vitest";
// Loaded now, because the bot's own first import would take real time that the virtual clock does not wait for.
import "../../src/tools/documents/linked-tables.ts";
import "../../src/tools/reading/structured.ts";
import { APP, BOB } from "../../src/sandbox/feishu/local-feishu.ts";
import { DOCUMENT_SCOPES } from "../../src/tools/documents/scopes.ts";
import { drafted, toolResults } from "../support/scripts.ts";
import { VirtualWorld } from "../support/virtual-world.ts";
import { documentRoutes, type Shared } from "../tools/support/document-routes.ts";
import { fixture } from "../tools/support/harness.ts";
import { tableRoutes } from "../tools/support/table-routes.ts";

const SUM = 'tables.length ? tables[0].rows.reduce((sum, row) => sum + row["金额"], 0) : "no table"';
const csv = (text: string, name = "订单.csv") => ({ name, bytes: Buffer.from(text) });
const ORDERS = csv(
  `订单表\n单号,金额\n${Array.from({ length: 1000 }, (_, n) => `A${n},¥${n}`).join("\n")}\n合计,499500\n`,
);

/** The assistant makes the tool calls in `next`, and answers with the last result. */
function setUp() {
  const next = { calls: [] };
  const world = new VirtualWorld({
    script(call) {
      const results = toolResults(call);
      const wanted = next.calls[results.length];
      return wanted ? { toolCalls: [wanted] } : drafted(`结果：${results.at(-1)?.split("\n").slice(1).join("\n")}`);
    },
  });
  onTestFinished(() => world.stop());
  function ask(saying: object, code = SUM, url?: string) {
    next.calls = [
      url && { name: "read_feishu_doc", arguments: { url } },
      code && { name: "run_js", arguments: { code } },
    ].filter(Boolean);
    return world.ask({ text: "一共多少", ...saying }, 30);
  }
  const told = () => JSON.stringify(world.models.calls.map(({ messages }) => messages));
  return { world, ask, told };
}

describe("a table in a file", () => {
  it("is computed on and not pasted, and the card says what was changed", async () => {
    const { ask, told } = setUp();
    const card = await ask({ files: [ORDERS] });
    expect(card).toContain("结果：499500");
    for (const text of [card, told()]) expect(text).toMatch(/1,000 行.*订单表.*合计.*¥0 → 0/s);
    expect(told()).toContain("A4");
    expect(told()).not.toContain("A500");
  });

  it("stays through a restart and a long conversation, until /new, and reaches no other chat", async () => {
    const { world, ask } = setUp();
    await ask({ files: [ORDERS] });
    await world.crash();
    for (let more = 1; more <= 8; more++) expect(await ask({ text: `第 ${more} 问` })).toContain("结果：499500");
    expect(JSON.stringify(world.jobs("draft").at(-1).messages)).toContain("1000 rows");
    expect(await ask({ chat: "oc_other" })).toContain("no table");
    await world.say("/new");
    expect(await ask({})).toContain("no table");
  });

  it("has decimals summed exactly", async () => {
    const files = [csv(`名,金额\n${"甲,0.1\n".repeat(1003)}乙,待定\n`)];
    expect(await setUp().ask({ files }, "sum(tables[0].rows.map((row) => row.金额)) + '元'")).toContain(
      "结果：100.3元",
    );
  });

  it.each(["row[1]", "row.单号"])("gives an error and not 0 for the sum of %s", async (cell) => {
    const card = await setUp().ask({ files: [ORDERS] }, `sum(tables[0].rows.map((row) => ${cell}))`);
    expect(card).toContain("sum got no number");
  });

  it("is there for a colleague who goes on", async () => {
    const { ask } = setUp();
    await ask({ files: [ORDERS] });
    expect(await ask({ from: BOB })).toContain("结果：499500");
  });

  it("comes before older ones, and has a name of its own", async () => {
    const { ask } = setUp();
    await ask({ files: [csv("金额\n1", "旧.csv")] });
    const files = [csv("金额\n2"), csv("金额\n3")];
    expect(await ask({ files }, "tables.map((t) => t.name + t.rows[0].金额).join()")).toContain(
      "订单.csv2,订单.csv (2)3,旧.csv1",
    );
    expect(await ask({}, "const tables = 7; tables")).toContain("结果：7");
  });

  it("gives its secrets to no store or model, and goes with /forget", async () => {
    const { world, ask, told } = setUp();
    const secrets = ["hunter2x", "sk-9fK2mQ7xLp4Zt8Rw3Vb6Nc1Y", APP.secret];
    const files = [csv(`系统,密码,备注\n数据库,${secrets[0]},${secrets[1]}\n飞书,,${secrets[2]}\n`)];
    expect(await ask({ files }, "tables[0].rows")).toContain("REDACTED");
    for (const secret of secrets) expect(world.dump() + told()).not.toContain(secret);
    const [task] = world.db.$client.prepare("select task from data_tables").pluck().all();
    await world.say(`/forget ${task}`);
    expect(world.db.$client.prepare("select * from data_table_parts").all()).toEqual([]);
  });

  it("is still computed on beside a file that cannot be read", async () => {
    const card = await setUp().ask({ files: [{ name: "旧.xls", bytes: fixture("old.xls") }, ORDERS] });
    expect(card).toMatch(/旧版 Office 格式/);
    expect(card).toContain("结果：499500");
  });
});

describe("a link", () => {
  const [SHEET, BASE, NODE] = ["sheet", "base", "node"].map((name) => name.padEnd(27, "X"));
  const merges = [{ start_row_index: 2, end_row_index: 3, start_column_index: 0, end_column_index: 0 }];
  const VALUES = [
    ["销售表"],
    ["区域", "日期", "金额"],
    [[{ type: "url", text: "华东", link: "https://example.com" }], { days: 46_082, shown: "2026/3/1" }, 1.5],
    [null, { days: 46_083, shown: "2026/3/2" }, { formula: "=C3*2", result: 3 }],
  ];
  const RECORD = {
    名称: [{ text: "甲", type: "text" }, { text: "@张三" }],
    金额: { type: 2, value: [2] },
    日期: 1_690_992_000_000,
    负责人: [{ name: "张三" }, { name: "李四" }],
  };

  function linked(sharing: Partial<Shared> = {}, values = VALUES) {
    const rig = setUp();
    const members = ["ou_alice"];
    const fields = { 名称: 1, 金额: 20, 日期: 5, 负责人: 11, 完成: 7 };
    const shared: Record<string, Shared> = {
      [SHEET]: { type: "sheet", members, tabs: [{ title: "销售", values, merges }, { title: "看板" }], ...sharing },
      [BASE]: {
        type: "bitable",
        members,
        tables: [{ name: "订单", fields, records: Array(1200).fill(RECORD) }],
        ...sharing,
      },
      [NODE]: { type: "wiki", members, node: { obj_type: "bitable", obj_token: BASE }, ...sharing },
    };
    const organisation = { people: {}, parents: {}, chats: {} };
    rig.world.feishu.addRoutes(...documentRoutes(shared, organisation, () => true), ...tableRoutes(shared));
    return { ...rig, open: (path: string, code = SUM) => rig.ask({}, code, `https://team.feishu.cn/${path}`) };
  }

  it("to a sheet is read like a workbook", async () => {
    const { open, told } = linked();
    const card = await open(`sheets/${SHEET}`, "tables[0].rows.map(Object.values).join(' ')");
    expect(card).toContain("华东,2026-03-01,1.5 华东,2026-03-02,3");
    for (const text of [card, told()]) expect(text).toMatch(/销售表/);
    expect(card).toMatch(/没有读：看板/);
  });

  it("to a sheet too large for one answer is read in parts", async () => {
    const values = [["备注", "金额"], ...Array(300).fill(["x".repeat(40_000), 1])];
    expect(await linked({}, values).open(`sheets/${SHEET}`)).toContain("结果：300");
  });

  it.each([`base/${BASE}?table=tbl0`, `wiki/${NODE}`])("to %s gives all pages of a base", async (path) => {
    const card = await linked().open(path, `[${SUM}, ...Object.values(tables[0].rows[0])].join("/")`);
    expect(card).toContain("2400/甲@张三/2/2023-08-03/张三, 李四/false");
  });

  it.each([
    [`sheets/${SHEET}`, { members: [BOB] }, /无法确认提问者/],
    [`base/${BASE}`, { members: [BOB] }, /无法确认提问者/],
    [`wiki/${NODE}`, { members: [BOB] }, /无法确认提问者/],
    [`sheets/${SHEET}`, { hiddenFromBot: true }, /机器人无权/],
    [`base/${BASE}`, { advanced: true }, /高级权限/],
    [`base/${BASE}`, { tables: [{ name: "大", fields: { 金额: 2 }, records: Array(250_000).fill({}) }] }, /200,000 行/],
  ])("to %s is refused with the reason (%#)", async (path, sharing, reason) => {
    const { open, told, world } = linked(sharing);
    await open(path, "");
    expect(told()).toMatch(reason);
    expect(world.db.$client.prepare("select * from data_tables").all()).toEqual([]);
  });

  it.each(["sheets", "base", "baseTables", "baseFields", "baseRecords"])(
    "names the missing scope for %s",
    async (use) => {
      const { open, told, world } = linked();
      world.feishu.switches.withheldScopes = [DOCUMENT_SCOPES[use].scope];
      await open(use === "sheets" ? `sheets/${SHEET}` : `base/${BASE}`, "");
      expect(told()).toContain(DOCUMENT_SCOPES[use].scope);
    },
  );

  it("stays for the person whose access was checked, and not for a colleague who quotes the answer", async () => {
    const { open, ask, world } = linked();
    await open(`sheets/${SHEET}`);
    expect(await ask({})).toContain("结果：4.5");
    const [first] = world.db.$client.prepare("select message from tasks").pluck().all();
    expect(await ask({ from: BOB, quote: world.card(first).id })).toContain("no table");
    const prompt = JSON.stringify(world.jobs("draft").at(-1).messages);
    expect(prompt).toContain("For anyone else");
    expect(prompt).not.toContain("华东");
  });
});
