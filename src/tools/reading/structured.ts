// Reads tables and Office files. It is loaded on first use, and on Node only in a job's process.
import type { Language } from "../../support/language.ts";
import { fail, ok, type Result } from "../../support/result.ts";
import type { Prose } from "../office/prose.ts";
import { readDelimited } from "../tables/delimited.ts";
import type { Grid } from "../tables/grid.ts";
import { type Limits, Meter, Unreadable } from "../tables/limits.ts";
import { shapeTable } from "../tables/shape.ts";
import type { Table } from "../tables/table.ts";
import { TABLE_WORDING, type TableSentences } from "../tables/wording.ts";
import { decodeText } from "./decode.ts";
import { isCompoundFile, isNamedAsOffice, isZip, wrapsEncryptedFile } from "./formats.ts";

/** A file, or sheets that were fetched from a link. */
export type StructuredSource = { bytes: Uint8Array; name: string } | { sheets: Grid[] };

export interface Structured {
  /** A document's text. A workbook has none. */
  text: string;
  tables: Table[];
  facts: string[];
  problem?: string;
}

/** Of a longer table in a document, the other rows are only in `run_js`. */
const ROWS_IN_TEXT = 60;

function ofSheets(sheets: Grid[], meter: Meter, say: TableSentences, facts: string[] = []): Structured {
  const tables = sheets.filter(({ rows }) => rows.length > 0).map((grid) => shapeTable(grid, meter, say));
  const rows = say.facts.rows(tables.reduce((sum, { rowCount }) => sum + rowCount, 0));
  return { text: "", tables, facts: [...facts, ...(tables.length > 1 ? [say.facts.tables(tables.length)] : []), rows] };
}

function ofProse({ blocks, pictures, slides }: Prose, meter: Meter, say: TableSentences): Structured {
  const tables: Table[] = [];
  const linesOf = (grid: Grid): string[] => {
    const lines = (count: number): string[] =>
      grid.rows
        .slice(0, count)
        .map(({ cells }) => `| ${cells.map((cell) => String(cell ?? "").replaceAll("\n", " ")).join(" | ")} |`);
    // One row or one column is a frame around text.
    if (grid.rows.length < 2 || grid.rows.every(({ cells }) => cells.length < 2)) return lines(Infinity);
    const name = say.table(tables.length + 1);
    tables.push(shapeTable({ ...grid, name }, meter, say));
    const more = grid.rows.length - ROWS_IN_TEXT;
    return [`[${name}]`, ...lines(ROWS_IN_TEXT), ...(more > 0 ? [say.moreRows(more)] : [])];
  };
  const text = blocks.flatMap((block) => (typeof block === "string" ? block : linesOf(block))).join("\n");
  return {
    text,
    tables,
    facts: [
      slides === undefined ? "Word" : say.facts.slides(slides),
      ...(tables.length > 0 ? [say.facts.tables(tables.length)] : []),
    ],
    problem: pictures > 0 ? say.picturesUnread(pictures) : undefined,
  };
}

async function ofFile(bytes: Uint8Array, name: string, meter: Meter, say: TableSentences): Promise<Structured> {
  const { refusal } = say;
  if (bytes.length === 0) throw new Unreadable(refusal.empty);
  if (isCompoundFile(bytes)) throw new Unreadable(wrapsEncryptedFile(bytes) ? refusal.encrypted : refusal.oldFormat);
  if (isZip(bytes)) {
    const { readOfficeFile } = await import("../office/office-file.ts");
    const content = await readOfficeFile(bytes, meter, say);
    if (!("sheets" in content)) return ofProse(content, meter, say);
    const { sheets, pictures, annotations } = content;
    const unread = [pictures && say.picturesUnread(pictures), annotations && say.annotationsUnread(annotations)];
    return { ...ofSheets(sheets, meter, say), problem: unread.filter(Boolean).join(" ") || undefined };
  }
  if (isNamedAsOffice(name)) throw new Unreadable(refusal.damaged);
  const decoded = decodeText(bytes);
  if (!decoded) throw new Unreadable(refusal.notText);
  // A web page or Excel 2003's XML under the name of a workbook.
  if (/\.xls$/i.test(name) && /^\s*(<|MIME-)/.test(decoded.text)) throw new Unreadable(refusal.oldFormat);
  const grid = readDelimited(decoded.text, meter, say);
  if (decoded.text.includes("\ufffd")) grid.remarks.doubts.push(say.doubt.garbled);
  return ofSheets([grid], meter, say, [decoded.encoding]);
}

/** Never rejects. The failure is a sentence with the cause and the remedy. */
export async function readStructured(
  source: StructuredSource,
  language: Language,
  limits: Limits,
): Promise<Result<Structured, string>> {
  const say = TABLE_WORDING[language];
  const meter = new Meter(limits, say.limit);
  try {
    const read =
      "sheets" in source ? ofSheets(source.sheets, meter, say) : await ofFile(source.bytes, source.name, meter, say);
    return read.text || read.tables.length > 0 ? ok(read) : fail(read.problem ?? say.refusal.empty);
  } catch (error) {
    return fail(error instanceof Unreadable ? error.message : say.refusal.damaged);
  }
}
