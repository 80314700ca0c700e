import type { Cell, Grid } from "./grid.ts";

/** For all the tables of one file or link together. */
export interface Limits {
  rows: number;
  cells: number;
  megabytes: number;
}

export const LIMITS: Limits = { rows: 200_000, cells: 5_000_000, megabytes: 100 };

/** A Worker has 128 MB for everything, and no second process to read in. */
export const INLINE_LIMITS: Limits = { rows: 200_000, cells: 500_000, megabytes: 25 };

/** Ends the reading from deep inside a parser's callbacks. The message is for the user. */
export class Unreadable extends Error {}

/** Titles, headers and totals are told from data only once all is read. */
const SPARE_ROWS = 1000;

export interface LimitSentences {
  rows(limit: number): string;
  cells(limit: number): string;
  size(megabytes: number): string;
}

/** Counts what is read, so that the reading stops at a limit and not after it. */
export class Meter {
  #rows = 0;
  #cells = 0;
  #characters = 0;
  #bytes = 0;
  #dataRows = 0;
  #dataCells = 0;

  constructor(
    private readonly limits: Limits,
    private readonly say: LimitSentences,
  ) {}

  /** Trims the cells, and adds the row unless it is empty. */
  addRow(grid: Grid, number: number, given: (Cell | undefined)[]): void {
    const cells: Cell[] = [];
    for (const cell of given) cells.push(typeof cell === "string" ? cell.trim() || null : (cell ?? null));
    if (cells.every((cell) => cell === null)) return;
    this.expectRows(1);
    this.#rows++;
    this.#cells += cells.length;
    this.#checkCells(this.#cells - SPARE_ROWS);
    // A workbook stores a text once, however many cells show it.
    for (const cell of cells) if (typeof cell === "string") this.#characters += cell.length;
    this.#checkSize(this.#characters);
    grid.rows.push({ number, cells });
  }

  expectRows(count: number): void {
    this.#checkRows(this.#rows + count - SPARE_ROWS);
  }

  addUnpacked(bytes: number): void {
    this.#bytes += bytes;
    this.#checkSize(this.#bytes);
  }

  /** A table with every row as wide as its header. */
  addTable(rows: number, columns: number): void {
    this.#dataRows += rows;
    this.#dataCells += rows * columns;
    this.#checkRows(this.#dataRows);
    this.#checkCells(this.#dataCells);
  }

  #checkRows(count: number): void {
    if (count > this.limits.rows) throw new Unreadable(this.say.rows(this.limits.rows));
  }

  #checkCells(count: number): void {
    if (count > this.limits.cells) throw new Unreadable(this.say.cells(this.limits.cells));
  }

  #checkSize(size: number): void {
    if (size > this.limits.megabytes * 2 ** 20) throw new Unreadable(this.say.size(this.limits.megabytes));
  }
}
