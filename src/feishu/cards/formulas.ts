import { endsBatch, type Gradual } from "../../support/gradual.ts";
import type { Section } from "./fences.ts";

/** What may be a formula within a line. `isFormula` decides. */
export const INLINE_FORMULA =
  /\$\$[^$]{1,1000}\$\$|\$[^$]{1,500}\$(?!\d)|\\\((?:(?!\\\().){1,500}?\\\)|\\\[(?:(?!\\\[).){1,1000}?\\\]/g;

/** Tells a formula from two prices in one sentence, and from brackets that were only escaped, as in `\[1\]`. */
export function isFormula(found: string): boolean {
  if (found.startsWith("$$") || found.startsWith("\\(")) return true;
  if (found.startsWith("\\[")) return /[\\^_=]/.test(found.slice(2, -2));
  return /\\[a-z{}\\]/i.test(found) || (/[\\^_*]/.test(found) && !/^\$\s|\s\$$|\p{Script=Han}/u.test(found));
}

/** The mark that would close a formula which this line opens and leaves open. */
function closerFor(line: string): string | undefined {
  const text = line.replace(/^[\s>]+/, "").trimEnd();
  if ((text.startsWith("$$") || text.endsWith("$$")) && text.split("$$").length === 2) return "$$";
  if ((text.startsWith("\\[") || text.endsWith("\\[")) && !text.includes("\\]")) return "\\]";
  const environment = /^\\begin(\{[a-z]{1,20}\*?\})/i.exec(text)?.[1];
  return environment && !text.includes(`\\end${environment}`) ? `\\end${environment}` : undefined;
}

const LONGEST_FORMULA_LINES = 60;

/** Cards cannot typeset, and Markdown would eat a formula's marks, so a formula of several lines is shown as code. */
export function* withFormulasAsCode(lines: string[]): Gradual<Section[]> {
  const sections: Section[] = [];
  let from = 0;
  for (let at = 0; at < lines.length; at++) {
    if (endsBatch(at)) yield;
    const closer = closerFor(lines[at] ?? "");
    if (!closer) continue;
    const following = lines.slice(at + 1, at + LONGEST_FORMULA_LINES);
    const length = following.findIndex((line) => line.includes(closer) || !line.trim());
    if (!following[length]?.includes(closer)) {
      // Skipping what was searched keeps the time linear.
      at += length < 0 ? following.length : length;
      continue;
    }
    const end = at + length + 2;
    sections.push(
      { kind: "prose", lines: lines.slice(from, at) },
      { kind: "code", language: "latex", lines: lines.slice(at, end) },
    );
    from = end;
    at = end - 1;
  }
  return [...sections, { kind: "prose", lines: lines.slice(from) }];
}
