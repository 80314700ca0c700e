// Gives a column one type. What its cells mean is decided from all of them together.
import { excerpt } from "../../support/text.ts";
import { type DateOrder, dateOfDayCount, readDate } from "./dates.ts";
import { type Cell, isFilled, type Remarks } from "./grid.ts";
import { kindOf, NO_VALUE } from "./kinds.ts";
import { type DecimalMark, PLAIN_NUMBER, readNumber, type WrittenNumber } from "./numbers.ts";
import type { TableSentences } from "./wording.ts";

export type ColumnType = "number" | "date" | "text";

export interface Column {
  name: string;
  /** Converted in place. */
  cells: Cell[];
  /** The number of each cell's row. */
  rowNumbers: number[];
  /** The file is parted by semicolons, as where a comma is the decimal mark. */
  mayUseDecimalComma: boolean;
  remarks: Remarks;
  say: TableSentences;
}

/** How exports keep Excel from taking an id for a number: `="0012"`, `'0012`. */
const GUARDED = /^="(.*)"$|^['`](\d+)$/;
/** A leading zero, or more digits than a number holds. */
const ID = /^(?:0\d+|\d{16,}|\d{17}X|\+\d{11,}|\d{3} \d{4} \d{4})$/i;
const ROUNDED_ID = /^\d\.\d+E\+(?:1[1-9]|2\d)$/;
const NAMES_DATE = /日期|生日|(?<![a-z])[Dd]ate(?![a-z])|Date(?![a-z])|DATE$/;

const shown = (cell: Cell | undefined): string => excerpt(String(cell), 30);
const isPresent = (cell: Cell): boolean => isFilled(cell) && !(typeof cell === "string" && NO_VALUE.test(cell));

/** A type needs half of a column's cells, so a few of them can rule it out. */
function sampleOf(cells: Cell[]): Cell[] {
  const step = Math.ceil(cells.length / 100);
  return cells.filter((_, at) => at % step < 2);
}

function holdsIds(present: Cell[]): boolean {
  const texts = present.filter((cell) => typeof cell === "string");
  const length = texts[0]?.length ?? 0;
  const areAlike = length >= 11 && texts.length === present.length && texts.every((text) => text.length === length);
  return texts.some((text) => ID.test(text)) || (areAlike && texts.every((text) => /^\d+$/.test(text)));
}

/** Replaces the cells that `convert` can read, empties those like `N/A`, and reports both and the others. */
function convertAll(
  column: Column,
  type: "number" | "date",
  convert: (cell: Cell, at: number) => Cell | undefined,
): void {
  const { name, cells, rowNumbers, remarks, say } = column;
  const [emptied, misfits]: [string[], number[]] = [[], []];
  let example: string | undefined;
  for (const [at, cell] of cells.entries()) {
    if (!isFilled(cell)) continue;
    const value = convert(cell, at);
    if (value !== undefined) {
      if (!example && value !== cell && (type === "date" || !PLAIN_NUMBER.test(String(cell))))
        example = `${shown(cell)} → ${value}`;
      cells[at] = value;
    } else if (isPresent(cell)) misfits.push(at);
    else {
      emptied.push(shown(cell));
      cells[at] = null;
    }
  }
  if (example) remarks.changes.push(say.change.converted(name, example));
  if (emptied.length > 0) {
    const errors = emptied.some((text) => text.startsWith("#"));
    remarks[errors ? "doubts" : "changes"].push(
      say.change.emptied(name, emptied.length, [...new Set(emptied)].slice(0, 3)),
    );
  }
  const [first] = misfits;
  if (first === undefined) return;
  remarks.doubts.push(say.doubt.misfits[type](name, misfits.length, rowNumbers[first] ?? 0, shown(cells[first])));
}

function decimalMarkOf(column: Column, written: (WrittenNumber | undefined)[]): DecimalMark {
  const { name, cells, rowNumbers, remarks, say } = column;
  const only = (mark: DecimalMark, other: DecimalMark): number =>
    written.filter((one) => one?.values[mark] !== undefined && one.values[other] === undefined).length;
  const [points, commas] = [only(".", ","), only(",", ".")];
  if (points + commas > 0) return commas > points ? "," : ".";
  const at = written.findIndex((one) => one && one.values["."] !== one.values[","]);
  const values = written[at]?.values;
  if (values && column.mayUseDecimalComma) {
    remarks.doubts.push(say.doubt.decimalMark(name, rowNumbers[at] ?? 0, shown(cells[at]), values["."], values[","]));
  }
  return ".";
}

function asNumbers(column: Column, present: Cell[]): boolean {
  const { name, cells, remarks, say } = column;
  const isPlain = (cell: Cell): boolean =>
    typeof cell === "number" ||
    (typeof cell === "string" && PLAIN_NUMBER.test(cell) && !(column.mayUseDecimalComma && cell.includes(".")));
  if (present.every(isPlain)) {
    convertAll(column, "number", (cell) => (isPlain(cell) ? Number(cell) : undefined));
    return true;
  }
  if (!sampleOf(present).some((cell) => kindOf(cell) === "number")) return false;
  const written = cells.map((cell) => (typeof cell === "string" ? readNumber(cell) : undefined));
  const count = written.filter(Boolean).length + cells.filter((cell) => typeof cell === "number").length;
  if (count < present.length / 2) return false;
  const mark = decimalMarkOf(column, written);
  const units = new Set(written.flatMap((one) => (one ? one.unit : [])));
  // An amount without its currency is common; a bare 12 among percentages could be 12% or 1,200%.
  if (!units.has("%")) units.delete("");
  if (units.size > 1)
    remarks.doubts.push(
      say.doubt.units(
        name,
        [...units].map((unit) => unit || say.noUnit),
      ),
    );
  convertAll(column, "number", (cell, at) => (typeof cell === "number" ? cell : written[at]?.values[mark]));
  return true;
}

/** Under a heading that says "date": 20260301, or the day count that a date becomes when it loses its format. */
function numberAsDate(cell: Cell): string {
  const text = String(cell);
  if (/^[2-6]\d{4}(?:\.\d+)?$/.test(text)) return dateOfDayCount(Number(text));
  return text.replace(/^((?:19|20)\d\d)(\d\d)(\d\d)$/, "$1-$2-$3");
}

function asDates(column: Column, present: Cell[]): boolean {
  const { name, cells, rowNumbers, remarks, say } = column;
  const spelled = NAMES_DATE.test(name) ? numberAsDate : String;
  if (!sampleOf(present).some((cell) => readDate(spelled(cell)))) return false;
  const dates = new Map([...new Set(present)].map((cell) => [cell, readDate(spelled(cell))]));
  const written = cells.map((cell) => dates.get(cell));
  if (written.filter(Boolean).length < present.length / 2) return false;
  const orders = (["dayFirst", "monthFirst"] satisfies DateOrder[]).filter((order) =>
    written.every((date) => !date || date[order]),
  );
  const unclear = written.findIndex((date) => date && date.dayFirst !== date.monthFirst);
  const [order] = orders;
  if (!order || (orders.length > 1 && unclear >= 0)) {
    remarks.doubts.push(say.doubt.dateOrder(name, rowNumbers[unclear] ?? 0, shown(cells[unclear])));
    return false;
  }
  convertAll(column, "date", (_, at) => written[at]?.[order]);
  return true;
}

export function typeColumn(column: Column): ColumnType {
  const { name, cells, rowNumbers, remarks, say } = column;
  for (const [at, cell] of cells.entries())
    if (typeof cell === "string") cells[at] = cell.replace(GUARDED, "$1$2") || null;
  const present = cells.filter(isPresent);
  if (present.length === 0) return "text";
  const rounded = cells.findIndex((cell) =>
    typeof cell === "number" ? Number.isInteger(cell) && cell >= 1e15 && cell < 1e21 : ROUNDED_ID.test(String(cell)),
  );
  if (rounded >= 0) remarks.doubts.push(say.doubt.roundedId(name, rowNumbers[rounded] ?? 0, shown(cells[rounded])));
  if (asDates(column, present)) return "date";
  if (holdsIds(present)) remarks.changes.push(say.change.ids(name));
  else if (asNumbers(column, present)) return "number";
  for (const [at, cell] of cells.entries()) if (typeof cell === "number") cells[at] = String(cell);
  return "text";
}
