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
}

export interface AssistantMessage {
  role: "assistant";
  content: string;
  toolCalls?: ToolCall[];
  /** Reasoning fields that the vendor wants back, untouched, later in a tool loop. */
  replay?: Record<string, string>;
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

/** Tokens as the vendor reported them, never estimates, priced from the catalogue. */
export interface Spend {
  provider: string;
  model: string;
  inputTokens: number;
  outputTokens: number;
  /** Undefined when the catalogue has no price for the model. */
  yuan?: number;
}

export type ModelFailure = Failure<ModelFailureKind>;

export interface ModelRequest {
  /** Pictures are left out for a model that cannot see. */
  messages: ModelMessage[];
  tools?: ToolOffer[];
  thinking: "off" | "brief" | "full";
  /** Asks for a JSON object where the vendor supports it. The messages must hold the word "JSON". */
  json?: boolean;
  /** The vendor answered 2xx. */
  onAccepted?(): void;
  /** The whole answer so far, and the length of the thinking. Starts over if another model takes the request. */
  onProgress?(text: string, thinkingCharacters: number): void;
  /** Called for every paid call, also for one that then failed. */
  onSpend(spend: Spend): void;
}

export interface Completion {
  message: AssistantMessage;
  provider: string;
}

export interface Model {
  readonly sees: boolean;
  /** Never rejects, and has no deadline but `signal`. */
  complete(request: ModelRequest, signal: AbortSignal): Promise<Result<Completion, ModelFailure>>;
}
