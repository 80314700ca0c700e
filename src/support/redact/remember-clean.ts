import type { Redactor } from "./redactor.ts";

const LONGEST_TEXT = 2000;
const MOST_TEXTS = 256;

/**
 * One question, answer or reason passes the redactor several times on its way into records and cards. Only texts in
 * which nothing was found are remembered, so no secret stays in memory.
 */
export function rememberingClean(redact: Redactor): Redactor {
  const cleanByRemoval = new Map<unknown, Set<string>>();
  const remembering: Redactor = (text, removal) => {
    if (text.length > LONGEST_TEXT) return redact(text, removal);
    const clean = cleanByRemoval.get(removal) ?? new Set();
    if (clean.has(text)) return { text, shapes: [] };
    const redaction = redact(text, removal);
    if (redaction.text !== text || redaction.shapes.length > 0) return redaction;
    if (clean.size >= MOST_TEXTS) clean.clear();
    cleanByRemoval.set(removal, clean.add(text));
    return redaction;
  };
  remembering.holdsKnownSecret = redact.holdsKnownSecret;
  return remembering;
}
