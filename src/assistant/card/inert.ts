import type { Block } from "../../chat/view.ts";
import { withoutMarkers } from "../../protocol/markers.ts";

/** Keeps text from users, models and advisors from reading as one of the protocol's markers. */
export function inert<Kind extends Block>(block: Kind): Kind {
  if (block.kind === "fold") return { ...block, blocks: block.blocks.map(inert) };
  if (block.kind === "chart") {
    const { title, categories, series } = block.chart;
    const named = series.map((one) => ({ ...one, name: withoutMarkers(one.name) }));
    const chart = {
      ...block.chart,
      title: withoutMarkers(title),
      categories: categories.map(withoutMarkers),
      series: named,
    };
    return { ...block, chart };
  }
  if (block.kind === "lines" && block.isMarkers) return block;
  if (block.kind !== "lines") return "text" in block ? { ...block, text: withoutMarkers(block.text) } : block;
  const lines = block.lines.map((line) =>
    line.map((part) => (typeof part === "string" ? withoutMarkers(part) : { excerpt: withoutMarkers(part.excerpt) })),
  );
  return { ...block, lines };
}
