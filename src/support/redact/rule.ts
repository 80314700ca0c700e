export const MARK = "[REDACTED]";

/** Something that stands where a secret might. */
export interface Candidate {
  value: string;
  /** The pattern's named groups. */
  parts: Record<string, string | undefined>;
  /** The end of what precedes the match on its line. */
  before: string;
  /** The start of what follows the value. */
  after: string;
}

export interface Rule {
  /** The name under which a removal is reported. */
  shape: string;
  /** Global. Its group `value` ends the match and is what goes; without that group the whole match goes. */
  pattern: RegExp;
  isSecret?: (candidate: Candidate) => boolean;
}

export interface Span {
  shape: string;
  start: number;
  end: number;
}

const BEFORE_CHARACTERS = 160;
const AFTER_CHARACTERS = 24;

// The patterns are linear, but judging a candidate costs far more than matching it, so a rule's work on one text is
// capped. A candidate costs a fixed amount, and its length too if it stays, because it is then searched again.
const MOST_WORK = 160_000;
const WORK_PER_CANDIDATE = 40;

/** Where a rule finds secrets. Past some thousands of candidates, the remaining text is one `unexamined` span. */
export function spansOf(text: string, { shape, pattern, isSecret }: Rule): Span[] {
  const spans: Span[] = [];
  let work = 0;
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const parts = match.groups ?? {};
    const value = parts.value ?? match[0];
    const end = pattern.lastIndex;
    const start = end - value.length;
    if (work > MOST_WORK) return [...spans, { shape: "unexamined", start, end: text.length }];
    work += WORK_PER_CANDIDATE;
    const near = text.slice(Math.max(0, match.index - BEFORE_CHARACTERS), match.index);
    const before = near.slice(near.lastIndexOf("\n") + 1);
    if (isSecret?.({ value, parts, before, after: text.slice(end, end + AFTER_CHARACTERS) }) ?? true) {
      spans.push({ shape, start, end });
    } else if (start > match.index) {
      // A harmless value may hold the next label, as in `auth=login(password="…")`.
      pattern.lastIndex = start;
      work += value.length;
    }
  }
  return spans;
}
