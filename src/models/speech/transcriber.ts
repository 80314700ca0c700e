import type { Phrase } from "../../support/language.ts";
import type { Result } from "../../support/result.ts";
import type { ModelFailure, Spend } from "../model.ts";

/** Ogg/Opus, as Feishu records it. */
export interface Audio {
  bytes: Uint8Array;
  /** Undefined where the platform does not say. */
  seconds?: number;
}

export interface Transcriber {
  readonly model: string;
  /** Whether the budget can count its calls. A local model costs nothing. */
  readonly isPriced: boolean;
  /** The most that it takes in one call. */
  readonly limits: { seconds: number; megabytes: number };
  /** The yuan to set aside for it. 0 if it has no price. */
  quote(audio: Audio): number;
  /** Never rejects, and has no deadline but `signal`. Silence gives an empty text. */
  transcribe(audio: Audio, onSpend: (spend: Spend) => void, signal: AbortSignal): Promise<Result<string, ModelFailure>>;
}

/** A transcriber, or the sentence that says what to add for one. */
export type Hearing = Result<Transcriber, Phrase>;
