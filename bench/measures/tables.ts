import { TextReader, Uint8ArrayWriter, ZipWriter } from "@zip.js/zip.js/lib/zip-core.js";
import type { Script } from "../../src/sandbox/models/scripted-models.ts";
import { type Figure, median, ms, times } from "../rig/figures.ts";
import { XIAREN } from "../rig/programs.ts";
import { connectBot, converse, openStage, stranger } from "../rig/stage.ts";

const ROUNDS = 3;
const MOST_MS = 5000;
// Ten times the rows take 10 times as long if all is linear, and less while starting processes counts.
const MOST_GROWTH = 12;
const COLUMNS = ["订单号", "区域", "日期", "金额"];
const CODE = 'sum(tables[0].rows.map((row) => row["金额"])) + " 元"';

const centsOf = (row: number): number => (row * 7919) % 1_000_003;

const rowsOf = (count: number): (string | number)[][] => [
  ["订单明细"],
  COLUMNS,
  ...Array.from({ length: count }, (_, row) => [`A${row}`, "华东", `2026/3/${1 + (row % 28)}`, centsOf(row) / 100]),
];

// Quoted, which is the slower kind to read.
const asCsv = async (count: number): Promise<Uint8Array> =>
  Buffer.from(
    rowsOf(count)
      .map((cells) => `"${cells.join('","')}"`)
      .join("\r\n"),
  );

async function asWorkbook(count: number): Promise<Uint8Array> {
  const cell = (value: string | number, place: string): string =>
    typeof value === "number"
      ? `<c r="${place}"><v>${value}</v></c>`
      : `<c r="${place}" t="inlineStr"><is><t>${value}</t></is></c>`;
  const rows = rowsOf(count).map(
    (cells, row) =>
      `<row r="${row + 1}">${cells.map((value, at) => cell(value, `${"ABCD"[at]}${row + 1}`)).join("")}</row>`,
  );
  const link = (type: string, target: string): string =>
    `<Relationships><Relationship Id="r1" Type="x/${type}" Target="${target}"/></Relationships>`;
  const parts = {
    "_rels/.rels": link("officeDocument", "xl/workbook.xml"),
    "xl/_rels/workbook.xml.rels": link("worksheet", "sheet.xml"),
    "xl/workbook.xml": '<workbook><sheets><sheet name="订单" r:id="r1"/></sheets></workbook>',
    "xl/sheet.xml": `<worksheet><sheetData>${rows.join("")}</sheetData></worksheet>`,
  };
  const zip = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false });
  for (const [path, xml] of Object.entries(parts)) await zip.add(path, new TextReader(xml));
  return zip.close();
}

const summing: Script = ({ messages }) => {
  const result = messages.find(({ role }) => role === "tool");
  if (!result) return { toolCalls: [{ name: "run_js", arguments: { code: CODE } }] };
  return `${result.text}\n<self-check>{"confidence":0.9,"materiality":"low"}</self-check>`;
};

/** From a message with a file to the finished card, which must hold the exact sum. The model takes no time. */
export async function tables(): Promise<Figure[]> {
  const stage = await openStage(summing);
  const bot = await connectBot(stage, XIAREN);
  let asked = 0;
  async function timeOf(name: string, bytes: Uint8Array, expected: string): Promise<number> {
    const tries: number[] = [];
    while (tries.length < ROUNDS) {
      const saying = { ...stranger(asked++), text: "金额一共多少", files: [{ name, bytes }] };
      tries.push((await converse(stage, saying, expected)).finishedMs);
    }
    return median(tries);
  }
  const sumOf = (count: number): string =>
    `${Array.from({ length: count }, (_, row) => centsOf(row)).reduce((sum, cents) => sum + cents) / 100} 元`;
  const quick = (took: number): Figure["bar"] => ({ text: "under 5 s", holds: took < MOST_MS });

  const figures: Figure[] = [];
  for (const [type, write] of Object.entries({ csv: asCsv, xlsx: asWorkbook })) {
    const few = await timeOf(`订单.${type}`, await write(10_000), sumOf(10_000));
    const many = await timeOf(`订单.${type}`, await write(100_000), sumOf(100_000));
    const refused = await timeOf(`订单.${type}`, await write(250_000), "200,000");
    figures.push(
      { measure: `An exact sum over 100,000 rows of .${type}`, xiaren: ms(many), bar: quick(many) },
      {
        measure: "The same over that of 10,000 rows",
        xiaren: times(many / few),
        baseline: ms(few),
        bar: { text: `at most ${MOST_GROWTH}×`, holds: many / few <= MOST_GROWTH },
      },
      { measure: `Refusing 250,000 rows of .${type}`, xiaren: ms(refused), bar: quick(refused) },
    );
  }
  await bot.stop();
  await stage.close();
  return figures;
}
