import { z } from "zod";
import { type Chart, figuresOf, pointsOf } from "../../chat/chart.ts";
import type { Block } from "../../chat/view.ts";
import type { Element } from "./elements.ts";

/** With more points than this, their values would be written over each other. */
const LABELLED_POINTS = 24;

function fieldsOf({ type, series }: Chart): object {
  if (type === "pie") return { categoryField: "x", valueField: "y", legends: { visible: true, orient: "right" } };
  if (series.length === 1) return { xField: "x", yField: "y" };
  // Bars that share only the category would be stacked, which adds up series that may have nothing in common.
  const xField = type === "bar" ? ["x", "s"] : "x";
  return { xField, yField: "y", seriesField: "s", legends: { visible: true, orient: "bottom" } };
}

/** The specification is VChart's. What a model wrote is only ever a value in it, never a key or a format. */
export function chartElement(chart: Chart): Element {
  const { type, title, series } = chart;
  const values = pointsOf(chart);
  return {
    tag: "chart",
    chart_spec: {
      type,
      title: { text: title, ...(series.length === 1 && { subtext: series[0]?.name }) },
      data: { values },
      ...fieldsOf(chart),
      label: { visible: values.length <= LABELLED_POINTS },
    },
  };
}

const ownSpec = z.object({
  title: z.object({ text: z.string(), subtext: z.string().default("") }),
  data: z.object({ values: z.array(z.object({ x: z.string(), y: z.number().nullable(), s: z.string().optional() })) }),
});

/** The title and figures in a specification that `chartElement` wrote. */
export function linesOfChart(spec: unknown): string[] {
  const { title, data } = ownSpec.safeParse(spec).data ?? {};
  if (!title || !data) return [];
  const series = [...new Set(data.values.map(({ s }) => s))].map((name) => ({
    name: name ?? title.subtext,
    values: data.values.filter(({ s }) => s === name).map(({ y }) => y),
  }));
  return [title.text, ...figuresOf({ categories: [...new Set(data.values.map(({ x }) => x))], series })];
}

/** Puts its figures in place of each chart, under a `reason`. */
export const chartsAsText = (blocks: Block[], reason: string): Block[] =>
  blocks.flatMap((block): Block[] =>
    block.kind === "chart"
      ? [
          { kind: "lines", title: block.chart.title, lines: figuresOf(block.chart).map((line) => [line]) },
          { kind: "text", style: "note", text: reason },
        ]
      : [block],
  );
