// Finds the rows that name a sheet's columns, among titles above them and data below.
import { type Cell, columnLetters, type Grid, isFilled, type Merge, type Row } from "./grid.ts";
import { isValue, kindOf, roughNumber } from "./kinds.ts";

/** Indexes into the grid's rows. `start` equals `end` where there is no header. */
export interface Header {
  start: number;
  end: number;
}

const SAMPLE_ROWS = 200;
const LEADING_ROWS = 40;

const filledIn = (row: Row): number => row.cells.filter(isFilled).length;
const isLabels = (row: Row | undefined): row is Row => row !== undefined && !row.cells.some(isValue);
/** "Author: Li | Unit: yuan". */
const isNote = ({ cells }: Row): boolean =>
  cells.every((cell) => !isFilled(cell) || /^\D{1,12}[:：] ?[^/]/.test(String(cell)));

/** How many cells a row of data fills. Titles fill fewer. */
function usualFill(rows: Row[]): number {
  const fills = rows.slice(0, SAMPLE_ROWS).map(filledIn);
  const several = fills.filter((fill) => fill > 1).sort((a, b) => a - b);
  return several[Math.floor(several.length * 0.75)] ?? 1;
}

/** Years, or 1, 2, 3: numbers that name columns. */
function isSeries(cells: Cell[]): boolean {
  const numbers = cells.flatMap((cell) => roughNumber(cell) ?? []);
  const areYears = numbers.every((number) => number >= 1900 && number <= 2100);
  const steps = numbers.slice(1).map((number, index) => Math.abs(number - (numbers[index] ?? 0)));
  return numbers.length >= (areYears ? 2 : 4) && steps.every((step) => step === 1);
}

/** A header may hold dates or years, but is not like the row below it. */
function canBeHeader({ cells }: Row, below: Row | undefined): boolean {
  const kinds = cells.map(kindOf);
  if (kinds.some((kind, at) => kind === "date" && kindOf(below?.cells[at]) === "date")) return false;
  const count = (kind: string): number => kinds.filter((one) => one === kind).length;
  const sharesNumber = kinds.some((kind, at) => kind === "number" && kindOf(below?.cells[at]) === "number");
  const namesValues = kinds.some((kind, at) => kind === "text" && isValue(below?.cells[at]));
  return !sharesNumber || isSeries(cells) || (namesValues && count("text") > count("number"));
}

/** Whether `upper` has names that span several columns, which `lower` tells apart. */
function groupsColumns(upper: Row, lower: Row | undefined, merges: Merge[], usual: number): boolean {
  if (!lower || lower.number !== upper.number + 1 || filledIn(lower) < 2) return false;
  const namesOnly = ({ cells }: Row): boolean => isSeries(cells) || !cells.some(isValue);
  // "Unit: yuan" is a note.
  if (!namesOnly(upper) || !namesOnly(lower) || upper.cells.some((cell) => /[:：]/.test(String(cell)))) return false;
  const first = lower.cells.findIndex(isFilled);
  const isTitle = filledIn(upper) === 1 && upper.cells.findIndex(isFilled) <= first && first === 0;
  if (isTitle) return false;
  const isOverPart = ({ top, left, right }: Merge): boolean =>
    top === upper.number && right > left && right - left + 1 < usual && isFilled(lower.cells[right]);
  if (merges.some(isOverPart)) return true;
  // Saved as text, a merged cell leaves its name in the first column and nothing in the others.
  const spans = lower.cells.some(
    (cell, at) => isFilled(cell) && !isFilled(upper.cells[at]) && isFilled(upper.cells[at - 1]),
  );
  const needsUpper =
    upper.cells.some((cell, at) => isFilled(cell) && !isFilled(lower.cells[at])) ||
    new Set(lower.cells.filter(isFilled)).size < filledIn(lower);
  return spans && needsUpper && filledIn(upper) > 1;
}

/** A block of notes can be as wide as a narrow table. Then the header is the last row of names before the values. */
function precedesHeader(rows: Row[], at: number, usual: number): boolean {
  const values = rows.slice(at + 1, at + LEADING_ROWS).findIndex((row) => !isLabels(row)) + at + 1;
  const [row, last, before] = [rows[at], rows[values - 1], rows[values - 2]];
  if (!row || !last || !before || values < at + 2 || filledIn(last) < filledIn(row)) return false;
  const namesValues = last.cells.every((cell, column) => !isValue(rows[values]?.cells[column]) || isFilled(cell));
  // One number among words does not begin the values.
  return namesValues && !isLabels(rows[values + 1]) && (last.number > before.number + 1 || usual === 1);
}

export function findHeader({ rows, merges, typed }: Grid): Header {
  if (typed) return { start: 0, end: 1 };
  const usual = usualFill(rows);
  for (const [at, row] of rows.slice(0, LEADING_ROWS).entries()) {
    if (isNote(row) && !rows.slice(at + 1, at + 4).every(isNote)) continue;
    let end = at + 1;
    for (let upper: Row | undefined = row; upper && end < at + 3; upper = rows[end++]) {
      if (!groupsColumns(upper, rows[end], merges, usual)) break;
    }
    if (end > at + 1) return { start: at, end };
    const below = rows[at + 1];
    // A header may leave a column unnamed, as the corner of a cross table.
    const isWide = filledIn(row) >= usual || (filledIn(row) > usual / 2 && isLabels(row) && !isLabels(below));
    if (!isWide || precedesHeader(rows, at, usual)) continue;
    if (canBeHeader(row, below)) return { start: at, end };
    // "Exported on, 2026-03-01" and an empty line.
    if (below && below.number > row.number + 1 && isLabels(below)) continue;
    const above = rows[at - 1];
    return isLabels(above) && filledIn(above) > 1 ? { start: at - 1, end: at } : { start: at, end: at };
  }
  return { start: 0, end: 1 };
}

/** The name that the header gives each column, or an empty one. Levels are joined: `上半年 收入`. */
export function headingsOf(levels: Row[], merges: Merge[], width: number): string[] {
  const lowest = levels.at(-1);
  const spread = levels.map((row) => {
    const own = merges.filter(({ top }) => top === row.number);
    const cells: Cell[] = [];
    for (let at = 0; at < width; at++) {
      const isMerged = own.some(({ left, right }) => left < at && at <= right);
      const continues = own.length === 0 && row !== lowest && isFilled(lowest?.cells[at]);
      cells.push(row.cells[at] ?? (isMerged || continues ? (cells[at - 1] ?? null) : null));
    }
    return cells;
  });
  return Array.from({ length: width }, (_, at) =>
    [...new Set(spread.map((cells) => cells[at]).filter(isFilled))].join(" ").replace(/\s+/g, " "),
  );
}

/** Gives out names that can be an object's keys: none empty, and none twice. */
export function namer(): (heading: string, column: number) => string {
  const taken = new Set(["__proto__"]);
  return (heading, column) => {
    let name = heading || columnLetters(column);
    while (taken.has(name)) name = `${name} (${columnLetters(column)})`;
    taken.add(name);
    return name;
  };
}
