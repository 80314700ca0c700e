import { TextReader, Uint8ArrayWriter, ZipWriter } from "@zip.js/zip.js/lib/zip-core.js";
import { describe, expect, it } from "vitest";
import { readStructured } from "../../src/tools/reading/structured.ts";
import { LIMITS } from "../../src/tools/tables/limits.ts";
import { gbk, utf16le } from "./support/encodings.ts";
import { fixture } from "./support/harness.ts";

async function read(content: string | Uint8Array, name = "t.csv", limits = {}) {
  const bytes = typeof content === "string" ? Buffer.from(content) : content;
  const result = await readStructured({ bytes, name }, "en", { ...LIMITS, ...limits });
  if (!result.ok) return { refusal: result.error };
  const tables = result.value.tables.map(({ name, columns, parts, remarks }) => ({
    name,
    columns: columns.map((column) => column.name),
    rows: parts.flatMap((part) => JSON.parse(part)),
    changes: remarks.changes.join(" "),
    doubts: remarks.doubts.join(" "),
  }));
  return { ...result.value, ...tables[0], tables };
}

const HEAD = "区域,日期,金额";
const BODY = "华东,2026-03-01,1234.5\n华北,2026-03-15,20\n华南,2026-04-02,-7";
const CLEAN = `${HEAD}\n${BODY}\n`;
const TABLE = {
  columns: ["区域", "日期", "金额"],
  rows: [
    ["华东", "2026-03-01", 1234.5],
    ["华北", "2026-03-15", 20],
    ["华南", "2026-04-02", -7],
  ],
};

/** One column beside a name. */
async function column(...values: string[]) {
  const { rows, ...table } = await read(`名\t值\n${values.map((value) => `甲\t${value}`).join("\n")}`);
  return { ...table, values: rows.map((row) => row[1]) };
}

async function zipOf(files: Record<string, string>, options = {}) {
  const writer = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false, dataDescriptor: false, ...options });
  for (const [name, text] of Object.entries(files)) await writer.add(name, new TextReader(text));
  return Buffer.from(await writer.close());
}

const wordFile = (xml: string, options = {}) =>
  zipOf(
    {
      "_rels/.rels":
        '<Relationships><Relationship Type="x/officeDocument" Target="word/document.xml"/></Relationships>',
      "word/document.xml": xml,
    },
    options,
  );

const links = (...pairs: string[][]) =>
  `<Relationships>${pairs.map(([type, target]) => `<Relationship Id="${type}" Type="x/${type}" Target="${target}"/>`).join("")}</Relationships>`;

/** Its list of parts names shared strings, which it lacks. */
const workbookFile = (cell: string, parts = {}) =>
  zipOf({
    "_rels/.rels": links(["officeDocument", "xl/workbook.xml"]),
    "xl/_rels/workbook.xml.rels": links(["worksheet", "sheet.xml"], ["sharedStrings", "sharedStrings.xml"]),
    "xl/workbook.xml": '<workbook><sheet name="一" r:id="worksheet"/></workbook>',
    "xl/sheet.xml": `<worksheet><row><c t="str"><v>值</v></c></row><row>${cell}</row></worksheet>`,
    ...parts,
  });

