import { CERTAIN_RULES } from "./certain.ts";
import { LABELLED_RULES } from "./labelled.ts";
import { PLACED_RULES } from "./placed.ts";
import { MARK, type Rule, type Span, spansOf } from "./rule.ts";
import { spansInTables } from "./tables.ts";

export interface Redaction {
  text: string;
  /** The kinds of thing that were removed, each once. */
  shapes: string[];
}

/**
 * `likely` is for text from outside: what people send, files, tools' results. `certain` is for what a model wrote. A
 * model saw only redacted text, so a password in its answer is an example, and a guess could only damage it.
 */
export type Removal = "likely" | "certain";

/** Replaces secrets with `[REDACTED]`, and drops control characters. Removes the `likely` ones unless told otherwise. */
export interface Redactor {
  (text: string, removal?: Removal): Redaction;
  /** A far quicker search, for the configured secrets alone. Without it, callers redact in full. */
  holdsKnownSecret?(text: string): boolean;
}

const CONTROL_CHARACTERS = "control_characters";

export const removedSecret = ({ shapes }: Redaction): boolean => shapes.some((shape) => shape !== CONTROL_CHARACTERS);

const CONTROLS =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: these are what is being removed
  /\x1b\[[\d;?]{0,32}[A-Za-z]|[\x00-\x08\x0b-\x1f\x7f-\x9f\u00ad\u200b\u202a-\u202e\u2060-\u2069\ufeff]/g;
/** Joiners and variation selectors belong in emoji and in some scripts; after ASCII or Han they can only hide something. */
const STRAY_INVISIBLES = /(?<=[ -~\t\n\p{Script=Han}：＝])(?!\ufe0f\u20e3)\p{Default_Ignorable_Code_Point}+/gu;

const LIKELY_RULES = [...PLACED_RULES, ...LABELLED_RULES];

function spansIn(text: string, certain: Rule[], removal: Removal): Span[] {
  const spans = certain.flatMap((rule) => spansOf(text, rule));
  if (removal === "certain") return spans;
  return [...spans, ...LIKELY_RULES.flatMap((rule) => spansOf(text, rule)), ...spansInTables(text)];
}

/** Spans that overlap become one mark. Of those that start together, the earlier rule's names the shape. */
function marked(text: string, spans: Span[], found: Set<string>): string {
  let kept = "";
  let done = 0;
  for (const { shape, start, end } of spans.sort((a, b) => a.start - b.start)) {
    if (start >= done) kept += text.slice(done, start) + MARK;
    if (start >= done || shape === "unexamined") found.add(shape);
    done = Math.max(done, end);
  }
  return kept + text.slice(done);
}

// A mark can create a word boundary that exposes another secret, so passes repeat until one finds nothing. A very long
// text gets fewer, to bound the time for which it holds the thread.
const MOST_PASSES = 6;
const MOST_REREAD_CHARACTERS = 300_000;

function redactWith(certain: Rule[], original: string, removal: Removal = "likely"): Redaction {
  const found = new Set<string>();
  const lines = original.includes("\r") ? original.split("\r\n").join("\n").split("\r").join("\n") : original;
  let text = lines.replace(CONTROLS, "").replace(STRAY_INVISIBLES, "");
  if (text !== lines) found.add(CONTROL_CHARACTERS);
  for (let pass = 0; pass < MOST_PASSES && pass * original.length <= MOST_REREAD_CHARACTERS; pass++) {
    const spans = spansIn(text, certain, removal);
    if (spans.length === 0) break;
    text = marked(text, spans, found);
  }
  return { text, shapes: [...found] };
}

export const redact: Redactor = (text, removal) => redactWith(CERTAIN_RULES, text, removal);

/** A shorter value is a placeholder such as `none`, and removing it would damage ordinary words. */
const SHORTEST_KNOWN_SECRET = 8;

/** Like `redact`, and also removes the given secrets whatever their shape, as written or as escaped in a URL or JSON. */
export function createRedactor(knownSecrets: string[]): Redactor {
  const literals = knownSecrets
    .map((secret) => secret.trim())
    .filter((secret) => secret.length >= SHORTEST_KNOWN_SECRET && !MARK.includes(secret))
    .flatMap((secret) => [secret, JSON.stringify(secret).slice(1, -1), secret.replace(/[ -~]+/g, encodeURIComponent)])
    .sort((a, b) => b.length - a.length)
    .map((secret) => secret.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  if (literals.length === 0) return redact;
  const known = new RegExp(literals.join("|"));
  const certain = [{ shape: "configured_secret", pattern: new RegExp(known, "g") }, ...CERTAIN_RULES];
  const redactor: Redactor = (text, removal) => redactWith(certain, text, removal);
  redactor.holdsKnownSecret = (text) => known.test(text);
  return redactor;
}
