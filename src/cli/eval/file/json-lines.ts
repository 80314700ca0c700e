import { z } from "zod";
import { parseJson } from "../../../support/json.ts";
import { fail, ok, type Result } from "../../../support/result.ts";
import { columnsOf, type Row, type Table } from "./columns.ts";

const objectSchema = z.record(z.string(), z.unknown());

// Only whole numbers survive parsing as they were written: 3.10 would become 3.1, and a long id would be rounded.
const cellSchema = z.union([z.string(), z.int(), z.boolean(), z.null()]).transform((value) =>
  String(value ?? "")
    .replace(/\r\n?/g, "\n")
    .trim(),
);

function readLine(text: string): Result<Omit<Row, "line"> & { unused: string[] }, string> {
  const json = parseJson(text);
  const object = json.ok ? objectSchema.safeParse(json.value).data : undefined;
  if (!object) return fail('this is not one whole JSON object, such as {"question": "…", "answer": "…"}.');
  const [names, values] = [Object.keys(object), Object.values(object)];
  const columns = columnsOf(names);
  if (!columns.ok) return columns;
  const used = [columns.value.question, columns.value.expected];
  const [question, expected] = used.map((index) => cellSchema.safeParse(values[index]).data);
  if (question === undefined) return fail("write the question as one text, in double quotes.");
  if (expected === undefined) return fail("write the answer as one text, in double quotes.");
  return ok({ question, expected, unused: names.filter((_, index) => !used.includes(index)) });
}

export function readJsonLines(lines: string[]): Table {
  const table: Table = { rows: [], problems: [], unusedColumns: [] };
  const unusedNames = new Set<string>();
  for (const [index, text] of lines.entries()) {
    if (!text.trim()) continue;
    const [line, read] = [index + 1, readLine(text.trim())];
    if (!read.ok) {
      table.problems.push({ line, text: read.error });
      continue;
    }
    const { unused, ...cells } = read.value;
    table.rows.push({ line, ...cells });
    for (const name of unused) unusedNames.add(name);
  }
  return { ...table, unusedColumns: [...unusedNames] };
}
