import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { answerOnly } from "../../src/advisors/answer-only.ts";
import { readWrittenCalls } from "../../src/models/written-calls.ts";
import { readWritten, WrittenText } from "../../src/models/written-text.ts";
import { systemClock } from "../../src/support/clock.ts";
import { atOnce } from "../../src/support/gradual.ts";

function streamed(chunks: Iterable<string>) {
  const written = new WrittenText();
  const shown = [...chunks].map((chunk) => {
    written.add(chunk);
    return written.answer;
  });
  written.end();
  return { answer: written.answer, markup: written.markup, shown };
}

describe("thinking", () => {
  it.each([
    ...["think", "thinking", "Thought", "reasoning", "REASONING_SCRATCHPAD", "seed:think", "mm:think", "思考"].map(
      (name) => [`<${name}>`, `</${name}>`],
    ),
    ["\n <think>\n", "\n</thinking>"],
    ["<think>a</think>\n<think>", "</think>"],
    ["◁think▷", "◁/think▷"],
    ["[THINK]", "[/THINK]"],
    ["<|begin_of_thought|>", "<|end_of_thought|><|begin_of_solution|>"],
    ["<|channel>thought\n", "<channel|>"],
    ["<|channel|>analysis<|message|>", "<|end|><|start|>assistant<|channel|>final<|message|>"],
  ])("between %j and %j is never shown", (open, close) => {
    const text = `${open}嘀咕 \`</think>\` <tool_call>{}${"嘀咕".repeat(100)}${close}\n\n答案`;
    const { answer, shown, markup } = streamed(text);
    expect([answer, atOnce(readWritten(text)).answer, markup]).toEqual(["答案", "答案", ""]);
    expect(shown.filter((part) => !"答案".startsWith(part.trim()))).toHaveLength(0);
  });

  it.each([
    ["嘀咕\n</think>\n\n答案", "答案"],
    ["嘀咕。</think>答案", "答案"],
    ["Let me see. </think>\n答案", "答案"],
    ["嘀咕</think_never_used_51bce0c785ca2f68081bfa7d91973934>答案", "答案"],
    ["<think>嘀咕</think>答案</think>", "答案"],
    ["前半\n<think>嘀咕</think>后半", "前半\n后半"],
    ["<think>```js\nx\n```</think>答案", "答案"],
    ["<think>还没想完", ""],
  ])("is taken out of %j", (text, answer) => {
    expect([atOnce(readWritten(text)).answer, streamed(text).answer]).toEqual([answer, answer]);
  });
});

it.each([
  "用 `<think>` 和 `</think>`。",
  "它把思考放在<think>和</think>之间。",
  "The reply ends with </think> and goes on.",
  "例如：\n```xml\n<think>\n想\n</think>\n<tool_call>{}</tool_call>\n```\n就是这样",
  "标签如下：\n<think>\n它没有结束标签",
  "Qwen 用 <tool_call> 标签包住调用，DeepSeek 用 `<｜DSML｜invoke>`。",
  "a < b, x[0], <div>, [T], 小于号是 <",
  '按 `</think>` 切开。\n<self-check>{"subject":"去掉</think>标签"}</self-check>',
  "    indented code",
])("the answer %j stays whole", (text) => {
  expect([atOnce(readWritten(text)).answer, streamed(text).answer]).toEqual([text, text]);
});

const TOOLS = [
  {
    name: "add",
    description: "",
    parameters: { type: "object", properties: { a: { type: "number" }, note: { type: "string" } } },
  },
];
const INPUT = '{"a":1,"note":"7"}';
const invoke = (mark: string) =>
  `<${mark}invoke name="add">\n<${mark}parameter name="a" string="false">1</${mark}parameter>\n<${mark}parameter name="note">7</${mark}parameter>\n</${mark}invoke>`;

describe("a tool call written as text", () => {
  it.each([
    `<｜DSML｜function_calls>\n${invoke("｜DSML｜")}\n</｜DSML｜function_calls>`,
    invoke("|DSML|"),
    invoke("｜｜DSML｜｜"),
    invoke(" | DSML | "),
    `<minimax:tool_call>\n${invoke("")}\n</minimax:tool_call>`,
    `<tool_call>\n{"name":"add","arguments":${INPUT}}\n</tool_call>`,
    `<tool_call>{"name":"add","arguments":${JSON.stringify(INPUT)}}`,
    "<seed:tool_call>\n<function=add>\n<parameter=a>\n1\n</parameter>\n<parameter=note>\n7\n</parameter>\n</function>",
    "<tool_call>add\n<arg_key>a</arg_key><arg_value>1</arg_value><arg_key>note</arg_key><arg_value>7</arg_value></tool_call>",
    `<|tool_calls_section_begin|><|tool_call_begin|>functions.add:0<|tool_call_argument_begin|>${INPUT}<|tool_call_end|>`,
    `<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>function<｜tool▁sep｜>add\n\`\`\`json\n${INPUT}\n\`\`\`<｜tool▁call▁end｜>`,
    `[TOOL_CALLS][{"name":"add","arguments":${INPUT}}]`,
    `<|python_tag|>{"name":"add","parameters":${INPUT}}`,
  ])("is read, and no part of it shown: %j", (call) => {
    const { shown, markup } = streamed(`我来算。${call}`);
    expect(shown.filter((part) => !"我来算。".startsWith(part))).toEqual([]);
    expect(readWrittenCalls(markup, TOOLS)).toEqual([{ name: "add", arguments: INPUT }]);
  });

  it.each([
    "<｜DSML｜function_calls",
    '<tool_call>{"name":"add","arguments":{"a":',
    '<tool_call>{"name":"erase","arguments":{}}</tool_call>',
    '<invoke name="add"><parameter name="a">1</parameter><parameter name="note">7</invoke>',
  ])("is not guessed at: %j", (call) => {
    const { answer, markup } = atOnce(readWritten(call));
    expect([answer, markup, readWrittenCalls(markup, TOOLS)]).toEqual(["", call, []]);
  });
});

it("reads a text alike however it is split", () => {
  const pieces = ["<think>", "</think>", "<tool_call>", "{", "`", "```", "\n", " ", "a", "想", "<", "[", "<|DSML|"];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 12 }), (parts) => {
      const { answer, markup } = atOnce(readWritten(parts.join("")));
      expect(streamed(parts.join(""))).toMatchObject({ answer, markup });
    }),
    { seed: 5, numRuns: 3000 },
  );
});

it("reads the answers of web, CLI and peer advisors too", async () => {
  const read = (text: string) => answerOnly({ ok: true, value: { questionId: "q", text } }, systemClock);
  expect(await read("嘀咕\n</think>\n答案")).toEqual({ ok: true, value: { questionId: "q", text: "答案" } });
  expect(await read(`我查一下。${invoke("")}`)).toMatchObject({ error: { kind: "incomplete" } });
});
