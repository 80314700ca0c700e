import { entities, escapeLine, sanitiseLine } from "./escape.ts";
import { fenceFor, sectionsOf } from "./fences.ts";
import { withFormulasAsCode } from "./formulas.ts";

/** A piece of safe card Markdown. If it is split between pages, each part is wrapped in `open` and `close`. */
export interface Segment {
  open: string;
  lines: string[];
  close: string;
  /** The same table as a code block, for a card that has reached its limit of tables. */
  asCode?: () => Segment;
}

const LONGEST_FENCE = 16;
const LONGEST_TABLE_ROW = 1000;

const prose = (lines: string[]): Segment => ({ open: "", lines, close: "" });

/** Two spaces end each line, since Feishu may ignore a bare newline. */
export function plainSegment(text: string, wrap = (line: string): string => line): Segment {
  const lines = text.split(/\r\n?|\n/).map(escapeLine);
  return prose(lines.map((line, at) => line && wrap(line) + (lines[at + 1] ? "  " : "")));
}

function codeSegment(language: string, lines: string[]): Segment {
  const code = lines.join("\n");
  const fence = fenceFor(code);
  if (fence.length > LONGEST_FENCE) return plainSegment(code);
  return { open: `${fence}${language}\n`, lines: lines.length > 0 ? lines : [""], close: `\n${fence}` };
}

const isDelimiterRow = (line: string): boolean => /^[\s>|:-]+$/.test(line) && line.includes("-") && /[|:]/.test(line);

/** A stray row of dashes is escaped, since it could start a table that is not counted against the card's limit. */
const bodyLine = (line: string, inTable: boolean): string =>
  isDelimiterRow(line) ? line.replace(inTable ? /-/g : /[|:]/g, entities) : sanitiseLine(line, inTable);

function tableSegment(source: string[]): Segment {
  const asCode = (): Segment => codeSegment("", source);
  if (source.some((row) => row.length > LONGEST_TABLE_ROW)) return asCode();
  const [header = "", delimiter = "", ...rows] = source.map((row) => row.replace(/^[\s>]+/, ""));
  const head = `\n${bodyLine(header, true)}\n${delimiter}`;
  if (rows.length === 0) return { ...prose([head]), close: "\n", asCode };
  return { open: `${head}\n`, lines: rows.map((row) => bodyLine(row, true)), close: "\n", asCode };
}

function proseSegments(lines: string[]): Segment[] {
  const segments: Segment[] = [];
  let paragraphs: string[] = [];
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? "";
    if (!line.includes("|") || !isDelimiterRow(lines[at + 1] ?? "")) {
      paragraphs.push(bodyLine(line, false));
      continue;
    }
    let end = at + 2;
    while (lines[end]?.includes("|")) end++;
    segments.push(prose(paragraphs), tableSegment(lines.slice(at, end)));
    paragraphs = [];
    at = end - 1;
  }
  return [...segments, prose(paragraphs)];
}

export const markdownSegments = (markdown: string): Segment[] =>
  sectionsOf(markdown.trimEnd())
    .flatMap((section) => (section.kind === "prose" ? withFormulasAsCode(section.lines) : section))
    .flatMap((section) =>
      section.kind === "code" ? codeSegment(section.language, section.lines) : proseSegments(section.lines),
    );
