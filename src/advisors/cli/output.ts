import type { CommandEntry } from "../../catalogue/schema.ts";
import { parseJson } from "../../support/json.ts";

interface Report {
  /** The answer, or what went wrong. */
  text: string;
  failed: boolean;
  tokens?: { inputTokens: number; outputTokens: number };
}

const valueAt = (data: unknown, path: string | undefined): unknown =>
  path?.split(".").reduce<unknown>((value, key) => Object(value)[key], data);

const isCount = (value: unknown): value is number => Number.isSafeInteger(value) && Number(value) >= 0;

/** Reads one JSON value; of a list, its last item. Undefined unless it holds an answer or says that it failed. */
export function readReport(json: string, paths: NonNullable<CommandEntry["output"]>): Report | undefined {
  const parsed = /[\]}]/.test(json.trimEnd().slice(-1)) ? parseJson(json) : undefined;
  if (!parsed?.ok) return undefined;
  const data: unknown = Array.isArray(parsed.value) ? parsed.value.at(-1) : parsed.value;
  const answer = valueAt(data, paths.answer);
  const failed = Boolean(valueAt(data, paths.failed));
  if (typeof answer !== "string" && !failed) return undefined;
  const [inputTokens, outputTokens] = [valueAt(data, paths.input_tokens), valueAt(data, paths.output_tokens)];
  return {
    text: typeof answer === "string" ? answer : JSON.stringify(valueAt(data, "error") ?? data),
    failed,
    tokens: isCount(inputTokens) && isCount(outputTokens) ? { inputTokens, outputTokens } : undefined,
  };
}
