import { endsBatch, type Gradual } from "../../support/gradual.ts";

export type Section = { kind: "prose"; lines: string[] } | { kind: "code"; language: string; lines: string[] };

/** A fence that is longer than any sequence of backticks in `code`. */
export function fenceFor(code: string): string {
  const longest = (code.match(/`{3,}/g) ?? []).reduce((most, marks) => Math.max(most, marks.length), 2);
  return "`".repeat(longest + 1);
}

/** More than a screen of empty lines says no more than a screen of them. */
export const linesOf = (text: string): string[] =>
  text
    .replace(/\r\n?/g, "\n")
    .replace(/(\n{40})\n+/g, "$1")
    .split("\n");

const OPENING = /^([ \t>]*)((?:[-*+]|\d{1,9}[.)])[ \t]+)?(?:(`{3,})([^`]*)|(~{3,})(?!~)(.*))$/s;
const LIST_ITEM = /^[ \t>]*(?:[-*+]|\d{1,9}[.)])[ \t]/;
const INDENT = /^(?: {4}|\t)/;

function outdent(line: string, width: number, quoted: boolean): string {
  const margin = (quoted ? /^[ \t>]*/ : /^[ \t]*/).exec(line)?.[0].length ?? 0;
  return line.slice(Math.min(margin, width));
}

function closes(line: string, fence: string): boolean {
  const marks = /^ {0,3}(`+|~+)$/.exec(line.trimEnd())?.[1];
  return marks?.startsWith(fence) ?? false;
}

/**
 * Splits Markdown into prose and code, lifting code out of lists and quotes. An unclosed fence runs to the end. Written
 * by hand because Markdown libraries take quadratic time, or overflow the stack, on hostile text.
 */
export function* sectionsOf(markdown: string): Gradual<Section[]> {
  const sections: Section[] = [];
  const lines = linesOf(markdown);
  const addProse = (line: string): void => {
    const last = sections.at(-1);
    if (last?.kind === "prose") last.lines.push(line);
    else sections.push({ kind: "prose", lines: [line] });
  };
  let inList = false;
  for (let at = 0; at < lines.length; at++) {
    if (endsBatch(at)) yield;
    const line = lines[at] ?? "";
    const opening = OPENING.exec(line);
    const code: string[] = [];
    if (opening) {
      const [, margin = "", marker = ""] = opening;
      const fence = opening[3] ?? opening[5] ?? "";
      const info = (opening[4] ?? opening[6] ?? "").trim();
      const language = /^[\w+#.-]{1,30}(?=$|\s)/.exec(info)?.[0] ?? "";
      if (marker) addProse(margin + marker.trimEnd());
      if (info !== language) code.push(info.slice(language.length).trimStart());
      for (at++; at < lines.length; at++) {
        const inner = outdent(lines[at] ?? "", margin.length + marker.length, margin.includes(">"));
        if (closes(inner, fence)) break;
        code.push(inner);
        if (endsBatch(at)) yield;
      }
      sections.push({ kind: "code", language, lines: code });
    } else if (!inList && INDENT.test(line) && line.trim() && !lines[at - 1]?.trim() && !LIST_ITEM.test(line)) {
      for (; at < lines.length && (INDENT.test(lines[at] ?? "") || !lines[at]?.trim()); at++) {
        code.push(lines[at]?.replace(INDENT, "") ?? "");
        if (endsBatch(at)) yield;
      }
      at--;
      while (code.at(-1)?.trim() === "") code.pop();
      sections.push({ kind: "code", language: "", lines: code });
    } else {
      if (LIST_ITEM.test(line)) inList = true;
      else if (/^\S/.test(line)) inList = false;
      addProse(line);
    }
  }
  return sections;
}
