import { CsvError, parse } from "csv-parse/sync";

export const DELIMITERS = ["\t", ";", ",", "，", "；", "|"];

/**
 * Calls `take` for each record of `lines`, with the line on which it starts, from 1. Returns the line at which the
 * quotes go wrong, if they do. `width` is the usual number of cells, if it is known.
 */
export function eachRecord(
  lines: string[],
  { delimiter, width = 1 }: { delimiter: string; width?: number },
  take: (cells: string[], line: number) => void,
): number | undefined {
  const options = { delimiter, record_delimiter: "\n", relax_column_count: true, ltrim: true };
  // The parser builds an error for each record that is not as wide as the first, which is slow under a title.
  const ruler = Array(width).fill("-").join(delimiter);
  let start = 0;
  try {
    parse(`${ruler}\n${lines.join("\n")}`, {
      ...options,
      // People who type a file leave quotes unescaped: What does "ls" do?
      relax_quotes: true,
      on_record(cells, { lines: read }) {
        const end = read - 1;
        // Over several lines that leniency could let an unclosed quote swallow rows, so those are read strictly.
        if (end > start) parse(lines.slice(start - 1, end).join("\n"), { ...options, rtrim: true });
        if (start > 0) take(cells, start);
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
