import { fail, ok, type Result } from "../../../support/result.ts";

/** One row of a file as it was written: either cell may still be empty. */
export interface Row {
  /** Where the row starts, counted from 1. */
  line: number;
  question: string;
  expected: string;
}

export interface Table {
  rows: Row[];
  /** A sentence for each row that could not be read. */
  problems: { line: number; text: string }[];
  unusedColumns: string[];
}

const namesOf = (list: string): Set<string> => new Set(list.split(" "));

const NAMES = {
  question: namesOf("question questions q prompt input query problem 问题 問題 题目 題目 提问 提問 题干 題幹 问 問"),
  expected: namesOf(
    "answer answers a expected expectedanswer expectedoutput correctanswer rightanswer reference referenceanswer " +
      "groundtruth target ideal output 答案 正确答案 正確答案 标准答案 標準答案 参考答案 參考答案 期望答案 预期答案 回答 答",
  ),
};

export type Field = keyof typeof NAMES;

/** Without case, width, spaces, punctuation, or a remark in brackets such as "答案（必填）". */
const bare = (name: string): string =>
  name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/(?<=\S)\s*\(.*\)/, "")
    .replace(/[^\p{L}\p{N}]/gu, "");

export const isNameOf = (field: Field, name: string): boolean => NAMES[field].has(bare(name));

export const namesBoth = (names: string[]): boolean =>
  names.some((name) => isNameOf("question", name)) && names.some((name) => isNameOf("expected", name));

/** Which of `names` holds each field. Taking the wrong one of two would spoil every mark, so that is refused. */
export function columnsOf(names: string[]): Result<Record<Field, number>, string> {
  const fitting = (field: Field): string[] => names.filter((name) => isNameOf(field, name));
  const [questions, answers] = [fitting("question"), fitting("expected")];
  const [[question], [answer]] = [questions, answers];
  if (question === undefined) return fail('nothing is named "question" or "问题".');
  if (answer === undefined) return fail('nothing is named "answer" or "答案".');
  const rivals = [questions, answers].find(({ length }) => length > 1);
  if (rivals) return fail(`${rivals.map((name) => `"${name}"`).join(" and ")} mean the same. Rename all but one.`);
  return ok({ question: names.indexOf(question), expected: names.indexOf(answer) });
}
