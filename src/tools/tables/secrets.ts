import { redact, removedSecret } from "../../support/redact/redactor.ts";
import { MARK } from "../../support/redact/rule.ts";
import { type Cell, isFilled, type Row } from "./grid.ts";
import { isValue } from "./kinds.ts";

const BATCH_ROWS = 100;
const LABEL_CHARACTERS = 60;
/** A value that is taken for a secret under any label that names one. */
const PROBE = "aB3dE6gH9jK2xQ7w";
const PASSWORD_LABEL = /^(?:password|passwd|pwd|密码|口令)[:：]?$/i;

const holdsSecret = (text: string): boolean => removedSecret(redact(text));

const hasLetters = (cell: Cell | undefined): cell is string => typeof cell === "string" && /[^\d\s.,:/-]/.test(cell);

const isLabel = (cell: Cell | undefined): cell is string =>
  hasLetters(cell) && cell.length <= LABEL_CHARACTERS && !/\d\d$/.test(cell);

/** A password has no shape of its own: only the name above it, or beside it, gives it away. */
const asSetting = (label: string, cell: Cell): string =>
  `${label.replace(/[:：]$/, "")}: ${JSON.stringify(String(cell))}`;

const namesSecret = (label: string): boolean => !holdsSecret(label) && holdsSecret(asSetting(label, PROBE));

function redactRow({ cells }: Row): number {
  let count = 0;
  for (const [at, cell] of cells.entries()) {
    if (!isFilled(cell) || cell === MARK) continue;
    const left = cells[at - 1];
    // In "重置密码, 1200" the number is a count.
    const isLabelled = isLabel(left) && (!isValue(cell) || PASSWORD_LABEL.test(left)) && namesSecret(left);
    if (isLabelled && holdsSecret(asSetting(left, cell))) cells[at] = MARK;
    else if (hasLetters(cell) && holdsSecret(cell)) cells[at] = redact(cell).text;
    if (cells[at] !== cell) count++;
  }
  return count;
}

/** Every text of the rows that could be a secret, or name one. */
function searchable(rows: Row[]): string {
  const texts = new Set<string>();
  for (const { cells } of rows) for (const cell of cells) if (hasLetters(cell)) texts.add(cell);
  return [...texts].map((text) => (isLabel(text) ? `${text}\n${asSetting(text, PROBE)}` : text)).join("\n");
}

/** Redacts in place, and gives the number of cells that held a secret. `headings` name the columns of `body`. */
export function redactRows(all: Row[], body: Row[], headings: string[]): number {
  let count = 0;
  for (const [at, heading] of headings.entries()) {
    if (!namesSecret(heading)) continue;
    for (const { cells } of body) {
      const cell = cells[at];
      if (!isFilled(cell) || !holdsSecret(asSetting(heading, cell))) continue;
      cells[at] = MARK;
      count++;
    }
  }
  // One search of many rows is far faster than one of each cell, and seldom finds anything.
  for (let start = 0; start < all.length; start += BATCH_ROWS) {
    const batch = all.slice(start, start + BATCH_ROWS);
    if (holdsSecret(searchable(batch))) for (const row of batch) count += redactRow(row);
  }
  return count;
}
