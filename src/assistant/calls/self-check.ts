import { jsonrepair } from "jsonrepair";
import { z } from "zod";
import { parseJson } from "../../support/json.ts";
import { excerpt } from "../../support/text.ts";
import { MATERIALITIES, type Materiality } from "../../vocabulary/reasoning.ts";

/** The assistant's judgement of its own draft. */
export interface SelfCheck {
  /** From 0 to 1. */
  confidence?: number;
  subject?: string;
  materiality?: Materiality;
  /** The answer's checkable core. Absent for small talk, writing, and what a tool run showed. */
  claim?: string;
  /** The ability that the request needs and the bot does not have. */
  lacks?: string;
  /** The user wants to know something, as opposed to having a problem solved. */
  asksFact?: boolean;
  /** Only the team can know the answer. Asked only in a chat that has a wiki. */
  teamOnly?: boolean;
  flags: {
    needs_input: boolean;
    fix_failed: boolean;
    explicit_request: boolean;
    user_challenge: boolean;
    manual_step: boolean;
    cannot_solve: boolean;
    alternative_offered: boolean;
  };
}

const LONGEST_TRAILER = 4000;
const LONGEST_LINE = 200;

/** Reads `0.35`, `35`, `"0.35"` and `"35%"` alike. */
function toScore(value: number | string): number {
  const written = String(value).normalize("NFKC");
  const score = Number.parseFloat(written);
  const scale = Number(/\/ ?(10|100)$/.exec(written)?.[1] ?? (written.includes("%") || score > 1 ? 100 : 1));
  return score / scale;
}

const word = z.coerce.string().trim().toLowerCase();
const flag = word
  .transform((value) => ["true", "yes", "1", "是"].includes(value))
  .default(false)
  .catch(false);
/** Models fill a field that they mean to leave empty with the prompt's dots, or with a word for nothing. */
const NOTHING = /^(?:[….\s-]*|无|沒有|没有|none|null|n\/a|false)$/i;
const line = z
  .string()
  .trim()
  .refine((text) => !NOTHING.test(text))
  .transform((text) => excerpt(text, LONGEST_LINE))
  .optional()
  .catch(undefined);
const statedFlag = z.union([z.boolean(), z.stringbool()]).optional().catch(undefined);
const fieldsSchema = z.object({
  confidence: z
    .union([z.number(), z.string()])
    .transform(toScore)
    .pipe(z.number().min(0).max(1))
    .optional()
    .catch(undefined),
  subject: line,
  materiality: word.pipe(z.enum(MATERIALITIES)).optional().catch(undefined),
  claim: line,
  lacks: line,
  asks_fact: statedFlag,
  team_only: statedFlag,
  needs_input: flag,
  fix_failed: flag,
  explicit_request: flag,
  user_challenge: flag,
  manual_step: flag,
  cannot_solve: flag,
  alternative_offered: flag,
});

function parseLoosely(json: string): unknown {
  const asWritten = parseJson(json);
  if (asWritten.ok) return asWritten.value;
  try {
    const parsed = parseJson(jsonrepair(json));
    return parsed.ok ? parsed.value : undefined;
  } catch {
    return undefined;
  }
}

