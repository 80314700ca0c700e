import type { ErrorRule } from "../catalogue/schema.ts";
import { SECOND } from "../support/clock.ts";
import { redact } from "../support/redact/redactor.ts";
import { excerpt } from "../support/text.ts";
import type { ModelFailureKind } from "../vocabulary/exchanges.ts";
import type { Endpoint } from "./endpoint.ts";
import { readError } from "./error-body.ts";
import type { ModelFailure } from "./model.ts";

const DETAIL_LENGTH = 240;
const KEY_FRAGMENT_LENGTH = 8;
const LONGEST_WAIT_SECONDS = 3600;

interface Refusal {
  /** Undefined for an error that came inside a 2xx response. */
  status?: number;
  /** The body, in whatever shape. */
  error: unknown;
  retryAfter?: string | null;
}

const BY_STATUS: Record<number, ModelFailureKind> = {
  401: "bad_key",
  402: "arrears",
  403: "bad_key",
  404: "unknown_model",
  408: "overloaded",
  413: "too_large",
  429: "rate_limited",
};

/** Some servers say with a 404 or a 500 that they take no tools, which is no fault of the model id or of their load. */
const TAKES_NO_TOOLS =
  /support\w* (?:tool|function)|(?:tool|function)[\w ]{0,20} (?:requires|not supported|unsupported)/i;

/** Codes come both in CamelCase and in snake_case. */
const squash = (code: string): string => code.toLowerCase().replace(/[._-]/g, "");

/** The kind of the first rule in a provider's error table that holds. */
export function kindByRules(
  rules: ErrorRule[],
  error: { status?: number; codes: string; message: string },
): ModelFailureKind | undefined {
  const codes = squash(error.codes);
  const message = error.message.toLowerCase();
  const holds = (rule: ErrorRule): boolean =>
    (rule.status === undefined || rule.status === error.status) &&
    (rule.codes?.some((code) => codes.includes(squash(code))) ?? true) &&
    (rule.words?.some((words) => message.includes(words.toLowerCase())) ?? true);
  return rules.find(holds)?.kind;
}

function showsKey(token: string, key: string): boolean {
  if (token.includes("**") || /^[as]k-/.test(token)) return true;
  if (key && token.endsWith(key.slice(-4))) return true;
  for (let start = 0; start + KEY_FRAGMENT_LENGTH <= token.length; start++) {
    if (key.includes(token.slice(start, start + KEY_FRAGMENT_LENGTH))) return true;
  }
  return false;
}

/** Also removes partial and masked keys, which vendors quote in their errors and `redact` does not recognise. */
export function safeDetail(text: string, key = ""): string {
  const plain = excerpt(redact(excerpt(text, 4 * DETAIL_LENGTH)).text, DETAIL_LENGTH);
  return plain.replace(/[\w*-]+/g, (token) => (showsKey(token, key) ? "[REDACTED]" : token));
}

function waitSeconds(header: string | null | undefined, message: string, now: number): number | undefined {
  const told = header || /(?:after|in) (\d{1,5}(?:\.\d{1,3})?) ?s/i.exec(message)?.[1] || "";
  const seconds = Number.isNaN(Number(told)) ? (Date.parse(told) - now) / SECOND : Number(told);
  return seconds > 0 ? Math.min(Math.ceil(seconds), LONGEST_WAIT_SECONDS) : undefined;
}

export function classify(refusal: Refusal, { provider, apiKey }: Endpoint, now: number): ModelFailure {
  const error = readError(refusal.error);
  // Once a stream has begun, a gateway can no longer set the HTTP status, so it puts it in the error code.
  const status = refusal.status ?? (/^[45]\d\d$/.test(error.code) ? Number(error.code) : undefined);
  const kind =
    (TAKES_NO_TOOLS.test(error.message) ? "bad_request" : undefined) ??
    kindByRules(provider.errors, { status, codes: `${error.code} ${error.type}`, message: error.message }) ??
    (status === undefined || status >= 500 ? "overloaded" : (BY_STATUS[status] ?? "bad_request"));
  const label = [`HTTP ${refusal.status ?? 200}`, error.code || error.type].filter(Boolean).join(" ");
  // A 401's message adds nothing and often quotes the key, so it is left out.
  const detail = safeDetail(error.message && status !== 401 ? `${label}: ${error.message}` : label, apiKey);
  const waits = kind === "rate_limited" || kind === "overloaded";
  const retryAfterSeconds = waits ? waitSeconds(refusal.retryAfter, error.message, now) : undefined;
  return retryAfterSeconds ? { kind, detail, retryAfterSeconds } : { kind, detail };
}
