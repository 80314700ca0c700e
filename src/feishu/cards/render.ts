import type { Block, View } from "../../chat/view.ts";
import { atOnce, type Gradual } from "../../support/gradual.ts";
import { type Language, languageOf } from "../../support/language.ts";
import { clip, excerpt } from "../../support/text.ts";
import { FEISHU_WORDING } from "../wording.ts";
import { type Element, label, markdown } from "./elements.ts";
import { footnote, layOut, overflowOf } from "./layout.ts";

/** Card JSON 2.0. */
export interface Card {
  schema: "2.0";
  config: { update_multi: true; summary?: { content: string } };
  header?: { title: Element; template: string };
  body: { elements: Element[] };
}

const SHORTER_EXCERPTS = [80, 40, 16];
/** No card holds more characters than this. */
const LONGEST_TEXT = 27_000;
const SHORTEST_TEXT = 200;
/** A working card is laid out again and again, and its cost goes by lines. */
const MOST_WORKING_LINES = 1500;
const PREVIEW_LENGTH = 60;

const unfolded = (blocks: Block[]): Block[] =>
  blocks.flatMap((block) => (block.kind === "fold" ? block.blocks : block));

function openingOf({ blocks }: View): string {
  const texts = unfolded(blocks).map((block) => {
    if (block.kind === "lines")
      return block.title ?? block.lines[0]?.filter((part) => typeof part === "string").join("");
    if (block.kind === "markdown") return block.text.slice(0, 400).replace(/[*`#>|]/g, "");
    return "text" in block ? block.text.slice(0, 400) : "";
  });
  return texts.find((text) => text?.trim()) ?? "";
}

/** The language for the few sentences that the outbox adds to a view. */
export const languageOfView = (view: View): Language => languageOf(`${view.header?.title ?? ""} ${openingOf(view)}`);

/** Lays the blocks out, shortening excerpts only as far as that saves pages. */
function* fewestPages(blocks: Block[], working: boolean): Gradual<Element[][]> {
  let best = yield* layOut(blocks, LONGEST_TEXT, working);
  const hasExcerpts = unfolded(blocks).some(
    (block) => block.kind === "lines" && block.lines.flat().some((part) => typeof part !== "string"),
  );
  for (const length of hasExcerpts ? SHORTER_EXCERPTS : []) {
    if (best.length === 1) break;
    const pages = yield* layOut(blocks, length, working);
    if (pages.length < best.length) best = pages;
  }
  return best;
}

/** Fits one page by shortening the long texts, so that the progress at the end of the card stays visible. */
function onePage(blocks: Block[], language: Language): Element[] {
  let length = LONGEST_TEXT;
  for (;;) {
    let isCut = false;
    const cut = <Some extends Block>(block: Some): Some => {
      if (block.kind === "fold") return { ...block, blocks: block.blocks.map(cut) };
      if (!("text" in block)) return block;
      const kept = block.text.slice(0, length).split("\n", MOST_WORKING_LINES).join("\n").length;
      if (kept === block.text.length) return block;
      isCut = true;
      return { ...block, text: clip(block.text, kept) };
    };
    const [page = [], ...overflow] = atOnce(fewestPages(blocks.map(cut), true));
    if (overflow.length === 0 || length <= SHORTEST_TEXT)
      return isCut || overflow.length > 0 ? [...page, footnote(FEISHU_WORDING[language].card.moreToCome)] : page;
    length = Math.floor(length * Math.min(0.7, 1 / overflow.length));
  }
}

/**
 * One card for each message that the view needs. A working view gets only one, as a later state may need fewer and
 * leave a message over. That one is made in one step, or a stream could outdate it for ever.
 */
export function* cardsOf(view: View): Gradual<Card[]> {
  const blocks = [...overflowOf(view.header?.title), ...view.blocks];
  const pages = view.working ? [onePage(blocks, languageOfView(view))] : yield* fewestPages(blocks, false);
  const preview = excerpt(view.preview || view.header?.title || openingOf(view), PREVIEW_LENGTH);
  return pages.map((elements, at) => {
    if (pages.length > 1) elements.push(footnote(`(${at + 1}/${pages.length})`));
    return {
      schema: "2.0",
      config: { update_multi: true, summary: preview ? { content: preview } : undefined },
      header: at === 0 && view.header ? { title: label(view.header.title), template: view.header.tone } : undefined,
      body: { elements: elements.length > 0 ? elements : [{ ...markdown(), content: "…" }] },
    };
  });
}

export const renderCards = (view: View): Card[] => atOnce(cardsOf(view));
