// Secrets in a Markdown table, where the label is the heading of a column.
import type { Span } from "./rule.ts";
import { isCode, isMixed, isOrdinary, isPlaceholder, isRandom, namesSecret } from "./values.ts";

const HEADING = /\| {0,16}(?:password|passwd|secret|token|api[ _]?key|密[码碼钥鑰]|口令) {0,16}(?=\|)/gi;
const MOST_CELLS = 20_000;
const ROW_CHARACTERS = 2000;

const isSecret = (cell: string): boolean =>
  /^[!-~]{6,256}$/.test(cell) &&
  (isMixed(cell) || isRandom(cell) || /^\d+$/.test(cell)) &&
  ![isPlaceholder, isOrdinary, isCode, namesSecret].some((isHarmless) => isHarmless(cell));

export function spansInTables(text: string): Span[] {
  const spans: Span[] = [];
  if (text.search(HEADING) < 0) return spans;
  let columns: number[] = [];
  let examined = 0;
  for (const { 0: row, index } of text.matchAll(/\|(?<=^ {0,8}\|)[^\n]*/gm)) {
    if (examined > MOST_CELLS) return [...spans, { shape: "unexamined", start: index, end: text.length }];
    const cells = row.slice(0, ROW_CHARACTERS).split("|");
    examined += cells.length + 4;
    if (!/\|\s{1,10}$/.test(text.slice(Math.max(0, index - 11), index))) {
      columns = cells.flatMap((cell, column) => (`|${cell}|`.search(HEADING) === 0 ? column : []));
      continue;
    }
    let start = index;
    for (const [column, cell] of cells.entries()) {
      const value = cell.trim();
      if (columns.includes(column) && isSecret(value)) {
        const at = start + cell.indexOf(value);
        spans.push({ shape: "password", start: at, end: at + value.length });
      }
      start += cell.length + 1;
    }
  }
  return spans;
}
