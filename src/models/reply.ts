import { z } from "zod";
import { LIMITS } from "../support/limits.ts";
import { fail, ok, type Result } from "../support/result.ts";
import { byteLength } from "../support/text.ts";
import type { ModelFailureKind } from "../vocabulary/exchanges.ts";
import type { Endpoint } from "./endpoint.ts";
import type { AssistantMessage, ModelFailure, Spend, ToolCall } from "./model.ts";

const text = z.string().nullish();
const count = z.int().nonnegative();

const usage = z
  .object({
    prompt_tokens: count,
    completion_tokens: count,
    prompt_tokens_details: z.object({ cached_tokens: count.nullish() }).nullish(),
    prompt_cache_hit_tokens: count.nullish(),
    cached_tokens: count.nullish(),
  })
  .optional()
  .catch(undefined);

const callPiece = z.object({
  index: count.nullish(),
  id: text,
  function: z.object({ name: text, arguments: text }).nullish(),
});

const delta = z
  .looseObject({ content: text, reasoning_content: text, reasoning: text, tool_calls: z.array(callPiece).nullish() })
  .nullish();

/** Vendors put usage at the top level or inside the choice. A server that does not stream sends one whole `message`. */
export const chunkSchema = z.object({
  usage,
  choices: z.array(z.object({ delta, message: delta, finish_reason: text, usage })).nullish(),
});

const BAD_ENDINGS = new Map<string, ModelFailureKind>([
  ["length", "incomplete"],
  ["content_filter", "filtered"],
  ["insufficient_system_resource", "overloaded"],
  ["error", "overloaded"],
]);

const [THINK, UNTHINK] = ["<think>", "</think>"];
const MILLION = 1_000_000;

/** One streamed reply, put together chunk by chunk. */
export class Reply {
  text = "";
  thinkingCharacters = 0;
  readonly #endpoint: Endpoint;
  readonly #calls = new Map<number, ToolCall>();
  readonly #replay: Record<string, string> = {};
  #answerBytes = 0;
  #replayLength = 0;
  #finish?: string;
  #usage: z.infer<typeof usage>;
  /** While inside `<think>`: the last few characters, which may be the start of the closing tag. */
  #thinkingTail?: string;

  constructor(endpoint: Endpoint) {
    this.#endpoint = endpoint;
  }

  get finished(): boolean {
    return this.#finish !== undefined;
  }

  get tooLarge(): boolean {
    return Math.max(this.#answerBytes, this.thinkingCharacters, this.#replayLength) > LIMITS.answerBytes;
  }

  /** Returns whether the chunk held any answer or thinking. */
  add(chunk: z.infer<typeof chunkSchema>): boolean {
    const choice = chunk.choices?.[0];
    this.#usage = chunk.usage ?? choice?.usage ?? this.#usage;
    this.#finish = choice?.finish_reason || this.#finish;
    const piece = choice?.delta ?? choice?.message;
    if (!piece) return false;
    const thinking = piece.reasoning_content || piece.reasoning || "";
    this.thinkingCharacters += thinking.length;
    for (const field of this.#endpoint.provider.replay) {
      const value = piece[field];
      if (typeof value !== "string" || !value) continue;
      this.#replay[field] = (this.#replay[field] ?? "") + value;
      this.#replayLength += value.length;
    }
    if (piece.content) this.#addContent(piece.content);
    for (const call of piece.tool_calls ?? []) this.#addCall(call);
    return Boolean(thinking || piece.content || piece.tool_calls?.length);
  }

  /** Self-hosted servers may leave a model's thinking at the start of its answer, in tags. */
  #addContent(content: string): void {
    if (!this.text && content.trimStart().startsWith(THINK)) this.#thinkingTail ??= "";
    let answer = content;
    if (this.#thinkingTail !== undefined) {
      const seen = this.#thinkingTail + content;
      const end = seen.indexOf(UNTHINK);
      answer = end < 0 ? "" : seen.slice(end + UNTHINK.length);
      this.#thinkingTail = end < 0 ? seen.slice(-UNTHINK.length) : undefined;
      this.thinkingCharacters += content.length - answer.length;
    }
    this.#answerBytes += byteLength(answer);
    this.text += this.text ? answer : answer.replace(/^\n+/, "");
  }

  #addCall(piece: z.infer<typeof callPiece>): void {
    const index = piece.index ?? Math.max(0, this.#calls.size - (piece.function?.name ? 0 : 1));
    const call = this.#calls.get(index) ?? { id: `call_${index}`, name: "", arguments: "" };
    this.#calls.set(index, call);
    call.id = piece.id || call.id;
    call.name = piece.function?.name || call.name;
    call.arguments += piece.function?.arguments ?? "";
    this.#answerBytes +=
      1 + byteLength(`${piece.id ?? ""}${piece.function?.name ?? ""}${piece.function?.arguments ?? ""}`);
  }

  spend(): Spend | undefined {
    if (!this.#usage) return undefined;
    const { provider, model } = this.#endpoint;
    const { prompt_tokens: inputTokens, completion_tokens: outputTokens, ...more } = this.#usage;
    const spend = { provider: provider.id, model: model.id, inputTokens, outputTokens };
    if (!model.price) return spend;
    const { input, cached = input, output } = model.price;
    const reported = more.prompt_tokens_details?.cached_tokens ?? more.prompt_cache_hit_tokens ?? more.cached_tokens;
    const hits = Math.min(reported ?? 0, inputTokens);
    return { ...spend, yuan: ((inputTokens - hits) * input + hits * cached + outputTokens * output) / MILLION };
  }

  message(): Result<AssistantMessage, ModelFailure> {
    if (!this.#finish) return fail({ kind: "incomplete", detail: "the stream ended without a finish reason" });
    const kind = BAD_ENDINGS.get(this.#finish);
    if (kind) return fail({ kind, detail: `finish reason ${this.#finish}` });
    return ok({
      role: "assistant",
      content: this.text,
      ...(this.#calls.size > 0 && { toolCalls: [...this.#calls.values()] }),
      ...(this.#replayLength > 0 && { replay: this.#replay }),
    });
  }
}
