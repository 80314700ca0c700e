import { type Clock, SECOND, sleep } from "../../support/clock.ts";
import { connectionLost } from "../listen.ts";
import type { ModelCall, Performance } from "./script.ts";

const KEEP_ALIVE_MS = 5 * SECOND;

function chunksOf(text: string | string[] = [], paced: boolean): string[] {
  if (Array.isArray(text)) return text;
  return text.match(paced ? /.{1,8}/gsu : /.{1,4000}/gsu) ?? [];
}

function usageOf(call: ModelCall, { usage, text = "", thinking = "" }: Performance): object {
  const tokens = (texts: string[]): number => Math.ceil(texts.join("").length / 2);
  const input = usage?.input ?? tokens(call.messages.map((message) => message.text));
  const output = usage?.output ?? tokens([text, thinking].flat());
  return { prompt_tokens: input, completion_tokens: output, total_tokens: input + output };
}

interface WireToolCall {
  index: number;
  id: string;
  type: string;
  function: { name: string; arguments: string };
}

const toolCallsOf = (call: ModelCall, { toolCalls = [] }: Performance): WireToolCall[] =>
  toolCalls.map(({ name, arguments: given, fields }, index) => ({
    index,
    id: `call_${call.messages.length}_${index}`,
    type: "function",
    function: { name, arguments: typeof given === "string" ? given : JSON.stringify(given) },
    ...fields,
  }));

const finishOf = ({ finishReason, toolCalls }: Performance): string =>
  finishReason ?? (toolCalls?.length ? "tool_calls" : "stop");

const headOf = (call: ModelCall, object: string): object => ({
  id: `chatcmpl-scripted-${call.at}`,
  object,
  created: Math.floor(call.at / SECOND),
  model: call.model,
});

export function wholeCompletion(call: ModelCall, performance: Performance): object {
  const message = {
    role: "assistant",
    content: [performance.text ?? ""].flat().join(""),
    reasoning_content: performance.thinking,
    tool_calls: performance.toolCalls && toolCallsOf(call, performance),
  };
  const choices = [{ index: 0, message, finish_reason: finishOf(performance) }];
  return { ...headOf(call, "chat.completion"), choices, usage: usageOf(call, performance) };
}

/** The server-sent events of a streamed completion. Stops early once `signal` is aborted. */
export async function* completionEvents(
  call: ModelCall,
  performance: Performance,
  clock: Clock,
  signal: AbortSignal,
): AsyncGenerator<string> {
  const { paceMs, end } = performance;
  const event = (fields: object): string =>
    `data: ${JSON.stringify({ ...headOf(call, "chat.completion.chunk"), ...fields })}\n\n`;
  const choice = (delta: object, fields: object = {}): string =>
    event({ choices: [{ index: 0, delta, finish_reason: null, ...fields }] });
  const deltas = [
    ...chunksOf(performance.thinking, !!paceMs).map((text) => ({ reasoning_content: text })),
    ...chunksOf(performance.text, !!paceMs).map((content) => ({ content })),
    // Arguments arrive apart from the name, as they do from the vendors.
    ...toolCallsOf(call, performance).flatMap(({ function: { name, arguments: text }, ...head }) => [
      { tool_calls: [{ ...head, function: { name, arguments: text.slice(0, 1) } }] },
      { tool_calls: [{ index: head.index, function: { arguments: text.slice(1) } }] },
    ]),
  ];

  yield choice({ role: "assistant", content: "" });
  for (const delta of deltas) {
    if (paceMs && !(await sleep(clock, paceMs, signal))) return;
    yield choice(delta);
  }
  if (end === "reset") throw connectionLost();
  if (end === "hang") while (await sleep(clock, KEEP_ALIVE_MS, signal)) yield ": keep-alive\n\n";
  if (end === "done") yield "data: [DONE]\n\n";
  if (typeof end === "object") yield `data: ${JSON.stringify(end)}\n\n`;
  if (end) return;

  const usage = usageOf(call, performance);
  const wantsUsage = (call.body.stream_options as { include_usage?: boolean } | undefined)?.include_usage;
  yield choice({}, { finish_reason: finishOf(performance), ...(call.who === "kimi" && { usage }) });
  if (wantsUsage && call.who !== "kimi") yield event({ choices: [], usage });
  call.state = "finished";
  yield "data: [DONE]\n\n";
}
