// Word and PowerPoint give paragraphs and tables the same element names, so one reader serves both.
import { type Cell, emptyGrid, type Grid, type Merge } from "../tables/grid.ts";
import type { Meter } from "../tables/limits.ts";
import type { TableSentences } from "../tables/wording.ts";
import { FORMULA_PARTS, raised, symbolOf } from "./notation.ts";
import type { OfficePackage, XmlVisitor } from "./package.ts";

export interface Prose {
  /** Paragraphs and tables, in reading order. */
  blocks: (string | Grid)[];
  /** How many pictures, charts and embedded objects it has. */
  pictures: number;
  slides?: number;
}

type Attribute = (name: string) => string | undefined;

/** A second copy for old programs, text that was moved or deleted, tab stops, a bullet's picture and a slide's number. */
const SKIPPED = new Set(["Fallback", "moveFrom", "del", "tabs", "tabLst", "buBlip", "fld"]);
/** A picture, one of the old kind (which also stands for an object in Word), a chart, a diagram, and embedded files. */
const PICTURES = new Set(["blip", "imagedata", "chart", "relIds", "oleObj", "altChunk"]);
const CHARACTERS: Record<string, string> = { br: "\n", cr: "\n", tab: "\t", noBreakHyphen: "-" };
const WIDEST_SPAN = 100;

const spanOf = (written: string | undefined): number => Math.min(Number(written) || 1, WIDEST_SPAN);

class TableBuilder {
  readonly grid = emptyGrid("");
  lines: string[] = [];
  #cells: Cell[] = [];
  #row = 1;
  /** The columns that the open cell takes beyond its own. Word writes no cells for them; PowerPoint does. */
  #covered = 0;
  readonly #tall = new Map<number, Merge>();

