import { CsvError, type Options, parse } from "csv-parse/sync";
import { fail, ok, type Result } from "../../../support/result.ts";
import { DELIMITERS, eachRecord } from "../../../tools/tables/records.ts";
import { columnsOf, isNameOf, namesBoth, type Table } from "./columns.ts";

const LINES_BEFORE_HEADER = 20;
const BAD_QUOTES = 'a quote is not closed, or stands within a quoted cell. Write " as "" there.';

/** Undefined unless `text` is well-formed. */
function firstRecordOf(text: string, options: Options): string[] | undefined {
  try {
    return parse(text, options)[0];
  } catch (error) {
    if (error instanceof CsvError) return undefined;
    throw error;
  }
}

/** The header also shows which delimiter the file uses. Titles and notes above it are passed over. */
function findHeader(lines: string[]): { line: number; delimiter: string; names: string[] } | undefined {
  for (const [index, text] of lines.slice(0, LINES_BEFORE_HEADER + 1).entries()) {
    for (const delimiter of DELIMITERS) {
      const names = firstRecordOf(text, { delimiter, trim: true }) ?? [];
      if (namesBoth(names)) return { line: index + 1, delimiter, names };
    }
  }
  return undefined;
}

/** The failure is for a file with no header. */
export function readCsv(lines: string[]): Result<Table, string> {
  const header = findHeader(lines);
  if (!header) {
    const first = lines.findIndex((line) => line.trim()) + 1;
    return fail(`line ${first}: no header names both columns. Begin with the row "question,answer" or "问题,答案".`);
  }
  const columns = columnsOf(header.names);
  if (!columns.ok) return fail(`line ${header.line}: ${columns.error}`);
  const used = Object.values(columns.value);
  const width = header.names.findLastIndex(Boolean) + 1;
  const unusedColumns = header.names.filter((name, index) => name && !used.includes(index));
  const table: Table = { rows: [], problems: [], unusedColumns };

  const brokenAt = eachRecord(lines.slice(header.line), header, (untrimmed, below) => {
    const line = header.line + below;
    const cells = untrimmed.map((cell) => cell.trim());
    const [question = "", expected = ""] = [cells[columns.value.question], cells[columns.value.expected]];
    const repeatsHeader = isNameOf("question", question) && isNameOf("expected", expected);
    if (repeatsHeader || !cells.some(Boolean)) return;
    if (cells.slice(width).some(Boolean)) {
      const remedy = `Put a cell that holds ${JSON.stringify(header.delimiter)} in double quotes, or name the column.`;
      table.problems.push({ line, text: `there are more cells than the header names. ${remedy}` });
    } else table.rows.push({ line, question, expected });
  });
  if (brokenAt) table.problems.push({ line: header.line + brokenAt, text: BAD_QUOTES });
  return ok(table);
}
