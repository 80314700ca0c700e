/** A date is text in the form `2026-03-01` or `2026-03-01 14:30:00`. */
export type Cell = string | number | boolean | null;

export interface Row {
  /** As a spreadsheet program shows it, from 1. */
  number: number;
  cells: Cell[];
}

/** Rows by their numbers, columns from 0, both ends included. */
export interface Merge {
  top: number;
  bottom: number;
  left: number;
  right: number;
}

/** A sheet as it was saved, before anyone knows where its header is. It has no empty rows. */
export interface Grid {
  name: string;
  rows: Row[];
  merges: Merge[];
  /** The source types its columns itself, and the first row names them. */
  typed?: boolean;
  /** Its cells were parted by this. */
  delimiter?: string;
  remarks: Remarks;
}

/** Sentences for the user and the model. */
export interface Remarks {
  /** What was set aside or converted. */
  changes: string[];
  /** What could be read in two ways, or is missing, and so may make a result wrong. */
  doubts: string[];
}

export const emptyGrid = (name: string): Grid => ({ name, rows: [], merges: [], remarks: { changes: [], doubts: [] } });

export const isFilled = (cell: Cell | undefined): cell is NonNullable<Cell> => cell !== null && cell !== undefined;

export const textOf = (cells: Cell[]): string => cells.filter(isFilled).join(" | ");

/** A, B, … Z, AA. */
export const columnLetters = (index: number): string =>
  (index >= 26 ? columnLetters(Math.floor(index / 26) - 1) : "") + String.fromCharCode(65 + (index % 26));
