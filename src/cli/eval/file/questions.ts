import { readFileSync, statSync } from "node:fs";
import { LIMITS } from "../../../support/limits.ts";
import { fail, messageOf, ok, type Result } from "../../../support/result.ts";
import { decodeText } from "../../../tools/reading/decode.ts";
import type { Row, Table } from "./columns.ts";
import { readCsv } from "./csv.ts";
import { readJsonLines } from "./json-lines.ts";

/** A row with both cells filled. No two in a file ask the same. */
export type Question = Row;

export interface QuestionFile {
  questions: Question[];
  unusedColumns: string[];
}

const PROBLEMS_SHOWN = 20;
const CELL_CHARACTERS = 30_000;
const SAVE_AS_CSV = 'Save it as "CSV UTF-8", or as JSON Lines.';

/** .xlsx, .numbers and .ods are ZIP archives; .xls and .et are compound files. */
const isSpreadsheet = (bytes: Uint8Array): boolean =>
  ["504b0304", "d0cf11e0"].includes(Buffer.from(bytes.subarray(0, 4)).toString("hex"));

function tableOf(bytes: Uint8Array, name: string): Result<Table, string> {
  if (isSpreadsheet(bytes)) return fail(`is a spreadsheet. ${SAVE_AS_CSV}`);
  const text = decodeText(bytes)?.text;
  if (text === undefined) return fail(`is not text in UTF-8, GBK or UTF-16. ${SAVE_AS_CSV}`);
  if (!text.trim()) return fail("is empty.");
  if (/^\s*\[\s*\{/.test(text))
    return fail("line 1: this is a JSON array. Write one object a line: `jq -c '.[]'` does.");
  const lines = text.split(/\r\n|\r|\n/);
  const isJson = /\.(jsonl|ndjson)$/i.test(name) || text.trimStart().startsWith("{");
  return isJson ? ok(readJsonLines(lines)) : readCsv(lines);
}

function problemOf({ question, expected }: Row, askedAt: number | undefined): string | undefined {
  if (!question) return "the question is empty. Fill it in, or delete the row.";
  if (!expected) return "the right answer is empty. Fill it in, or delete the row.";
  if (`${question}${expected}`.includes("\ufffd")) return `some characters cannot be read. ${SAVE_AS_CSV}`;
  if (Math.max(question.length, expected.length) > CELL_CHARACTERS)
    return `a cell has more than ${CELL_CHARACTERS} characters. Shorten it.`;
  return askedAt ? `this repeats the question of line ${askedAt}, and would count twice. Delete one.` : undefined;
}

/** All or nothing, since a share of fewer questions than the owner wrote would mislead. */
export function parseQuestions(bytes: Uint8Array, name: string): Result<QuestionFile, string[]> {
  const table = tableOf(bytes, name);
  if (!table.ok) return fail([`${name} ${table.error}`]);
  const { rows, problems, unusedColumns } = table.value;
  const lineOf = new Map<string, number>();
  for (const row of rows) {
    const text = problemOf(row, lineOf.get(row.question));
    if (text) problems.push({ line: row.line, text });
    else lineOf.set(row.question, row.line);
  }
  if (problems.length > 0) {
    const all = problems.toSorted((a, b) => a.line - b.line).map(({ line, text }) => `${name} line ${line}: ${text}`);
    const more = all.length - PROBLEMS_SHOWN;
    return fail([...all.slice(0, PROBLEMS_SHOWN), ...(more > 0 ? [`And ${more} more.`] : [])]);
  }
  return rows.length > 0 ? ok({ questions: rows, unusedColumns }) : fail([`${name} has a header and no questions.`]);
}

export function readQuestions(path: string): Result<QuestionFile, string[]> {
  try {
    if (statSync(path).size > LIMITS.attachmentBytes)
      return fail([`${path} is larger than ${LIMITS.attachmentBytes / 2 ** 20} MiB. Split it.`]);
    return parseQuestions(readFileSync(path), path);
  } catch (error) {
    const isMissing = (error as NodeJS.ErrnoException).code === "ENOENT";
    return fail([isMissing ? `${path} does not exist.` : `${path} cannot be read: ${messageOf(error)}`]);
  }
}
