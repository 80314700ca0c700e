// Tells the rows of data from the others below a header.
import { type Cell, isFilled, type Merge, type Row } from "./grid.ts";
import { isValue, kindOf, NO_VALUE, roughNumber } from "./kinds.ts";

export interface Body {
  data: Row[];
  units: Row[];
  totals: Row[];
  repeatedHeaders: Row[];
  footnotes: Row[];
}

const TOTAL = "合 *计|总 *计|小 *计|共计|总和|汇总|合計|總計|小計|平均值?|(?:grand |sub-?)?totals?|sum|average";
const IS_TOTAL = new RegExp(`^(?:${TOTAL}) *(?:[(（].{0,12}[)）])?[:：]?$`, "i");
const MENTIONS_TOTAL = /[合总總小共][计計]|汇总|\btotal\b/i;
const FOOTNOTES = 10;

const isFigure = (cell: Cell): boolean => !isFilled(cell) || kindOf(cell) === "number" || NO_VALUE.test(String(cell));

/** Whether a number in `row` is the sum of at least `fewest` in the same column of `above`. */
function addsUp(row: Row, above: Row[], fewest: number): boolean {
  return row.cells.some((cell, at) => {
    const total = roughNumber(cell);
    if (!total) return false;
    const parts = above.flatMap(({ cells }) => roughNumber(cells[at]) || []);
    return parts.length >= fewest && Math.abs(parts.reduce((sum, part) => sum + part, 0) - total) < 0.005;
  });
}

const totalsLabelOf = ({ cells }: Row): Cell | undefined =>
  cells.find(
    (cell) => typeof cell === "string" && cell.length < 40 && (IS_TOTAL.test(cell) || MENTIONS_TOTAL.test(cell)),
  );

/** For a row that stays in the data: its name stands among the first cells, not in a remark further on. */
export const soundsLikeTotals = ({ number, cells }: Row): boolean =>
  totalsLabelOf({ number, cells: cells.slice(0, 2) }) !== undefined && cells.some((cell) => kindOf(cell) === "number");

/** A row called just "Total" is one. "East total", or a last row without a name, has to add up. */
function isTotals(row: Row, data: Row[], sectionStart: number, isLast: boolean): boolean {
  const named = totalsLabelOf(row);
  const words = row.cells.filter((cell) => cell !== named && !isFigure(cell));
  if (!row.cells.some((cell) => kindOf(cell) === "number")) return false;
  const leads = named === row.cells.find(isFilled);
  if (named && leads && words.length === 0 && IS_TOTAL.test(String(named))) return true;
  const isNameless = words.length === 0 && !isFilled(row.cells[0]) && isFilled(data.at(-1)?.cells[0]);
  if (!named && !isNameless) return false;
  const fewest = named ? 1 : 2;
  return addsUp(row, data.slice(sectionStart), fewest) || (isLast && sectionStart > 0 && addsUp(row, data, fewest));
}

/** A row under the header that has a short word such as `kg` above each number, and names nothing. */
function isUnits({ cells }: Row, below: Row | undefined): boolean {
  const isUnit = (cell: Cell, at: number): boolean =>
    kindOf(cell) === "text" && String(cell).length <= 12 && !NO_VALUE.test(String(cell)) && isValue(below?.cells[at]);
  return (
    cells.every((cell, at) => !isFilled(cell) || isUnit(cell, at)) &&
    below?.cells.some((cell) => kindOf(cell) === "text") === true
  );
}

/** Lines of text under a table. */
function footnotesOf(rows: Row[], width: number): Row[] {
  if (width < 2) return [];
  const isNote = ({ cells }: Row): boolean => {
    const filled = cells.filter(isFilled);
    return (
      filled.every((cell) => /^[#*]|^[^\d:：/]{1,12}[:：](?!\/)/.test(String(cell))) ||
      (filled.length === 1 && !isValue(filled[0]))
    );
  };
  const last = rows.findLastIndex((row) => !isNote(row));
  const lines = rows.slice(last + 1);
  if (last < 0 || lines.length > FOOTNOTES) return [];
  // A name whose other cells are still empty is data; a note stands apart, or reads like one.
  const first = lines.findIndex(
    (row, at) => row.number > (rows[last + at]?.number ?? 0) + 1 || /^[#*(（`]|[:：。]|\s.*\s/.test(row.cells.join("")),
  );
  return first < 0 ? [] : lines.slice(first);
}

export function bodyOf(rows: Row[], header: Row[], width: number): Body {
  const footnotes = footnotesOf(rows, width);
  const body: Body = { data: [], units: [], totals: [], repeatedHeaders: [], footnotes };
  const count = rows.length - footnotes.length;
  let sectionStart = 0;
  for (const [at, row] of rows.slice(0, count).entries()) {
    const repeats = ({ cells }: Row): boolean => cells.every((cell, column) => cell === (row.cells[column] ?? null));
    const isLast = at === count - 1;
    if (header.some(repeats)) body.repeatedHeaders.push(row);
    else if (at === 0 && header.length > 0 && isUnits(row, rows[1])) body.units.push(row);
    else if (!isLast && !totalsLabelOf(row)) body.data.push(row);
    else {
      (isTotals(row, body.data, sectionStart, isLast) ? body.totals : body.data).push(row);
      sectionStart = body.data.length;
    }
  }
  return body;
}

/**
 * Repeats a cell that is merged down several rows in each of them, and says whether there was one. A number stays in
 * its first row, so that it is counted once.
 */
export function fillMergedRows(data: Row[], merges: Merge[]): boolean {
  const tall = merges.filter(({ top, bottom }) => bottom > top);
  const indexOf = new Map(tall.length > 0 ? data.map(({ number }, index) => [number, index]) : []);
  let filled = false;
  for (const { top, bottom, left } of tall) {
    const first = indexOf.get(top) ?? -1;
    const value = data[first]?.cells[left];
    if (!isFilled(value) || kindOf(value) === "number") continue;
    for (
      let at = first + 1, row = data[at];
      row && row.number <= bottom && !isFilled(row.cells[left]);
      row = data[++at]
    ) {
      row.cells[left] = value;
      filled = true;
    }
  }
  return filled;
}
