type Fields = Record<string, unknown>;

export interface ErrorWords {
  code: string;
  type: string;
  message: string;
}

/** Where vendors, gateways and web frameworks put the error, or its words. */
const NESTED = ["error", "errors", "base_resp", "detail", "message", "msg", "status_msg", "error_msg", "errmsg"];
const CODES = ["code", "status_code", "error_code", "errcode"];
const DEEPEST = 5;
const MOST_ITEMS = 5;

const wordOf = (value: unknown): string => (typeof value === "string" || typeof value === "number" ? `${value}` : "");

function wordsOf(value: unknown, depth: number): ErrorWords {
  if (typeof value !== "object" || value === null || depth > DEEPEST) {
    return { code: "", type: "", message: wordOf(value) };
  }
  const fields = value as Fields;
  // A router passes on the words of the vendor behind it as `metadata.raw`.
  const children = Array.isArray(value)
    ? value.slice(0, MOST_ITEMS)
    : [...NESTED.map((key) => fields[key]), fields.error_message, Object(fields.metadata).raw];
  const inner = children.map((child) => wordsOf(child, depth + 1));
  const first = (words: string[]): string => words.find(Boolean) ?? "";
  const message = [...new Set(inner.map((words) => words.message).filter(Boolean))].join("; ");
  return {
    code: first([...inner.map(({ code }) => code), ...CODES.map((key) => wordOf(fields[key]))]),
    type: first([...inner.map(({ type }) => type), wordOf(fields.type), wordOf(fields.status)]),
    // A validator says where the fault is apart from what it is.
    message: Array.isArray(fields.loc) ? `${fields.loc.map(wordOf).join(".")}: ${message}` : message,
  };
}

/** The words of an error in any shape. One of an unknown shape is quoted whole. */
export function readError(body: unknown): ErrorWords {
  const words = wordsOf(body, 0);
  if (words.message || words.code || words.type) return words;
  const json = JSON.stringify(body) ?? "";
  const holdsText = /[:[,]"[^"]/.test(json);
  return holdsText ? { ...words, message: json } : words;
}

/** Whether a body or an event that came with HTTP 2xx is an error all the same. */
export function isError(body: unknown): boolean {
  const fields: Fields = Object(Array.isArray(body) ? body[0] : body);
  const { code, type, message } = wordsOf(fields.error || undefined, 0);
  if (code || type || message || Object(fields.base_resp).status_code) return true;
  if (fields.choices || fields.data || fields.usage) return false;
  if (fields.object === "error" || fields.type === "error" || fields.detail) return true;
  return CODES.some((key) => !["", "0", "200"].includes(wordOf(fields[key])));
}
