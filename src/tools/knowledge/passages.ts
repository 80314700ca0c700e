// Turns the Markdown that Feishu exports into redacted passages.
import type { Passage } from "../../store/schema/knowledge.ts";
import type { Gradual } from "../../support/gradual.ts";
import { LIMITS } from "../../support/limits.ts";
import type { Redactor } from "../../support/redact/redactor.ts";
import { SOURCE_CHARACTERS } from "../../support/source.ts";
import { clip, excerpt } from "../../support/text.ts";

const HEADING_CHARACTERS = 80;
const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', "#34": '"', "#39": "'", nbsp: " " };

function decodedAddress(encoded: string): string {
  try {
    return decodeURIComponent(encoded);
  } catch {
    return encoded;
  }
}

/** A table comes as HTML, with Markdown in its cells. */
function rowOf(html: string): string {
  const cells = html.split(/<t[dh]\b[^<>]{0,200}>/).slice(1);
  return `| ${cells
    .map((cell) =>
      cell
        .replace(/<\/t[dh]>/, "")
        .replace(/\s+/g, " ")
        .trim(),
    )
    .join(" | ")} |\n`;
}

/** A fenced block, which the export leaves as it was written. A span of code it sometimes escapes like any text. */
const CODE = /^[ \t>]{0,40}```[^`\n]*\n[\s\S]*?^[ \t>]{0,40}```/.source;

/** Applies `change` to each match of `pattern` that does not begin in code. */
const outsideCode = (text: string, pattern: RegExp, change: (group: string) => string): string =>
  text.replace(
    new RegExp(`(${CODE})|${pattern.source}`, "gmi"),
    (_, code?: string, group = "") => code ?? change(group),
  );

const UNDONE: [RegExp, (group: string) => string][] = [
  [/<tr>((?:[^<]|<(?!\/?tr>))*)<\/tr>\s*/, rowOf],
  [/<\/?(table|thead|tbody)\b[^<>]{0,200}>/, () => "\n"],
  // A picture's address is long, and may let anyone download it.
  [/!\[([^[\]\n]{0,1000})\]\([^\s()]{0,2000}\)/, (name) => `(picture${name && `: ${name}`})`],
  [/\]\((https?%3A[^\s()]{1,2000})\)/, (address) => `](${decodedAddress(address)})`],
  [/(?<!\\)(?:(`[^`\n]+`)|\*\*)/, (span) => span],
  // A sign that begins a line stays escaped, or it would read as a heading or a fence.
  [/(?<!^)\\([!-/:-@[-`{-~])/, (sign) => sign],
];

/** The export escapes punctuation and encodes addresses, which would hide a secret from the redactor. */
const plain = (markdown: string): string =>
  UNDONE.reduce((text, [pattern, change]) => outsideCode(text, pattern, change), markdown).replace(
    /&(amp|lt|gt|quot|#34|#39|nbsp);/g,
    (whole, name: string) => ENTITIES[name] ?? whole,
  );

interface Section {
  heading: string;
  lines: string[];
}

function sectionsOf(text: string, title: string): Section[] {
  const sections: Section[] = [{ heading: "", lines: [] }];
  let above: { level: number; words: string }[] = [];
  let fence: string | undefined;
  for (const line of text.split("\n")) {
    const mark = /^\s*(```|~~~)/.exec(line)?.[1];
    if (mark && (!fence || fence === mark)) fence = fence ? undefined : mark;
    const [, signs, words = ""] = (fence ? null : /^(#{1,9}) +(\S.*)/.exec(line)) ?? [];
    if (!signs) {
      if (line.trim()) sections.at(-1)?.lines.push(line.trimEnd());
      continue;
    }
    const last = sections.at(-1);
    const innermost = above.at(-1);
    // Some pages say things in headings alone.
    if (innermost && innermost.level >= signs.length && last?.lines.length === 0) last.lines.push(innermost.words);
    above = above.filter(({ level }) => level < signs.length);
    if (words.trim() !== title) above.push({ level: signs.length, words });
    const heading = above.slice(-3).map((one) => excerpt(one.words, HEADING_CHARACTERS));
    sections.push({ heading: heading.join(" › "), lines: words.length > HEADING_CHARACTERS ? [words] : [] });
  }
  const [last, innermost] = [sections.at(-1), above.at(-1)];
  if (innermost && last?.lines.length === 0) last.lines.push(innermost.words);
  return sections;
}

const SIZE = SOURCE_CHARACTERS.text;
/** Up to a passage's size, ending after a sentence or else a word if there is one in its second half. */
const PIECE = new RegExp(
  `.{1,${SIZE}}$|.{${SIZE / 2},${SIZE}}(?:[。！？；]|[.!?] )|.{${SIZE / 2},${SIZE}} |.{1,${SIZE}}`,
  "gsu",
);

function passagesIn({ heading, lines }: Section): Passage[] {
  const texts: string[] = [];
  let tableHead: string | undefined;
  for (const line of lines.flatMap((whole) => (whole.length > SIZE ? (whole.match(PIECE) ?? []) : whole))) {
    // Rows mean little without the names of their columns.
    const repeated = line.startsWith("|") && tableHead ? `${clip(tableHead, SIZE / 4)}\n` : "";
    tableHead = line.startsWith("|") ? (tableHead ?? line) : undefined;
    const last = texts.at(-1);
    if (last !== undefined && last.length + line.length < SIZE) texts[texts.length - 1] = `${last}\n${line}`;
    else texts.push(repeated + line);
  }
  return texts.map((text) => ({ heading, text }));
}

/** The page is redacted whole, since a secret and its label may lie in different passages. */
export function* passagesOf(
  markdown: string,
  title: string,
  redact: Redactor,
): Gradual<{ passages: Passage[]; isCut: boolean }> {
  const isCut = markdown.length > LIMITS.knowledgePageCharacters;
  const opening = markdown.slice(0, LIMITS.knowledgePageCharacters);
  // The start of a secret would not be recognised as one, so a cut takes the word that it falls in.
  const text = plain(
    isCut ? opening.slice(0, -200) + opening.slice(-200).replace(/[!-~\ud800-\udbff]*$/, "") : opening,
  );
  yield;
  const safe = redact(text).text;
  yield;
  return { passages: sectionsOf(safe, title).flatMap(passagesIn), isCut };
}
