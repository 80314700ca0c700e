// Pieces for scripting the stand-in models. Nothing here is a real model.
import type { ModelCall, Performance, Script } from "../../src/sandbox/models/script.ts";

type Part = Performance | string | ((call: ModelCall, nth: number) => ReturnType<Script>);

export const jobOf = (call: ModelCall) => /^Job: (\w+)/.exec(call.system)?.[1] ?? "draft";

/** What the assistant was told for a job other than the draft. */
export const inputOf = (call: ModelCall) => JSON.parse(call.messages[1].text);

export const drafted = (text: string, selfCheck: object = {}) =>
  `${text}\n<self-check>${JSON.stringify({ confidence: 0.9, materiality: "low", ...selfCheck })}</self-check>`;

export const unsure = (text = "也许和链接的有效期有关。", selfCheck: object = {}) =>
  drafted(text, { confidence: 0.3, ...selfCheck });

export const advice = (who: string) =>
  `${who} 的方案：\n1. 请求时设置 \`response_format=b64_json\`\n2. 解码后上传\n3. 用 image_key 发送`;

export const json = (value: object) => JSON.stringify(value);

export const toolResults = (call: ModelCall) =>
  call.messages.filter(({ role }) => role === "tool").map(({ text }) => text);

export const lastRunId = (call: ModelCall) => /^Run (\S+):/.exec(toolResults(call).at(-1) ?? "")?.[1];

/** Calls a tool, and once it has the result says `then`. */
export const using = (name: string, input: object, then: (call: ModelCall) => string) => (call: ModelCall) =>
  toolResults(call).length > 0 ? then(call) : { toolCalls: [{ name, arguments: input }] };

/** An assistant that writes the JSON it is asked for. */
export const JUDGING = {
  grade: json({
    grade: "valid",
    open: false,
    follow_up: "图片大小有限制吗？",
    summary: "改用 b64_json",
    stance: "alternative",
  }),
  conclude: json({
    verdict: "correct",
    reason: "链接会过期",
    answer: "综合答案：改用 b64_json 再上传。",
    lesson: "不要依赖临时链接",
  }),
  review: json({
    hypothesis: "链接过期",
    alternative: "权限不足",
    verdict: "keep",
    reason: "没有反证",
    answer: "复查后的答案。",
  }),
};

/** Parts are keyed by the assistant's job or by a vendor. A job with no part gets junk, and a vendor gives advice. */
export function cast(parts: Record<string, Part>): Script {
  const counts = new Map<string, number>();
  return (call) => {
    const role = call.kind !== "chat" ? call.kind : call.who === "assistant" ? jobOf(call) : call.who;
    const nth = (counts.get(role) ?? 0) + 1;
    counts.set(role, nth);
    const part = parts[role] ?? (call.who === "assistant" ? "好的。" : advice(call.who));
    return typeof part === "function" ? part(call, nth) : part;
  };
}

/** Only the start of a recording: no test decodes it. */
export const OGG = new TextEncoder().encode("OggS\0\x02OpusHead");

export const PIXEL = Uint8Array.from(
  Buffer.from(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
    "base64",
  ),
);

/** A message to the assistant, less the time that goes with the last one. */
export const withoutClock = (text: string) => text.replace(/<given-material>\nNow\n.*\n<\/given-material>\n\n/, "");
