import type { Block, Line } from "../../chat/view.ts";
import { atOnce, type Gradual } from "../../support/gradual.ts";
import { excerpt } from "../../support/text.ts";
import { chartElement } from "./chart.ts";
import { controls, type Element, LIVE_ELEMENT, LONGEST_LABEL, label, markdown, panel } from "./elements.ts";
import { Pager } from "./pager.ts";
import { markdownSegments, plainSegment, type Segment } from "./segments.ts";

/** A very long line is left unstyled: it may be split between pages, which would separate the style's marks. */
const styled = (open: string, close: string) => (line: string) => (line.length < 1000 ? open + line + close : line);
const strong = styled("**", "**");
const grey = styled("<font color='grey'>", "</font>");

export const footnote = (text: string): Element => ({
  ...markdown({ text_size: "notation" }),
  content: atOnce(plainSegment(text, grey)).lines.join("\n"),
});

/** A title too long for its place is also given in full below. */
export const overflowOf = (title = ""): Extract<Block, { kind: "text" }>[] =>
  title.length > LONGEST_LABEL ? [{ kind: "text", text: title }] : [];

const textOfLine = (line: Line, length: number): string =>
  line.map((part) => (typeof part === "string" ? part : excerpt(part.excerpt, length))).join("");

function mention(users: string[], text: string): Segment {
  const segment = atOnce(plainSegment(text));
  const tags = users.filter((user) => /^ou_[\w-]{1,100}$/.test(user)).map((user) => `<at id=${user}></at> `);
  if (tags.length > 0) segment.lines[0] = `${tags.join("")}${segment.lines[0]}`;
  return segment;
}

/** The elements of each page. Excerpts are cut to `excerptLength`; only a working card has a live element. */
export function* layOut(blocks: Block[], excerptLength: number, working: boolean): Gradual<Element[][]> {
  const rows = blocks.map((block, at) =>
    block.kind === "buttons" || block.kind === "form" ? controls(block, `b${at}`) : [],
  );
  const pager = new Pager(rows.flat());
  const live = working && blocks.find((block) => block.kind === "markdown" && block.live);

  function* add(block: Block): Gradual<void> {
    if (block.kind === "markdown") {
      const isLive = block === live;
      // The live element must exist, and not be empty, before there is text to stream into it.
      const text = isLive && !block.text.trim() ? "…" : block.text;
      yield* pager.write(markdown(isLive ? { element_id: LIVE_ELEMENT } : {}), yield* markdownSegments(text));
    } else if (block.kind === "text") {
      if (block.style === "note")
        yield* pager.write(markdown({ text_size: "notation" }), [yield* plainSegment(block.text, grey)]);
      else yield* pager.write(markdown(), [yield* plainSegment(block.text, block.style && strong)]);
    } else if (block.kind === "lines") {
      const title = block.title ? [yield* plainSegment(block.title, (line) => `${strong(line)}  `)] : [];
      const lines = yield* plainSegment(block.lines.map((line) => textOfLine(line, excerptLength)).join("\n"));
      yield* pager.write(markdown(), [...title, lines]);
    } else if (block.kind === "fold") {
      yield* pager.fold(panel(block.title), addAll([...overflowOf(block.title), ...block.blocks]));
    } else if (block.kind === "mention")
      yield* pager.write(markdown(), [mention([block.user, ...(block.others ?? [])], block.text)]);
    else if (block.kind === "divider") pager.add({ tag: "hr" });
    else if (block.kind === "chart") pager.add(chartElement(block.chart));
    else if (block.kind === "image")
      pager.add({ tag: "img", img_key: block.key, scale_type: "fit_horizontal", alt: label(block.alt) });
  }

  function* addAll(inner: Block[]): Gradual<void> {
    for (const block of inner) yield* add(block);
  }

  for (const [at, block] of blocks.entries()) {
    yield* add(block);
    for (const row of rows[at] ?? []) pager.addControl(row);
  }
  return pager.pages.filter((page, at) => at === 0 || page.length > 0);
}