function readTrailer(body: string): SelfCheck | undefined {
  const bare = body
    .slice(0, LONGEST_TRAILER)
    .replace(/```\w*/g, "")
    .trim();
  const object = /\{.*\}|\{.*/s.exec(bare)?.[0] ?? `{${bare}}`;
  // A number cut short would be read as another number: `0.` of `0.9`.
  const whole = object.replace(/[:：]\s*0\.?$/, ":null");
  const value = parseLoosely(
    whole
      .replace(/(?<=["”])：/g, ":")
      .replace(/，(?=\s*["“])/g, ",")
      .replace(/: ?([\d.]{1,8}%)/g, ':"$1"'),
  );
  if (typeof value !== "object" || value === null) return undefined;
  const entries = Object.entries(value).map(([key, field]) => [
    key.replace(/([a-z])[ -]?([A-Z])|-/g, "$1_$2").toLowerCase(),
    field,
  ]);
  if (!entries.some(([key]) => Object.hasOwn(fieldsSchema.shape, key))) return undefined;
  const {
    confidence,
    subject,
    materiality,
    claim,
    lacks,
    asks_fact: asksFact,
    team_only: teamOnly,
    ...flags
  } = fieldsSchema.parse(Object.fromEntries(entries));
  return { confidence, subject, materiality, claim, lacks, asksFact, teamOnly, flags };
}

const TAG = /<(\/?) ?self[-_ ]?check ?>/gi;
const UNFINISHED_TAG = /<\/? ?(?:s(?:e(?:l(?:f[-_ ]?(?:c(?:h(?:e(?:c(?:k ?)?)?)?)?)?)?)?)?)?$/i;
export const TRAILER_END = /<\/ ?self[-_ ]?check ?>[\s`]{0,20}$/i;
const FENCE = /^[ \t]*```/gm;

/** Where the object that opens `text` ends, or the end of `text` if it never does. */
function endOfObject(text: string): number {
  if (!text.includes("}")) return text.length;
  let depth = 0;
  for (const token of text.matchAll(/"(?:[^"\\\n]|\\.){0,400}"|[{}]/g)) {
    if (token[0] === "{") depth++;
    else if (token[0] === "}" && --depth <= 0) return token.index + 1;
  }
  return text.length;
}

/** Drops a code fence that the text has only just opened, or the backticks of an inline span. */
function withoutOpening(text: string): string {
  if (!text.includes("`")) return text;
  const trimmed = text.trimEnd();
  const line = trimmed.slice(trimmed.lastIndexOf("\n") + 1);
  const opensBlock = /^\s*```[\w-]*$/.test(line) && (trimmed.match(FENCE)?.length ?? 0) % 2 === 1;
  if (opensBlock) return trimmed.slice(0, -line.length);
  return /^\s*```/.test(line) ? text : text.replace(/(?<=^|[^`\w])`{1,3}(?:json|xml)?$/, "");
}

/** Each tag with the one after it. Holding all of a hostile text's at once would cost more than reading them. */
function* tagsIn(output: string): Generator<[RegExpExecArray, RegExpExecArray | undefined]> {
  let last: RegExpExecArray | undefined;
  for (const tag of output.matchAll(TAG)) {
    if (last) yield [last, tag];
    last = tag;
  }
  if (last) yield [last, undefined];
}

/** Separates every trailer from the answer around it. A tag with no data after it is the answer talking about tags. */
function separate(output: string): { text: string; trailers: string[] } {
  const pieces: string[] = [];
  const trailers: string[] = [];
  let position = 0;
  for (const [tag, next] of tagsIn(output)) {
    if (tag.index < position) continue;
    const start = tag.index + tag[0].length;
    const body = tag[1] ? "" : output.slice(start, next?.index);
    const before = output.slice(position, tag.index);
    const isClosed = !tag[1] && next?.[1] === "/";
    const startsLine = /(?:^|\n)[ \t]*$/.test(before.slice(-20));
    const isMention =
      !startsLine && /^\s*(?:[^\s{`"'a-z]|`[^`]|[a-z]+ [a-z])/i.test(body) && (!isClosed || body.startsWith("`"));
    if (isMention || (tag[1] && before.endsWith("`"))) continue;
    const end = isClosed ? next.index + next[0].length : start + endOfObject(body);
    const kept = withoutOpening(before);
    pieces.push(kept);
    if (!tag[1]) trailers.push(output.slice(start, isClosed ? next.index : end));
    const isFenced = kept !== before || (!isClosed && /^\s*```/.test(body));
    position = end + (isFenced ? (/^\s*`{1,3}/.exec(output.slice(end, end + 20))?.[0].length ?? 0) : 0);
  }
  return { text: pieces.join("") + output.slice(position), trailers };
}

const tidy = (text: string): string => text.replace(/^\s*\n|^ (?! )/, "").trimEnd();

/** The answer, and the judgement in the last trailer: an earlier one is the model repeating somebody else's text. */
export function splitDraft(output: string): { text: string; selfCheck?: SelfCheck } {
  const { text, trailers } = separate(output);
  const cut = UNFINISHED_TAG.exec(text);
  const wasCutInTag = cut !== null && (/self/i.test(cut[0]) || (trailers.length > 0 && cut[0].startsWith("</")));
  const answer = tidy(wasCutInTag ? withoutOpening(text.slice(0, cut.index)) : text);
  const last = trailers.at(-1);
  const selfCheck = last === undefined ? undefined : readTrailer(last);
  return selfCheck ? { text: answer, selfCheck } : { text: answer };
}

/** What may be shown of an output that is still arriving: anything that could turn into a trailer is held back. */
export function visibleDraft(partialOutput: string): string {
  const { text } = separate(partialOutput.replace(UNFINISHED_TAG, ""));
  return tidy(withoutOpening(text));
}
