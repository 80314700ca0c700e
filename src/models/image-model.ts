import type { Result } from "../support/result.ts";
import type { ModelFailure, Spend } from "./model.ts";

export interface ImageModel {
  /** What a picture costs, going by the catalogue alone. */
  readonly estimate: Spend;
  /** Never rejects, and has no deadline but `signal`. The bytes are a JPEG or a PNG. */
  generate(prompt: string, signal: AbortSignal): Promise<Result<{ bytes: Uint8Array; spend: Spend }, ModelFailure>>;
}
