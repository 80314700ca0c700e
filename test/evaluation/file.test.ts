import { describe, expect, test } from "vitest";
import { parseQuestions, readQuestions } from "../../src/cli/eval/file/questions.ts";

const read = (content: string | Uint8Array) => parseQuestions(Buffer.from(content), "q.csv");
const rows = (content) =>
  read(content).value?.questions.map(({ line, question, expected }) => [line, question, expected]);

describe("files as people save them", () => {
  test.each([
    ["a BOM and CRLF", "\ufeff问题,答案\r\n一加一,二\r\n", 2],
    ["GBK", Buffer.from("cecacce22cb4f0b0b80ad2bbbcd3d2bb2cb6fe0a", "hex"), 2],
    ["UTF-16 with tabs", Buffer.from("\ufeff问题\t答案\r\n一加一\t二", "utf16le"), 2],
    ["semicolons after Excel's hint", "sep=;\nQuestion;Expected Answer\n一加一;二", 3],
    ["full-width commas", "题目，标准答案（必填）\n一加一，二", 2],
    ["a title and empty rows", '我们的 "测试,,\n\n,,\n问题,答案,\n\n,,\n一加一,二,\n,,\n', 7],
    ["other columns, in any order", "id, answer , note, QUESTION\n7, 二, 易, 一加一", 2],
    ["the header twice", "q,a\n一加一,二\nq,a", 2],
    ["old Mac line ends", "q,a\r\r一加一,二", 3],
    ["JSON Lines", '\ufeff\r\n{"问题": "一加一", "expected_answer": "二", "id": 1}\r\n', 2],
  ])("%s", (_, content, line) => {
    expect(rows(content)).toEqual([[line, "一加一", "二"]]);
  });

  test("cells keep their lines, quotes and delimiters, and rows their line numbers", () => {
    expect(rows('q,a\r\n"for x:\r\n\r\n  print(""a,b"")",007\r\nWhat does "ls" do?,"lists; files"\r\n')).toEqual([
      [2, 'for x:\n\n  print("a,b")', "007"],
      [5, 'What does "ls" do?', "lists; files"],
    ]);
  });

  test("a JSON answer may be a whole number or a truth value", () => {
    expect(rows('{"q":"a","a":0}\n{"q":"b","a":false}').map((row) => row[2])).toEqual(["0", "false"]);
  });

  test("columns that are not used are named", () => {
    expect(read("id,q,a,选项\n1,x,y,z").value.unusedColumns).toEqual(["id", "选项"]);
  });
});

test.each([
  ["", /is empty/],
  ["q,a\n", /no questions/],
  ["\n一加一,二\n", /line 2: no header/],
  ["q,answer,标准答案\nx,y,z", /line 1: "answer" and "标准答案" mean the same/],
  ['q,a\n"x\ny",z\nalone\n,answer only', /line 4: the right answer is empty.*\n.*line 5: the question is empty/],
  ["q,a\nhow much,1,000", /line 2: there are more cells/],
  ['q,a\nx,y\n"open,z\nnext,w', /line 3: a quote is not closed/],
  ['q,a\n"open,z\n"next",w\n', /line 2: a quote is not closed/],
  ["q,a\nx,y\nx,z", /line 3: this repeats the question of line 2/],
  ["\ufeffq,a\nx\ufffd,y", /line 2: some characters cannot be read/],
  [`q,a\n${"x".repeat(30_001)},y`, /line 2: a cell has more than/],
  [`q,a\n${"x,\n".repeat(25)}`, /line 21: .*\nAnd 5 more\.$/],
  ['{"q":"x","a":"y"}\n{"q":"z",', /line 2: this is not one whole JSON object/],
  ['{"q":"x"}', /line 1: nothing is named "answer"/],
  ['{"q":"x","a":3.10}', /line 1: write the answer as one text/],
  ['{"q":"x","a":12345678901234567890}', /line 1: write the answer as one text/],
  ['[{"q":"x","a":"y"}]', /line 1: this is a JSON array/],
  ["PK\u0003\u0004", /is a spreadsheet/],
])("bad file %# is refused", (content, message) => {
  expect(read(content).error.join("\n")).toMatch(message);
});

test("a .jsonl file with a stray first line is refused as JSON Lines", () => {
  const { error } = parseQuestions(Buffer.from('# ours\n{"q":"x","a":"y"}'), "q.jsonl");
  expect(error).toEqual([expect.stringMatching(/^q.jsonl line 1: this is not one whole JSON object/)]);
});

test("a missing file and a folder are refused", () => {
  expect(readQuestions("no-such.csv").error).toEqual(["no-such.csv does not exist."]);
  expect(readQuestions("src").error[0]).toMatch(/^src cannot be read/);
});

test("the starter reads whole", () => {
  expect(readQuestions(".ai/evaluation/starter.csv").value.questions).toHaveLength(30);
});
