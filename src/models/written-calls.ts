import { z } from "zod";
import { parseJson } from "../support/json.ts";
import type { ToolCall, ToolOffer } from "./model.ts";

type Written = { name: string; input: unknown };

/** Longer markup is asked for again instead, which bounds the time that the patterns below can take. */
const LONGEST_MARKUP = 64 * 1024;
const MOST_TAGS = 400;

function jsonIn(text: string): unknown {
  const parsed = parseJson(text.trim().replace(/^```\w*|```$/g, ""));
  return parsed.ok ? parsed.value : undefined;
}

const input = z.preprocess((value) => (typeof value === "string" ? jsonIn(value) : value), z.looseObject({}));
const jsonCall = z.union([
  z.object({ name: z.string(), arguments: input }).transform((call) => ({ name: call.name, input: call.arguments })),
  z.object({ name: z.string(), parameters: input }).transform((call) => ({ name: call.name, input: call.parameters })),
]);

const jsonCalls = (text: string): Written[] =>
  z.array(jsonCall).safeParse([jsonIn(text)].flat()).data ?? [{ name: "", input: undefined }];

/** Markup does not tell `7` from `"7"`, so the tool's own schema does. */
function typed(value: string, key: string, tool: ToolOffer | undefined): unknown {
  const text = value.replace(/^\n|\n$/g, "");
  const isText = Object(tool?.parameters.properties)[key]?.type === "string";
  return isText ? text : (jsonIn(text) ?? text);
}

/** `call` captures a name and a body. `argument` captures a key and a value in that body, which is else JSON. */
const DIALECTS: { call: RegExp; argument?: RegExp }[] = [
  {
    call: /<invoke name="([^"]+)">(.*?)<\/invoke>/gs,
    argument: /<parameter name="([^"]+)"[^>]{0,40}>(.*?)<\/parameter>/gs,
  },
  { call: /<function=([\w.-]+)>(.*?)<\/function>/gs, argument: /<parameter=([\w.-]+)>(.*?)<\/parameter>/gs },
  {
    call: /<tool_call>\s*([\w.-]+)\s*(<arg_key>.*?)<\/tool_call>/gs,
    argument: /<arg_key>([^<]+)<\/arg_key>\s*<arg_value>(.*?)<\/arg_value>/gs,
  },
  {
    call: /<\|tool_call_begin\|>\s*(?:functions\.)?([\w-]+)(?::\d+)?\s*<\|tool_call_argument_begin\|>(.*?)<\|tool_call_end\|>/gs,
  },
  {
    call: /<｜tool▁call▁begin｜>(?:function<｜tool▁sep｜>)?([\w-]+)(?![\w-])(?:<｜tool▁sep｜>)?(.*?)<｜tool▁call▁end｜>/gs,
  },
];

function callsIn(markup: string, tools: ToolOffer[]): Written[] {
  const plain = markup.replace(
    /<(\/?)\s?(?:[|｜\s]{1,4}DSML[|｜\s]{1,4}|\w{1,16}:(?=tool_call|invoke|parameter))/g,
    "<$1",
  );
  for (const { call, argument } of DIALECTS) {
    const calls = [...plain.matchAll(call)].map(([, name = "", body = ""]): Written => {
      const tool = tools.find((offer) => offer.name === name);
      const pairs = argument ? [...body.matchAll(argument)] : [];
      if (pairs.length === 0) return { name, input: jsonIn(body.trim() || "{}") };
      const isWhole = argument && !body.replace(argument, "").trim();
      const entries = pairs.map(([, key = "", value = ""]) => [key, typed(value, key, tool)]);
      return { name, input: isWhole ? Object.fromEntries(entries) : undefined };
    });
    if (calls.length > 0) return calls;
  }
  const bodies = [...plain.matchAll(/<(tool_calls?|tool_use|function_calls?)>(?!\s*<)(.*?)(?:<\/\1>|$)/gs)];
  if (bodies.length > 0) return bodies.flatMap(([, , body = ""]) => jsonCalls(body));
  return jsonCalls(plain.replace(/^(?:\[TOOL_CALLS\]|<\|python_tag\|>)/, ""));
}

/** The calls in a model's markup, or in bare JSON. None unless every one is readable and names a tool on offer. */
export function readWrittenCalls(markup: string, tools: ToolOffer[]): Omit<ToolCall, "id">[] {
  if (!markup || tools.length === 0 || markup.length > LONGEST_MARKUP) return [];
  if ((markup.match(/<[^<>]{0,40}(?:invoke|function|tool|param|arg_)/g)?.length ?? 0) > MOST_TAGS) return [];
  const calls = callsIn(markup, tools);
  const usable = calls.every((call) => call.input !== undefined && tools.some(({ name }) => name === call.name));
  return usable ? calls.map((call) => ({ name: call.name, arguments: JSON.stringify(call.input) })) : [];
}

/** Whether an answer that is still arriving may turn out to be nothing but a call in JSON. */
export function mayBeBareCall(answer: string): boolean {
  const start = answer.slice(0, 40).replace(/\s/g, "");
  return ['{"name"', '[{"name"', '```json{"name"'].some((form) => form.startsWith(start) || start.startsWith(form));
}
