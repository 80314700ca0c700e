import type { Result } from "../support/result.ts";
import { byteLength } from "../support/text.ts";
import type { Endpoint } from "./endpoint.ts";
import type { ModelFailure, Prompt, ToolOffer } from "./model.ts";

const MILLION = 1_000_000;
/** A token for each Chinese character or three Latin ones. Tokenisers fit more into one, so estimates err high. */
const BYTES_PER_TOKEN = 3;
const PICTURE_TOKENS = 1500;
const OFFER_FRAME_BYTES = '{"name":"","description":"","parameters":},'.length;
/** A long answer with its thinking. */
const RESERVED_OUTPUT_TOKENS = 8000;

export const estimatedTokens = (bytes: number): number => Math.ceil(bytes / BYTES_PER_TOKEN);

// Every draft offers the same schemas.
const schemaBytes = new WeakMap<object, number>();

function bytesOfOffer({ name, description, parameters }: ToolOffer): number {
  const ofSchema = schemaBytes.get(parameters) ?? JSON.stringify(parameters).length;
  schemaBytes.set(parameters, ofSchema);
  return OFFER_FRAME_BYTES + name.length + description.length + ofSchema;
}

export function estimatedInputTokens({ messages, tools }: Prompt, { model }: Endpoint): number {
  let bytes = (tools ?? []).reduce((sum, tool) => sum + bytesOfOffer(tool), 0);
  let pictures = 0;
  for (const message of messages) {
    bytes += byteLength(message.content);
    if (message.role === "assistant" && message.toolCalls) bytes += byteLength(JSON.stringify(message.toolCalls));
    if (message.role === "user" && model.vision) pictures += message.pictures?.length ?? 0;
  }
  return estimatedTokens(bytes) + pictures * PICTURE_TOKENS;
}

/** Undefined for a model with no price. `cachedTokens` are among the input's. */
export function yuanFor(
  { model }: Pick<Endpoint, "model">,
  inputTokens: number,
  outputTokens: number,
  cachedTokens = 0,
): number | undefined {
  if (!model.price) return undefined;
  const { input, cached = input, output } = model.price;
  return ((inputTokens - cachedTokens) * input + cachedTokens * cached + outputTokens * output) / MILLION;
}

/** Whether a call that was sent and ended so may be on the bill. One that the vendor refused is not. */
export const mayBeBilled = (result: Result<unknown, ModelFailure>): boolean =>
  result.ok || result.error.kind === "cancelled" || result.error.kind === "incomplete";

export const quoteFor = (prompt: Prompt, endpoint: Endpoint): number =>
  yuanFor(endpoint, estimatedInputTokens(prompt, endpoint), RESERVED_OUTPUT_TOKENS) ?? 0;
