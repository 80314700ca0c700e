import type { Result } from "../support/result.ts";
import type { Failure, ModelFailureKind } from "../vocabulary/exchanges.ts";

export interface Picture {
  mediaType: string;
  base64: string;
}

export interface ToolCall {
  id: string;
  name: string;
  /** JSON as the model wrote it. */
  arguments: string;
  /** Fields that are unknown here, such as a signature, beside and inside `function`. They go back untouched. */
  extra?: Record<string, unknown>;
  functionExtra?: Record<string, unknown>;
}

export interface AssistantMessage {
  role: "assistant";
  content: string;
  toolCalls?: ToolCall[];
  /** Reasoning fields that the vendor wants back, untouched, later in the conversation. */
  replay?: Record<string, unknown>;
  /** Who wrote it, where it holds fields that no other provider may be sent. */
  provider?: string;
}

export type ModelMessage =
  | { role: "system"; content: string }
  | { role: "user"; content: string; pictures?: Picture[] }
  | AssistantMessage
  | { role: "tool"; toolCallId: string; content: string };

export interface ToolOffer {
  name: string;
  description: string;
  /** JSON Schema. */
  parameters: Record<string, unknown>;
}

/** What one call cost, priced from the catalogue. */
export interface Spend {
  provider: string;
  model: string;
  inputTokens: number;
  outputTokens: number;
  /** Undefined when the catalogue has no price for the model. */
  yuan?: number;
  /** The vendor reported no figures, as when a stream is stopped. These count in the budget, and never in a record. */
  estimated?: boolean;
}

/** Makes a paid call with `yuan` of the day's budget set aside for it. The failure tells the asker why it was not made. */
export type WithinBudget = <Value>(yuan: number, call: () => Promise<Value>) => Promise<Result<Value, string>>;

export type ModelFailure = Failure<ModelFailureKind>;

export interface ModelRequest {
  /** Pictures are left out for a model that cannot see. */
  messages: ModelMessage[];
  tools?: ToolOffer[];
  thinking: "off" | "brief" | "full";
  /** Asks for a JSON object where the vendor supports it. The messages must hold the word "JSON". */
  json?: boolean;
  /** How a whole answer ends. One that does is accepted from a server that names no finish reason. */
  ending?: RegExp;
  /** The request waits for one of the vendor's slots until `admission` resolves. That time should not count. */
  onQueued?(admission: Promise<unknown>): void;
  /** The vendor answered 2xx. */
  onAccepted?(): void;
  /** The whole answer so far, and the length of the thinking. Starts over if another model takes the request. */
  onProgress?(text: string, thinkingCharacters: number): void;
  /** Called for each model that was tried, by its `provider/model`, also when another then answers. */
  onTried?(name: string, outcome: ModelOutcome): void;
  /** Called for every paid call, also for one that then failed. */
  onSpend(spend: Spend): void;
}

export type Prompt = Pick<ModelRequest, "messages" | "tools">;

export interface Completion {
  message: AssistantMessage;
  model: string;
  provider: string;
  /** The tools that were left out, because the vendor refuses them. */
  refusedTools?: string[];
}

export type ModelOutcome = Result<Completion, ModelFailure>;

export interface Model {
  readonly sees: boolean;
  /** How long it may take to load, before it sends even its headers. */
  readonly loadingMs?: number;
  /** The yuan to set aside for a request: what it costs with a long answer. 0 if it has no price. */
  quote(prompt: Prompt): number;
  /** Whether a request would have to wait for a slot. */
  isBusy?(): boolean;
  /** Never rejects, and has no deadline but `signal`. */
  complete(request: ModelRequest, signal: AbortSignal): Promise<ModelOutcome>;
}
