import { z } from "zod";
import { CHART_TYPES, CHARTS_IN_A_CARD, type Chart, describeChart, pointsOf } from "../chat/chart.ts";
import { ok } from "../support/result.ts";
import { byteLength } from "../support/text.ts";
import { badArguments, defineTool } from "./define-tool.ts";
import type { Tool } from "./tool.ts";

const SERIES = 8;
const SLICES = 12;
/** Of a card's 30 KB. */
const CHART_BYTES = 22_000;

const label = (length: number): z.ZodType<string> =>
  z.preprocess(
    // Models write a year as a number.
    (given) =>
      typeof given === "string" || typeof given === "number" ? `${given}`.replace(/\s+/g, " ").trim() : given,
    z.string().min(1, "It must not be empty.").max(length, `Shorten it to ${length} characters.`),
  );

const value = z.number("Give a plain number, with no quotes, commas or unit, or null where there is none.").nullable();

const input = z.object({
  type: z.enum(CHART_TYPES).describe("line for change over time, bar to compare, pie for the parts of a whole"),
  title: label(80).describe("With the unit, in the user's language"),
  categories: z.array(label(40)).min(1).describe("The labels along the x axis, or the pie's slices, in order"),
  series: z
    .array(z.object({ name: label(40), values: z.array(value).describe("One for each category") }))
    .min(1)
    .max(SERIES, `Give at most ${SERIES} series; split the others off into another chart.`),
});

const repeatedIn = (names: string[]): string | undefined => names.find((name, at) => names.indexOf(name) !== at);

function pieFault({ categories, series }: Chart): string | undefined {
  const values = series.flatMap(({ values }) => values);
  if (series.length > 1) return "A pie has one series. Use a bar chart, or a pie for each series.";
  if (categories.length > SLICES)
    return `A pie has at most ${SLICES} slices. Add the smallest up into one, or use a bar chart.`;
  if (values.some((value) => value === null || value < 0) || values.every((value) => value === 0))
    return "A pie's values cannot be negative, missing or all zero. Use a bar chart.";
  return undefined;
}

function faultOf(chart: Chart): string | undefined {
  const { categories, series } = chart;
  const uneven = series.find(({ values }) => values.length !== categories.length);
  if (uneven)
    return `The series "${uneven.name}" has ${uneven.values.length} values for ${categories.length} categories. Give one for each, with null where there is none.`;
  // A card travels as a JSON string inside JSON.
  const bytes = byteLength(JSON.stringify(JSON.stringify(pointsOf(chart))));
  if (bytes > CHART_BYTES) {
    const fitting = Math.floor((0.9 * categories.length * CHART_BYTES) / bytes);
    return `That is too much for a card. Group the data into at most ${fitting} categories (by month, or the largest and "other"), or give fewer series.`;
  }
  const repeated = repeatedIn(categories) ?? repeatedIn(series.map(({ name }) => name));
  if (repeated) return `"${repeated}" is there twice. Add its values up, or give each its own name.`;
  if (series.every(({ values }) => values.every((value) => value === null))) return "There is no value to draw.";
  return chart.type === "pie" ? pieFault(chart) : undefined;
}

export const sendChart = (): Tool =>
  defineTool({
    name: "send_chart",
    description:
      "Shows a line, bar or pie chart under your answer. Use figures that you were given or have computed. A chart with the title of an earlier one replaces it.",
    effect: "delivers",
    input,
    async run(chart, context) {
      const fault = faultOf(chart);
      if (fault) return badArguments(fault);
      if (!context.showChart(chart))
        return badArguments(`An answer holds at most ${CHARTS_IN_A_CARD} charts. Give the other figures as text.`);
      return ok(`This is shown under your answer. Say what it shows; do not link to it.\n${describeChart(chart)}`);
    },
  });
