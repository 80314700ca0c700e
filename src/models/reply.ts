import { z } from "zod";
import type { Gradual } from "../support/gradual.ts";
import { parseJson } from "../support/json.ts";
import { LIMITS } from "../support/limits.ts";
import { fail, ok, type Result } from "../support/result.ts";
import { byteLength } from "../support/text.ts";
import type { ModelFailureKind } from "../vocabulary/exchanges.ts";
import { CallPieces, callPieceSchema, withOwnIds } from "./call-pieces.ts";
import { estimatedInputTokens, estimatedTokens, yuanFor } from "./cost.ts";
import type { Endpoint } from "./endpoint.ts";
import { LoopWatch } from "./loop-watch.ts";
import type { AssistantMessage, ModelFailure, ModelRequest, Spend, ToolCall } from "./model.ts";
import { joinPiece, replayedFields } from "./replay.ts";
import { mayBeBareCall, readWrittenCalls } from "./written-calls.ts";
import { WrittenText } from "./written-text.ts";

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

/** Some servers send content as typed parts, of which those that are not text are thinking. */
const content = z.union([text, z.array(z.looseObject({ type: text, text }))]).optional();
const thought = text.catch(undefined);

const delta = z
  .looseObject({
    content,
    reasoning_content: thought,
    reasoning: thought,
    tool_calls: z.array(callPieceSchema).nullish(),
  })
  .nullish();

/** Vendors put usage at the top level or inside the choice. A server that does not stream sends one whole `message`. */
export const chunkSchema = z.object({
  usage,
  choices: z.array(z.object({ delta, message: delta, finish_reason: text, usage })).nullish(),
});

type Choice = NonNullable<z.infer<typeof chunkSchema>["choices"]>[number];

/** The last event of a stream that its server ended on purpose. */
export const DONE = Symbol("done");

const GOOD_ENDING = /^(stop(_sequence)?|tool_(calls?|use)|function_call|end(_turn)?|eos(_token)?|completed?|normal)$/;

/** Any other finish reason is an answer cut short. */
const BAD_ENDINGS: [RegExp, ModelFailureKind][] = [
  [/^(content_filter|sensitive|safety|recitation|prohibited_content|blocklist|refusal)/, "filtered"],
  [/^(insufficient_system_resource|error)$/, "overloaded"],
];

/** One streamed reply, put together chunk by chunk. */
export class Reply {
  readonly written = new WrittenText();
  readonly #endpoint: Endpoint;
  readonly #request: ModelRequest;
  readonly #replayedFields: string[];
  readonly #pieces = new CallPieces();
  readonly #contentLoop = new LoopWatch();
  readonly #thinkingLoop = new LoopWatch();
  readonly #replay: Record<string, unknown> = {};
  #contentCharacters = 0;
  #thinkingCharacters = 0;
  #answerBytes = 0;
  #thinkingBytes = 0;
  #bytesAtUsage = 0;
  #replayLength = 0;
  #finish?: string;
  #done = false;
  #usage: z.infer<typeof usage>;

  constructor(endpoint: Endpoint, request: ModelRequest) {
    this.#endpoint = endpoint;
    this.#request = request;
    this.#replayedFields = replayedFields(endpoint.provider);
  }

  /** What may be shown so far. */
  get text(): string {
    const { answer } = this.written;
    return this.#request.tools?.length && mayBeBareCall(answer) ? "" : this.#contentLoop.withoutLoop(answer);
  }

  get loops(): boolean {
    return this.#contentLoop.period !== undefined || this.#thinkingLoop.period !== undefined;
  }

  /** Of answer and thinking, shown or not. */
  get characters(): number {
    return this.#contentCharacters + this.#thinkingCharacters;
  }

  get finished(): boolean {
    return this.#finish !== undefined || this.#done;
  }

