import { endsBatch, type Gradual, mapGradually } from "../../support/gradual.ts";
import { entities, escapeLine, sanitiseLine } from "./escape.ts";
import { fenceFor, linesOf, sectionsOf } from "./fences.ts";
import { withFormulasAsCode } from "./formulas.ts";

/** A piece of safe card Markdown. If it is split between pages, each part is wrapped in `open` and `close`. */
export interface Segment {
  open: string;
  lines: string[];
  close: string;
  /** The same table as a code block, for a card that has reached its limit of tables. */
  asCode?: () => Gradual<Segment>;
}

const LONGEST_FENCE = 16;
const LONGEST_TABLE_ROW = 1000;
const LONGEST_LINE = 27_000;
const PIECE = /.{3000,4000}\s|.{1,4000}/gsu;

const prose = (lines: string[]): Segment => ({ open: "", lines, close: "" });

/** A line that no card could hold is broken up first, at spaces where it has any, as escaping a line is one step. */
function piecesOf(line: string): string[] {
  return line.length <= LONGEST_LINE ? [line] : (line.match(PIECE) ?? []);
}

/** Two spaces end each line, since Feishu may ignore a bare newline. */
export function* plainSegment(text: string, wrap = (line: string): string => line): Gradual<Segment> {
  const lines: string[] = [];
  for (const line of linesOf(text)) {
    for (const piece of piecesOf(line)) {
      lines.push(escapeLine(piece));
      yield;
    }
  }
  return prose(yield* mapGradually(lines, (line, at) => line && wrap(line) + (lines[at + 1] ? "  " : "")));
}

function* codeSegment(language: string, lines: string[]): Gradual<Segment> {
  const code = lines.join("\n");
  const fence = fenceFor(code);
  if (fence.length > LONGEST_FENCE) return yield* plainSegment(code);
  return { open: `${fence}${language}\n`, lines: lines.length > 0 ? lines : [""], close: `\n${fence}` };
}

const isDelimiterRow = (line: string): boolean => /^[\s>|:-]+$/.test(line) && line.includes("-") && /[|:]/.test(line);

/** A stray row of dashes is escaped, since it could start a table that is not counted against the card's limit. */
const bodyLine = (line: string, inTable: boolean): string =>
  isDelimiterRow(line) ? line.replace(inTable ? /-/g : /[|:]/g, entities) : sanitiseLine(line, inTable);

function* tableSegment(source: string[]): Gradual<Segment> {
  const asCode = (): Gradual<Segment> => codeSegment("", source);
  if (source.some((row) => row.length > LONGEST_TABLE_ROW)) return yield* asCode();
  const [header = "", delimiter = "", ...rows] = yield* mapGradually(source, (row) => row.replace(/^[\s>]+/, ""));
  const head = `\n${bodyLine(header, true)}\n${delimiter}`;
  if (rows.length === 0) return { ...prose([head]), close: "\n", asCode };
  return { open: `${head}\n`, lines: yield* mapGradually(rows, (row) => bodyLine(row, true)), close: "\n", asCode };
}

function* proseSegments(lines: string[]): Gradual<Segment[]> {
  const segments: Segment[] = [];
  let paragraphs: string[] = [];
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? "";
    if (!line.includes("|") || !isDelimiterRow(lines[at + 1] ?? "")) {
      for (const piece of piecesOf(line)) {
        paragraphs.push(piece && bodyLine(piece, false));
        if (piece || endsBatch(at)) yield;
      }
      continue;
    }
    let end = at + 2;
    while (lines[end]?.includes("|")) end++;
    segments.push(prose(paragraphs), yield* tableSegment(lines.slice(at, end)));
    paragraphs = [];
    at = end - 1;
  }
  return [...segments, prose(paragraphs)];
}

export function* markdownSegments(markdown: string): Gradual<Segment[]> {
  const segments: Segment[] = [];
  for (const section of yield* sectionsOf(markdown.trimEnd())) {
    for (const part of section.kind === "prose" ? yield* withFormulasAsCode(section.lines) : [section]) {
      if (part.kind === "code") segments.push(yield* codeSegment(part.language, part.lines));
      else for (const segment of yield* proseSegments(part.lines)) segments.push(segment);
      yield;
    }
  }
  return segments;
}
