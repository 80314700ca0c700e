// Notices a second table on a sheet. It is named and not split off, since a section of one table can look the same.
import { isFilled, type Row } from "./grid.ts";
import { isValue, NO_VALUE } from "./kinds.ts";

/** How many lines of title may stand between the empty row and a header. */
const TITLE_ROWS = 2;

const filledIn = ({ cells }: Row): number => cells.filter(isFilled).length;

const namesValues = (row: Row, below: Row | undefined): boolean =>
  !row.cells.some(isValue) &&
  row.cells.some((cell, at) => isFilled(cell) && !NO_VALUE.test(String(cell)) && isValue(below?.cells[at]));

/** After an empty row, a row of words that stands above numbers or dates. `rows` are those below the first header. */
export function headerBelow(rows: Row[]): Row | undefined {
  for (const [at, { number }] of rows.entries()) {
    if (number <= (rows[at - 1]?.number ?? number) + 1) continue;
    const next = rows.slice(at, at + TITLE_ROWS + 2);
    const first = next.findIndex((row) => filledIn(row) > 1);
    const row = next[first];
    if (row && namesValues(row, next[first + 1])) return row;
  }
  return undefined;
}

/** The first column after an empty one, if the two sides repeat a heading or end in different rows. */
export function columnBeside(rows: Row[], headings: string[]): number | undefined {
  const isEmpty = headings.map((heading, at) => !heading && !rows.some(({ cells }) => isFilled(cells[at])));
  const first = isEmpty.findIndex((empty, at) => !empty && isEmpty[at - 1] && at > isEmpty.indexOf(false));
  if (first < 0) return undefined;
  const endOf = (from: number, to?: number): number =>
    rows.findLastIndex(({ cells }) => cells.slice(from, to).some(isFilled));
  const left = new Set(headings.slice(0, first));
  const repeats = headings.slice(first).some((heading) => heading && left.has(heading));
  return repeats || endOf(0, first) !== endOf(first) ? first : undefined;
}
