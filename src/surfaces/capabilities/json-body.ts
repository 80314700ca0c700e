import { parseJson } from "../../support/json.ts";
import { LIMITS } from "../../support/limits.ts";
import { fail, type Result } from "../../support/result.ts";
import { markedEncoding } from "../../tools/reading/decode.ts";
import type { Problem } from "./capability.ts";

export const TOO_LARGE: Problem = {
  code: "too_large",
  message: `The input is over ${LIMITS.apiBodyBytes / 1024} KiB; shorten it, and cite long material as evidence.`,
};

/**
 * Windows PowerShell writes UTF-16 with a byte order mark. The encoding is never guessed, because a garbled record
 * could not be changed once stored.
 */
function decode(bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder(markedEncoding(bytes), { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

export function parseJsonBody(bytes: Uint8Array): Result<unknown, Problem> {
  if (bytes.length > LIMITS.apiBodyBytes) return fail(TOO_LARGE);
  const text = decode(bytes)?.trim();
  if (text === undefined) return fail({ code: "malformed", message: "The input is not UTF-8; save it as UTF-8." });
  if (!text) return fail({ code: "malformed", message: "The input is empty; give a JSON object." });
  const parsed = parseJson(text);
  return parsed.ok ? parsed : fail({ code: "malformed", message: parsed.error });
}
