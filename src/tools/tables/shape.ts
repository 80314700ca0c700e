// Turns a sheet as people save it into a table to compute on, and says what that took.
import { excerpt } from "../../support/text.ts";
import { type Body, bodyOf, fillMergedRows, soundsLikeTotals } from "./body.ts";
import { typeColumn } from "./column.ts";
import { type Cell, columnLetters, type Grid, isFilled, type Row, textOf } from "./grid.ts";
import { findHeader, headingsOf, namer } from "./header.ts";
import type { Meter } from "./limits.ts";
import { columnBeside, headerBelow } from "./second-table.ts";
import { redactRows } from "./secrets.ts";
import type { Table } from "./table.ts";
import type { TableSentences } from "./wording.ts";

/** Well under the 2 MB that a stored row may have on Workers, at three bytes a character. */
const PART_CHARACTERS = 200_000;
const QUOTED_ROWS = 4;
const NAME_CHARACTERS = 200;

function partsOf(rows: Cell[][]): string[] {
  const parts: string[] = [];
  let [pending, length]: [string[], number] = [[], 0];
  for (const [at, row] of rows.entries()) {
    const json = JSON.stringify(row);
    pending.push(json);
    length += json.length;
    if (length < PART_CHARACTERS && at < rows.length - 1) continue;
    parts.push(`[${pending.join()}]`);
    [pending, length] = [[], 0];
  }
  return parts;
}

const quote = ({ number, cells }: Row, say: TableSentences): string => say.row(number, excerpt(textOf(cells), 120));

function reportSetAside({ remarks }: Grid, titles: Row[], body: Body, say: TableSentences): void {
  const { data, ...others } = body;
  for (const [kind, rows] of Object.entries({ titles, ...others })) {
    if (rows.length === 0) continue;
    const quoted = rows.slice(0, QUOTED_ROWS).map((row) => quote(row, say));
    remarks.changes.push(say.change.setAside(say.setAside[kind as keyof typeof say.setAside], quoted, rows.length));
  }
  const kept = [data, ...Object.values(others)].reduce((sum, rows) => sum + rows.length, 0);
  const span = (data.at(-1)?.number ?? 0) - (data[0]?.number ?? 0) + 1;
  const hasLongCells = data.some(({ cells }) => cells.some((cell) => typeof cell === "string" && cell.includes("\n")));
  if (span > kept && data.length > 0 && !hasLongCells) remarks.changes.push(say.change.emptyRows);
}

/** An unquoted delimiter inside a cell moves the cells after it, and a file that was cut off ends in half a row. */
function reportRagged({ remarks, delimiter }: Grid, header: Row[], data: Row[], say: TableSentences): void {
  if (!delimiter || header.length === 0) return;
  const width = Math.max(...header.map(({ cells }) => cells.length));
  const named = Math.max(...header.map(({ cells }) => cells.findLastIndex(isFilled) + 1));
  const long = data.filter(({ cells }) => cells.findLastIndex(isFilled) >= width);
  const short = data.filter(({ cells }) => cells.length < named);
  if (long[0]) remarks.doubts.push(say.doubt.longRows(long.length, long[0].number, delimiter));
  if (short[0]) remarks.doubts.push(say.doubt.shortRows(short.length, short[0].number));
}

function reportSecondTable({ remarks }: Grid, below: Row[], headings: string[], say: TableSentences): void {
  const [row, column] = [headerBelow(below), columnBeside(below, headings)];
  if (row) remarks.doubts.push(say.doubt.tableBelow(quote(row, say)));
  if (column !== undefined) remarks.doubts.push(say.doubt.tableBeside(columnLetters(column)));
}

/** Also redacts the grid's own cells. */
export function shapeTable(grid: Grid, meter: Meter, say: TableSentences): Table {
  const { name, rows, merges, remarks, typed } = grid;
  const { start, end } = findHeader(grid);
  const [header, below] = [rows.slice(start, end), rows.slice(end)];
  const width = rows.slice(start).reduce((widest, { cells }) => Math.max(widest, cells.findLastIndex(isFilled) + 1), 0);
  const secrets = redactRows(rows, below, headingsOf(header, merges, width));
  const headings = headingsOf(header, merges, width).map((heading) => excerpt(heading, NAME_CHARACTERS));
  const body = typed
    ? { data: below, units: [], totals: [], repeatedHeaders: [], footnotes: [] }
    : bodyOf(below, header, width);
  const { data } = body;
  meter.addTable(data.length, width);

  if (!typed) reportSecondTable(grid, below, headings, say);
  if (header.length === 0) remarks.doubts.push(say.doubt.noHeader);
  if (header.length > 1) remarks.changes.push(say.change.joinedHeader(header.map(({ number }) => number)));
  reportSetAside(grid, rows.slice(0, start), body, say);
  const unsure = typed ? undefined : data.find(soundsLikeTotals);
  if (unsure) remarks.doubts.push(say.doubt.totals(quote(unsure, say)));
  reportRagged(grid, header, data, say);
  if (fillMergedRows(data, merges)) remarks.changes.push(say.change.merged);
  if (secrets > 0) remarks.changes.push(say.change.secrets(secrets));

  const nameOf = namer();
  const shared = {
    rowNumbers: data.map(({ number }) => number),
    mayUseDecimalComma: grid.delimiter === ";",
    remarks,
    say,
  };
  const renamed: string[] = [];
  const columns = headings.flatMap((heading, at) => {
    const cells = data.map((row) => row.cells[at] ?? null);
    if (!heading && !cells.some(isFilled)) return [];
    const column = { ...shared, name: nameOf(heading, at), cells };
    if (column.name !== heading && header.length > 0) renamed.push(column.name);
    return { name: column.name, type: typeColumn(column), cells };
  });
  if (renamed.length > 0) remarks.changes.push(say.change.renamed(renamed.slice(0, 10)));
  return {
    name,
    columns: columns.map(({ name, type }) => ({ name, type })),
    rowCount: data.length,
    parts: partsOf(data.map((_, at) => columns.map(({ cells }) => cells[at] ?? null))),
    remarks,
  };
}