  get tooLarge(): boolean {
    return Math.max(this.#answerBytes, this.#thinkingCharacters, this.#replayLength) > LIMITS.answerBytes;
  }

  /** Returns whether the chunk held any answer or thinking. */
  *add(chunk: z.infer<typeof chunkSchema>): Gradual<boolean> {
    const choice = chunk.choices?.[0];
    const grew = yield* this.#addChoice(choice);
    const reported = chunk.usage ?? choice?.usage;
    if (reported) [this.#usage, this.#bytesAtUsage] = [reported, this.#outputBytes];
    return grew;
  }

  *#addChoice(choice: Choice | undefined): Gradual<boolean> {
    const finish = choice?.finish_reason?.toLowerCase();
    // A gateway may add a `stop` of its own after the vendor's reason for cutting the answer.
    if (finish && finish !== "null" && GOOD_ENDING.test(this.#finish ?? "stop")) this.#finish = finish;
    const piece = choice?.delta ?? (this.#contentCharacters > 0 ? undefined : choice?.message);
    if (!piece) return false;
    const before = this.characters;
    const thinking = piece.reasoning_content || piece.reasoning || "";
    this.#thinkingCharacters += thinking.length;
    if (thinking) this.#thinkingBytes += byteLength(thinking);
    this.#thinkingLoop.add(thinking);
    for (const field of this.#replayedFields) this.#addReplay(field, piece[field]);
    for (const part of Array.isArray(piece.content) ? piece.content : [{ type: "text", text: piece.content }]) {
      if (part.type === "text") yield* this.#addContent(part.text ?? "");
      else this.#thinkingCharacters += JSON.stringify(part).length;
    }
    for (const call of piece.tool_calls ?? []) {
      this.#pieces.add(call);
      this.#answerBytes += byteLength(JSON.stringify(call));
    }
    return this.characters > before || Boolean(piece.tool_calls?.length);
  }

  /** The server has said that the stream is over. */
  markDone(): void {
    this.#done = true;
  }

  #addReplay(field: string, piece: unknown): void {
    if (!piece || (Array.isArray(piece) && piece.length === 0)) return;
    this.#replay[field] = joinPiece(this.#replay[field], piece);
    // The items of a list repeat their keys with every few characters, so they are given more room.
    this.#replayLength += typeof piece === "string" ? piece.length : JSON.stringify(piece).length / 8;
  }

  *#addContent(content: string): Gradual<void> {
    yield* this.written.addGradually(content);
    this.#contentLoop.add(content);
    this.#contentCharacters += content.length;
    this.#answerBytes += byteLength(content);
  }

  /** `mayBeBilled`: the vendor had the request and did not refuse it, so no usage does not mean no cost. */
  spend(mayBeBilled: boolean): Spend | undefined {
    const endpoint = this.#endpoint;
    const names = { provider: endpoint.provider.id, model: endpoint.model.id };
    const reported = this.#usage ?? { prompt_tokens: 0, completion_tokens: 0 };
    const { prompt_tokens: input, completion_tokens: output, ...more } = reported;
    // Some vendors report as they go, and what they last said leaves out whatever came after it.
    const isCurrent = this.finished || this.#bytesAtUsage === this.#outputBytes;
    if (input + output > 0 && isCurrent) {
      const hits = more.prompt_tokens_details?.cached_tokens ?? more.prompt_cache_hit_tokens ?? more.cached_tokens;
      const yuan = yuanFor(endpoint, input, output, Math.min(hits ?? 0, input));
      return { ...names, inputTokens: input, outputTokens: output, yuan };
    }
    if (!mayBeBilled && this.#outputBytes === 0) return undefined;
    const inputTokens = input || estimatedInputTokens(this.#request, endpoint);
    const outputTokens = Math.max(output, estimatedTokens(this.#outputBytes));
    return { ...names, inputTokens, outputTokens, yuan: yuanFor(endpoint, inputTokens, outputTokens), estimated: true };
  }

  get #outputBytes(): number {
    return this.#answerBytes + this.#thinkingBytes;
  }

  /** Without a finish reason, only its own form can show that an answer is whole. */
  #looksWhole({ content, toolCalls }: AssistantMessage): boolean {
    if (toolCalls) return toolCalls.every((call) => parseJson(call.arguments).ok);
    return Boolean(this.#request.ending?.test(content) || (this.#request.json && parseJson(content).ok));
  }

  #callsAndText(): { calls: ToolCall[]; content: string } {
    const { tools = [], messages } = this.#request;
    const { answer, markup } = this.written;
    const streamed = this.#pieces.calls;
    const isBare = streamed.length === 0 && !markup && mayBeBareCall(answer);
    const calls = streamed.length > 0 ? streamed : readWrittenCalls(isBare ? answer : markup, tools);
    const taken = messages.flatMap((message) => (message.role === "tool" ? message.toolCallId : []));
    return { calls: withOwnIds(calls, taken), content: isBare && calls.length > 0 ? "" : answer };
  }

  /** Call once, when the stream is over. */
  message(): Result<AssistantMessage, ModelFailure> {
    const finish = this.#finish;
    if (finish && !GOOD_ENDING.test(finish)) {
      const kind = BAD_ENDINGS.find(([reasons]) => reasons.test(finish))?.[1] ?? "incomplete";
      return fail({ kind, detail: `finish reason ${finish.slice(0, 80)}` });
    }
    this.written.end();
    const { calls, content } = this.#callsAndText();
    const replays = this.#replayLength > 0;
    const hasOwnFields = replays || calls.some((call) => call.extra || call.functionExtra);
    const message: AssistantMessage = {
      role: "assistant",
      content,
      ...(calls.length > 0 && { toolCalls: calls }),
      ...(replays && { replay: this.#replay }),
      ...(hasOwnFields && { provider: this.#endpoint.provider.id }),
    };
    if (finish || (this.#done && this.#looksWhole(message))) return ok(message);
    return fail({ kind: "incomplete", detail: "the stream ended without a finish reason" });
  }
}
