import { CsvError, type Options, parse } from "csv-parse/sync";
import { fail, ok, type Result } from "../../../support/result.ts";
import { columnsOf, isNameOf, namesBoth, type Table } from "./columns.ts";

const DELIMITERS = [",", ";", "\t", "，", "；", "|"];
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

/** Calls `take` for each record. Returns the line at which the quotes go wrong, if they do. */
function eachRecord(
  lines: string[],
  header: { line: number; delimiter: string },
  take: (cells: string[], line: number) => void,
): number | undefined {
  const options = { delimiter: header.delimiter, record_delimiter: "\n", relax_column_count: true, ltrim: true };
  let start = header.line + 1;
  try {
    parse(lines.slice(header.line).join("\n"), {
      ...options,
      // People who type a file leave quotes unescaped: What does "ls" do?
      relax_quotes: true,
      on_record(cells, { lines: read }) {
        const end = header.line + read;
        // Over several lines that leniency could let an unclosed quote swallow rows, so those are read strictly.
        if (end > start) parse(lines.slice(start - 1, end).join("\n"), { ...options, rtrim: true });
        take(cells, start);
        start = end + 1;
        return null;
      },
    });
    return undefined;
  } catch (error) {
    if (error instanceof CsvError) return start;
    throw error;
  }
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

  const brokenAt = eachRecord(lines, header, (untrimmed, line) => {
    const cells = untrimmed.map((cell) => cell.trim());
    const [question = "", expected = ""] = [cells[columns.value.question], cells[columns.value.expected]];
    const repeatsHeader = isNameOf("question", question) && isNameOf("expected", expected);
    if (repeatsHeader || !cells.some(Boolean)) return;
    if (cells.slice(width).some(Boolean)) {
      const remedy = `Put a cell that holds ${JSON.stringify(header.delimiter)} in double quotes, or name the column.`;
      table.problems.push({ line, text: `there are more cells than the header names. ${remedy}` });
    } else table.rows.push({ line, question, expected });
  });
  if (brokenAt) table.problems.push({ line: brokenAt, text: BAD_QUOTES });
  return ok(table);
}