  open(name: string, attribute: Attribute): void {
    const [top, left] = [this.#row, this.#cells.length];
    const merge = (rows: number, columns: number): Merge => {
      const made = { top, left, bottom: top + rows - 1, right: left + columns - 1 };
      this.grid.merges.push(made);
      return made;
    };
    if (name === "tc" && (attribute("rowSpan") || attribute("gridSpan"))) {
      merge(spanOf(attribute("rowSpan")), spanOf(attribute("gridSpan")));
    } else if (name === "gridSpan") this.#covered = merge(1, spanOf(attribute(":val"))).right - left;
    else if (name === "gridBefore") this.#cells = Array(Number(attribute(":val")) ? spanOf(attribute(":val")) : 0);
    else if (name === "vMerge") {
      const above = this.#tall.get(left);
      if (attribute(":val") === "restart") this.#tall.set(left, merge(1, 1));
      else if (above) above.bottom = top;
    }
  }

  endCell(): void {
    this.#cells.push(this.lines.join("\n"), ...Array(this.#covered).fill(null));
    [this.lines, this.#covered] = [[], 0];
  }

  endRow(meter: Meter): void {
    meter.addRow(this.grid, this.#row++, this.#cells);
    this.#cells = [];
  }
}

function proseVisitor(prose: Prose, meter: Meter): XmlVisitor {
  // A text box holds paragraphs inside a paragraph, and a cell may hold a table.
  const paragraphs: { mark: string; text: string }[] = [];
  const tables: TableBuilder[] = [];
  let [skipping, inText, isRaised] = [0, false, false];
  return {
    open(name, attribute) {
      if (SKIPPED.has(name)) skipping++;
      if (skipping > 0) return;
      const paragraph = paragraphs.at(-1);
      // An older comment on a slide has `text`, which is a paragraph and its text in one.
      if (name === "p" || name === "text") paragraphs.push({ mark: "", text: "" });
      if (name === "t" || name === "text") inText = true;
      else if (name === "r") isRaised = false;
      else if (name === "vertAlign") isRaised = attribute(":val") === "superscript";
      else if (name === "rPr") isRaised = Number(attribute("baseline")) > 0;
      else if (name === "tbl") tables.push(new TableBuilder());
      else if (PICTURES.has(name)) prose.pictures++;
      else if (paragraph && Object.hasOwn(CHARACTERS, name)) paragraph.text += CHARACTERS[name];
      else if (paragraph && FORMULA_PARTS.has(name)) paragraph.text += FORMULA_PARTS.get(name);
      // PowerPoint's `sym` only names a font.
      else if (paragraph && name === "sym" && attribute(":char"))
        paragraph.text += symbolOf(attribute(":font"), attribute(":char"));
      else if (paragraph && name === "numPr") paragraph.mark ||= "- ";
      else if (paragraph && name === "pStyle") {
        const level = /^heading([1-6])$/i.exec(attribute(":val") ?? "")?.[1];
        if (level) paragraph.mark = `${"#".repeat(Number(level))} `;
      } else tables.at(-1)?.open(name, attribute);
    },
    text(text) {
      const paragraph = paragraphs.at(-1);
      if (inText && paragraph) paragraph.text += isRaised ? raised(text, paragraph.text) : text;
    },
    close(name) {
      if (skipping > 0) {
        if (SKIPPED.has(name)) skipping--;
        return;
      }
      const table = tables.at(-1);
      const paragraph = paragraphs.at(-1);
      inText = false;
      if (paragraph && FORMULA_PARTS.has(name)) paragraph.text += ")";
      else if (name === "tc") table?.endCell();
      else if (name === "tr") table?.endRow(meter);
      else if (name === "tbl" && table) prose.blocks.push((tables.pop() ?? table).grid);
      else if (name === "p" || name === "text") {
        const { mark = "", text = "" } = paragraphs.pop() ?? {};
        if (!text.trim()) return;
        if (table) table.lines.push(text);
        else prose.blocks.push(mark + text);
      }
    },
  };
}

/** Adds a part that stands beside the main text, under a heading, unless it is empty. */
async function addAside(file: OfficePackage, path: string, heading: string, prose: Prose, meter: Meter): Promise<void> {
  const aside: Prose = { blocks: [], pictures: 0 };
  await file.visit(path, proseVisitor(aside, meter));
  prose.pictures += aside.pictures;
  if (aside.blocks.length > 0) prose.blocks = prose.blocks.concat(`[${heading}]`, aside.blocks);
}

export async function readWordDocument(
  file: OfficePackage,
  path: string,
  meter: Meter,
  say: TableSentences,
): Promise<Prose> {
  const prose: Prose = { blocks: [], pictures: 0 };
  await file.visit(path, proseVisitor(prose, meter));
  const related = await file.relationshipsOf(path);
  for (const [type, heading] of Object.entries(say.wordParts)) {
    for (const part of related.filter((one) => one.type === type))
      await addAside(file, part.path, heading, prose, meter);
  }
  return prose;
}

export async function readPresentation(
  file: OfficePackage,
  path: string,
  meter: Meter,
  say: TableSentences,
): Promise<Prose> {
  const related = new Map((await file.relationshipsOf(path)).map(({ id, path }) => [id, path]));
  const slides: string[] = [];
  await file.visit(path, {
    open(name, attribute) {
      const slide = name === "sldId" && related.get(attribute(":id") ?? "");
      if (slide) slides.push(slide);
    },
  });
  const prose: Prose = { blocks: [], pictures: 0, slides: slides.length };
  for (const [at, slide] of slides.entries()) {
    prose.blocks.push(`## ${say.slide(at + 1)}`);
    await file.visit(slide, proseVisitor(prose, meter));
    for (const { type, path } of await file.relationshipsOf(slide)) {
      if (type === "notesSlide") await addAside(file, path, say.speakerNotes, prose, meter);
      else if (type === "comments") await addAside(file, path, say.wordParts.comments, prose, meter);
    }
  }
  return prose;
}