describe("a table as people save it", () => {
  it.each([
    ["clean", CLEAN, /^$/],
    ["in GBK", gbk(CLEAN), /^$/],
    ["as Excel's Unicode text", utf16le(`\ufeff${CLEAN.replaceAll(",", "\t").replaceAll("\n", "\r\n")}`), /^$/],
    [
      "with semicolons and decimal commas",
      CLEAN.replaceAll(",", ";").replace("1234.5", "1.234,50"),
      /1.234,50 → 1234.5/,
    ],
    ["in a Markdown fence", `\`\`\`csv\n${CLEAN}\`\`\`\n`, /above the header: row 1.*below the table: row 6/],
    ["with its delimiter named", `sep=|\n${CLEAN.replaceAll(",", "|")}`, /^$/],
    ["under a title", `销售表,,\n制表人,张三,\n\n${CLEAN}`, /above the header: row 1 "销售表", row 2/],
    [
      "with empty rows and columns",
      `\n${CLEAN.replace(/^(?=.)/gm, ",").replace("\n,华北", "\n,,,\n,华北")}`,
      /Empty rows/,
    ],
    ["with totals", `${CLEAN}合计,,"1,247.50"\n`, /as totals: row 5 "合计 \| 1,247.50"/],
    ["with totals that have no name", `${CLEAN},,1247.5\n`, /as totals: row 5/],
    ["under notes as wide as it is", `制表人：张三,日期：2026-04-03,单位：元\n${CLEAN}`, /above the header: row 1/],
    ["with the subtotal of one row", CLEAN.replace("华北", "华东小计,,1234.5\n华北"), /as totals: row 3/],
    ["with a row of units", CLEAN.replace("\n", "\n,,元\n"), /as units: row 2 "元"/],
    [
      "with dates that lost their format",
      CLEAN.replace("2026-03-01", "46082").replace("2026-03-15", "20260315"),
      /46082 → 2026-03-01/,
    ],
    ["with subtotals", CLEAN.replace("华南", "北方小计,,1254.5\n华南"), /as totals: row 4/],
    ["with notes below", `${CLEAN}总计,,1247.5\n\n数据来源：财务部\n`, /totals.*notes below the table: row 7/],
    ["with its header repeated", CLEAN.replace("华南", `${HEAD}\n华南`), /repeated header: row 4/],
    [
      "with money",
      CLEAN.replace("1234.5", '"¥1,234.50"').replace(",20\n", ",20元\n").replace("-7", "(7.00)"),
      /¥1,234.50 → 1234.5/,
    ],
    [
      "with several spellings of a date",
      CLEAN.replace("2026-03-01", "2026年3月1日").replace("2026-03-15", "15/3/2026").replace("2026-04-02", "2-Apr-26"),
      /2026年3月1日 → 2026-03-01/,
    ],
  ])("reads the same %s, and says what it changed", async (_, content, changes) => {
    expect(await read(content)).toMatchObject({ ...TABLE, changes: expect.stringMatching(changes), doubts: "" });
  });

  it("joins a header of merged cells", async () => {
    expect(await read("区域,上半年,,下半年,\n,收入,支出,收入,支出\n华东,1,2,3,4\n")).toMatchObject({
      columns: ["区域", "上半年 收入", "上半年 支出", "下半年 收入", "下半年 支出"],
      rows: [["华东", 1, 2, 3, 4]],
    });
  });

  it.each([
    ["区域,2025,2026\n华东,1,2", ["区域", "2025", "2026"]],
    [",一月,二月\n华东,1,2", ["A", "一月", "二月"]],
    ["值,值,__proto__\n1,2,3", ["值", "值 (B)", "__proto__ (C)"]],
    ["制表人,张三\n\n区域,金额\n华东,1", ["区域", "金额"]],
    ["姓名,部门\n张三,研发\n李四,销售", ["姓名", "部门"]],
  ])("names the columns of %j", async (content, columns) => {
    expect(await read(content)).toMatchObject({ columns });
  });

  it("keeps a row that only sounds like totals", async () => {
    const { rows, doubts } = await read("公司,金额\nShell,1\nBP,2\nTotal Energies,7\n");
    expect(rows).toHaveLength(3);
    expect(doubts).toMatch(/row 4 "Total Energies \| 7" sounds like totals/);
  });

  it.each([
    [
      ["7%", "12.5%"],
      [0.07, 0.125],
    ],
    [
      ["1.2万", "１２３", "−5", "1 234"],
      [12_000, 123, -5, 1234],
    ],
    [
      ["1", "N/A", "-", "2"],
      [1, null, null, 2],
    ],
    [
      ["110101199003074518", "12"],
      ["110101199003074518", "12"],
    ],
    [
      ['"=""007"""', "12"],
      ["007", "12"],
    ],
    [
      ["13800138000", "13900139000"],
      ["13800138000", "13900139000"],
    ],
    [
      ["3/14/2026 2:05 PM", "2026/3/1 0:00"],
      ["2026-03-14 14:05:00", "2026-03-01"],
    ],
    [
      ["1.2.30", "10.0.0.1"],
      ["1.2.30", "10.0.0.1"],
    ],
  ])("reads the column %j", async (written, values) => {
    expect(await column(...written)).toMatchObject({ values, doubts: "" });
  });

  it.each([
    [["01/02/2026", "03/04/2026"], /day or the month comes first, as in "01\/02\/2026" in row 2/],
    [["1", "2", "待定"], /1 cell with no number, such as "待定" in row 4/],
    [["¥1", "$2"], /mixes units \(¥, \$\)/],
    [["1.10101E+17"], /last digits were lost/],
    [["1", "#DIV/0!"], /#DIV\/0! counted as empty/],
  ])("names what is unclear in %j", async (written, doubt) => {
    expect((await column(...written)).doubts).toMatch(doubt);
  });

  it.each([
    ["名;值\n甲;1.234\n乙;2", /"1.234" in row 2 was read as 1.234 but could mean 1234/],
    [CLEAN.replace("1234.5", "1,234.50"), /more cells than the header names in 1 row, first in row 2/],
    [`${CLEAN}华西,2026-`, /fewer cells.*row 5/],
    [BODY, /No header was found/],
    [`${CLEAN}\n产品,上市,成本\n虾,2026-01-01,3\n`, /second table seems to begin at row 6 "产品 \| 上市 \| 成本"/],
    [`${CLEAN}\n去年\n${CLEAN}`, /second table seems to begin at row 7/],
    ["区域,金额,,产品,成本\n华东,1,,虾,3\n华北,2,,,\n", /second table seems to stand beside the first, from column D/],
    ["区域,金额,,区域,金额\n华东,1,,华南,3\n", /beside the first, from column D/],
  ])("names what is unclear in the file %j", async (content, doubt) => {
    expect((await read(content)).doubts).toMatch(doubt);
  });

  it.each(["区域,收入,,支出\n华东,1,,2\n华北,3,,4\n", "区域,负责人,金额\n华东,张三,1\n\n华北,李四,无\n华南,王五,2\n"])(
    "sees one table in %j",
    async (content) => expect((await read(content)).doubts).toBe(""),
  );

  it("removes secrets known by their shape, their column or their label", async () => {
    const { rows, changes } = await read(
      "项,值,密码,token\n说明,用 sk-9fK2mQ7xLp4Zt8Rw3Vb6Nc1Y 登录,123456,1200\npassword,hunter2x,abcDEF,30\n重置密码,1200,,5\n",
    );
    expect(rows).toEqual([
      ["说明", "用 [REDACTED] 登录", "[REDACTED]", 1200],
      ["password", "[REDACTED]", "[REDACTED]", 30],
      ["重置密码", "1200", null, 5],
    ]);
    expect(changes).toContain("Secrets were removed from 4 cells");
  });
});

describe("Office files", () => {
  it("reads every sheet, with dates as dates and formulas' values", async () => {
    const { tables } = await read(fixture("sales.xlsx"));
    expect(tables).toMatchObject([
      {
        name: "销售",
        columns: ["区域", "日期", "金额 线上", "金额 线下", "小计"],
        rows: [
          ["华东", "2026-03-04", 1234.5, 100, 1334.5],
          ["华东", "2026-03-05", 0.1, 0.2, 0.3],
          ["R&D <北>", "2026-03-06", -20, 5, -15],
        ],
        changes: expect.stringMatching(/Rows 3 and 4 were joined.*销售表.*合计.*merged down/),
        doubts: "",
      },
      {
        name: "人员",
        rows: [["00042", "110101199003074518", 0.07, "36:00:00", true]],
        changes: expect.stringMatching(/hidden/),
      },
    ]);
  });

  it("knows the 1904 calendar, and names a formula without a result", async () => {
    expect(await read(fixture("uncomputed.xlsx"))).toMatchObject({
      rows: [["虾🦐", "2026-03-01 14:30:00", 2, null]],
      doubts: expect.stringMatching(/1 formula, first in D2/),
    });
  });

  it("doubts formulas that a program filled with 0", async () => {
    expect((await read(fixture("zeros.xlsx"))).doubts).toMatch(/never computed/);
  });

  it("names what a workbook holds beside its cells", async () => {
    const file = await workbookFile("<c><v>7</v></c>", {
      "xl/media/image1.png": "",
      "xl/charts/chart1.xml": "<chartSpace/>",
      "xl/charts/style1.xml": "<chartStyle/>",
      "xl/comments1.xml": '<comments><comment ref="A2"><text><t>含税</t></text></comment></comments>',
      "xl/drawings/drawing1.xml": "<wsDr><txBody><t>草</t><t>稿</t></txBody><txBody><p/></txBody></wsDr>",
    });
    expect(await read(file)).toMatchObject({
      rows: [[7]],
      problem: expect.stringMatching(/pictures, charts.*\(2\).*comments and text boxes \(2\)/),
    });
  });

  it("misses shared strings only if a cell needs one", async () => {
    expect(await read(await workbookFile("<c><v>7</v></c>"))).toMatchObject({ rows: [[7]], problem: undefined });
    expect((await read(await workbookFile('<c t="s"><v>0</v></c>'))).refusal).toMatch(/damaged/);
  });

  it.each([
    ["<f><num><t>1</t></num><den><t>2</t></den></f>", "(1)/(2)"],
    ["<t>x</t><sup><t>2</t></sup>", "x^(2)"],
    ['<r><t>10</t></r><r><vertAlign w:val="superscript"/><t>6</t></r><r><t>7</t></r>', "10^(6)7"],
    ['<r><t>10</t></r><r><rPr baseline="30000"/><t>-3</t></r>', "10^(-3)"],
    ['<r><t>1</t></r><r><vertAlign w:val="superscript"/><t>st</t></r>', "1st"],
    ['<sym w:font="Wingdings 2" w:char="0052"/><t>是</t><sym w:font="Wingdings" w:char="F0A8"/><t>否</t>', "☑是☐否"],
  ])("keeps the meaning of %s", async (xml, text) => {
    expect((await read(await wordFile(`<p>${xml}</p>`))).text).toBe(text);
  });

  it("counts old-style pictures, inserted files and the pictures of a page header", async () => {
    const file = await zipOf({
      "_rels/.rels": links(["officeDocument", "word/document.xml"]),
      "word/_rels/document.xml.rels": links(["header", "header1.xml"]),
      "word/document.xml": "<body><p><t>见图</t><pict><imagedata/></pict></p><altChunk/></body>",
      "word/header1.xml": "<hdr><pic><blip/></pic></hdr>",
    });
    expect((await read(file)).problem).toMatch(/pictures.*\(3\)/);
  });

  it("reads a slide's comments, and counts a picture that is its background", async () => {
    const file = await zipOf({
      "_rels/.rels": links(["officeDocument", "ppt/deck.xml"]),
      "ppt/_rels/deck.xml.rels": links(["slide", "slide.xml"]),
      "ppt/deck.xml": '<deck><sldId r:id="slide"/></deck>',
      "ppt/slide.xml": "<sld><bg><blip/></bg></sld>",
      "ppt/_rels/slide.xml.rels": links(["comments", "comment.xml"]),
      "ppt/comment.xml": "<cmLst><cm><text>数字待核</text></cm></cmLst>",
    });
    expect(await read(file)).toMatchObject({
      text: "## Slide 1\n[Comments]\n数字待核",
      problem: expect.stringMatching(/pictures.*\(1\)/),
    });
  });

  const BUDGET = "[Table 1]\n| 项目 | 预算 |\n| 服务器 | ¥1,200.50 |\n| 带宽 | 300 |";
  const rows = [
    ["服务器", 1200.5],
    ["带宽", 300],
  ];

  it("reads a document with its table, and names the picture that it did not read", async () => {
    expect(await read(fixture("plan.docx"))).toMatchObject({
      text: `# 发布计划\n周四灰度\n${BUDGET}\n以上待审批\n[Page footer]\n内部资料`,
      rows,
      problem: expect.stringMatching(/pictures.*\(1\)/),
    });
  });

  it("reads slides in their order, with notes and tables", async () => {
    const text = `## Slide 1\n季度回顾\n[Speaker notes]\n先讲结论\n## Slide 2\n预算\n${BUDGET}`;
    expect(await read(fixture("review.pptx"))).toMatchObject({ text, rows });
  });
});

describe("bad input", () => {
  it.each([
    ["encrypted.xlsx", async () => fixture("encrypted.xlsx"), /encrypted/],
    ["old.xls", async () => fixture("old.xls"), /old Office formats/],
    ["page.xls", async () => "<html><table></table></html>", /old Office formats/],
    ["cut.xlsx", async () => fixture("sales.xlsx").subarray(0, 3000), /damaged/],
    ["noise.docx", async () => new Uint8Array(500).fill(0x81), /damaged/],
    ["unclosed.docx", () => wordFile("<w:document><w:p><w:t>半"), /damaged/],
    ["files.zip", () => zipOf({ "a.txt": "a" }), /Archives are not opened/],
    ["open.ods", () => zipOf({ mimetype: "x" }), /\.ods/],
    ["empty.csv", async () => "\n,,\n", /no text or table/],
    ["quote.csv", async () => 'a,b\n1,2\n3,"x\n4,y\n', /quote that opens in line 3/],
  ])("names the cause for %s", async (name, content, cause) => {
    expect((await read(await content(), name)).refusal).toMatch(cause);
  });

  it("notices a changed byte", async () => {
    const file = await wordFile("<p><t>1200</t></p>", { level: 0 });
    expect((await read(file)).text).toBe("1200");
    file.write("9", file.indexOf("1200"));
    expect((await read(file)).refusal).toMatch(/damaged/);
  });

  it("refuses what unpacks past the limit, also when it hides its size", async () => {
    const file = await wordFile(`<p><t>${"0".repeat(3_000_000)}</t></p>`);
    expect((await read(file, "big.docx", { megabytes: 2 })).refusal).toMatch(/larger than 2 MB/);
    file.writeUInt32LE(100, file.lastIndexOf("PK\x01\x02") + 24);
    file.writeUInt32LE(100, file.lastIndexOf("PK\x03\x04") + 22);
    expect((await read(file, "big.docx", { megabytes: 2 })).refusal).toMatch(/damaged/);
  });

  it("takes as many rows as the limit, and not one more", async () => {
    expect((await read(CLEAN, "t.csv", { rows: 3 })).rows).toHaveLength(3);
    expect((await read(CLEAN, "t.csv", { rows: 2 })).refusal).toMatch(/more than 2 rows/);
    expect((await read(CLEAN, "t.csv", { cells: 8 })).refusal).toMatch(/more than 8 cells/);
    expect((await read(`n\n${"1\n".repeat(300_000)}`)).refusal).toMatch(/more than 200,000 rows/);
  });
});
