import { type Cell, columnLetters, emptyGrid, type Grid } from "../tables/grid.ts";
import type { Meter } from "../tables/limits.ts";
import type { TableSentences } from "../tables/wording.ts";
import { type CellFormat, formatted, readFormats } from "./cell-formats.ts";
import type { OfficePackage } from "./package.ts";

interface Workbook {
  file: OfficePackage;
  strings: string[];
  formats: CellFormat[];
  epoch: 1900 | 1904;
  /** A program that cannot compute wrote it, and may have put 0 for every result. */
  awaitsComputing: boolean;
  meter: Meter;
  say: TableSentences;
}

const isTrue = (attribute: string | undefined): boolean => attribute === "1" || attribute === "true";

/** `B7` is column 1 of row 7. */
function placeOf(reference: string): { column: number; row: number } {
  const [, letters = "", row] = /^([A-Z]{1,3})(\d+)$/.exec(reference) ?? [];
  if (!letters) throw new Error(`${reference} names no cell.`);
  let column = 0;
  for (let at = 0; at < letters.length; at++) column = column * 26 + letters.charCodeAt(at) - 64;
  return { column: column - 1, row: Number(row) };
}

/** Collects a value's or a string's text, without the pronunciation that Japanese text carries. */
class CellText {
  #text = "";
  #inText = false;
  #inPronunciation = false;

  mark(name: string, opens: boolean): void {
    if (name === "t" || name === "v") this.#inText = opens;
    else if (name === "rPh") this.#inPronunciation = opens;
  }

  readonly add = (text: string): void => {
    if (this.#inText && !this.#inPronunciation) this.#text += text;
  };

  take(): string {
    const text = this.#text;
    this.#text = "";
    return text.includes("_x")
      ? text.replace(/_x([\dA-F]{4})_/g, (_, code) => String.fromCharCode(Number(`0x${code}`)))
      : text;
  }
}

async function readStrings(file: OfficePackage, path: string): Promise<string[]> {
  const [strings, text]: [string[], CellText] = [[], new CellText()];
  await file.visit(path, {
    open: (name) => text.mark(name, true),
    text: text.add,
    close: (name) => (name === "si" ? void strings.push(text.take()) : text.mark(name, false)),
  });
  return strings;
}

function cellOf(text: string, type: string, style: number, { strings, formats, epoch }: Workbook): Cell {
  if (text === "") return null;
  if (type === "s") {
    const shared = strings[Number(text)];
    if (shared === undefined) throw new Error(`There is no shared string ${text}.`);
    return shared;
  }
  if (type === "b") return text === "1";
  if (type !== "n" || !Number.isFinite(Number(text))) return text;
  // Excel saves 17 digits and shows 15: 0.30000000000000004 is 0.3. A longer whole number came from another program.
  if (text.length <= 15) return formatted(Number(text), formats[style], epoch);
  return /^\d+$/.test(text) && !/0$/.test(text)
    ? text
    : formatted(Number(Number(text).toPrecision(15)), formats[style], epoch);
}

async function readSheet(workbook: Workbook, path: string, grid: Grid): Promise<void> {
  const { file, meter, say } = workbook;
  const text = new CellText();
  const uncomputed: string[] = [];
  const results = { zero: 0, other: 0 };
  let cells: Cell[] = [];
  let [row, column, hiddenRows] = [0, -1, 0];
  let cell = { type: "n", style: 0, hasFormula: false };
  await file.visit(path, {
    open(name, attribute) {
      if (name === "c") {
        const reference = attribute("r");
        column = reference ? placeOf(reference).column : column + 1;
        cell = { type: attribute("t") ?? "n", style: Number(attribute("s") ?? 0), hasFormula: false };
      } else if (name === "row") {
        [row, column, cells] = [Number(attribute("r") ?? row + 1), -1, []];
        if (isTrue(attribute("hidden"))) hiddenRows++;
      } else if (name === "f") cell.hasFormula = true;
      else if (name === "mergeCell") {
        const [from, to = from] = (attribute("ref") ?? "").split(":").map(placeOf);
        if (from && to) grid.merges.push({ top: from.row, bottom: to.row, left: from.column, right: to.column });
      } else text.mark(name, true);
    },
    text: text.add,
    close(name) {
      if (name === "c") {
        const value = cellOf(text.take(), cell.type, cell.style, workbook);
        if (cell.hasFormula && value !== null) results[value === 0 ? "zero" : "other"]++;
        if (value !== null) cells[column] = value;
        else if (cell.hasFormula && cell.type !== "str") uncomputed.push(columnLetters(column) + row);
      } else if (name === "row") meter.addRow(grid, row, cells);
      else text.mark(name, false);
    },
  });
  if (hiddenRows > 0) grid.remarks.changes.push(say.change.hiddenRows(hiddenRows));
  if (workbook.awaitsComputing && results.zero > 0 && results.other === 0) grid.remarks.doubts.push(say.doubt.allZero);
  if (uncomputed[0]) grid.remarks.doubts.push(say.doubt.uncomputed(uncomputed.length, uncomputed[0]));
}

/** Every sheet, with the results that were saved for its formulas. */
export async function readWorkbook(
  file: OfficePackage,
  path: string,
  meter: Meter,
  say: TableSentences,
): Promise<Grid[]> {
  const related = await file.relationshipsOf(path);
  const pathOf = (type: string): string | undefined => related.find((one) => one.type === type)?.path;
  const [stringsPath, stylesPath] = [pathOf("sharedStrings"), pathOf("styles")];
  // Some programs list the part and leave it out where no cell needs it.
  const strings = stringsPath && file.has(stringsPath) ? await readStrings(file, stringsPath) : [];
  const formats = stylesPath ? await readFormats(file, stylesPath) : [];
  const workbook: Workbook = { file, strings, formats, epoch: 1900, awaitsComputing: false, meter, say };
  const sheets: { path: string; grid: Grid }[] = [];
  await file.visit(path, {
    open(name, attribute) {
      if (name === "workbookPr" && isTrue(attribute("date1904"))) workbook.epoch = 1904;
      if (name === "calcPr") workbook.awaitsComputing = isTrue(attribute("fullCalcOnLoad"));
      const part = name === "sheet" && related.find(({ id, type }) => id === attribute(":id") && type === "worksheet");
      if (!part) return;
      const grid = emptyGrid(attribute("name") ?? "");
      if (/hidden/i.test(attribute("state") ?? "")) grid.remarks.changes.push(say.change.hiddenSheet);
      sheets.push({ path: part.path, grid });
    },
  });
  for (const sheet of sheets) await readSheet(workbook, sheet.path, sheet.grid);
  return sheets.map(({ grid }) => grid);
}
