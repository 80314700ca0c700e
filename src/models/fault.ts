import { type Fault, faultOfFailure } from "../vocabulary/calls.ts";
import type { ModelOutcome } from "./model.ts";

/** A reply with neither words nor a tool call is a fault too, unless `mayBeEmpty`. */
export function faultIn(outcome: ModelOutcome, mayBeEmpty = false): Fault | undefined {
  if (!outcome.ok) return faultOfFailure(outcome.error);
  const { content, toolCalls } = outcome.value.message;
  return mayBeEmpty || toolCalls?.length || /\S/.test(content) ? undefined : { kind: "empty", detail: "" };
}
