export const CHART_TYPES = ["line", "bar", "pie"] as const;

/** Feishu advises against more in one card. */
export const CHARTS_IN_A_CARD = 5;

export interface Chart {
  type: (typeof CHART_TYPES)[number];
  title: string;
  categories: string[];
  /** Each has a value for every category, or null where there is none. A pie has one series. */
  series: { name: string; values: (number | null)[] }[];
}

/** The chart's figures as plain text: the series' names, then a line for each category. */
export function figuresOf({ categories, series }: Pick<Chart, "categories" | "series">): string[] {
  const valuesAt = (at: number): string => series.map(({ values }) => values[at] ?? "–").join(" / ");
  return [
    series.map(({ name }) => name).join(" / "),
    ...categories.map((category, at) => `${category}: ${valuesAt(at)}`),
  ];
}

/** For a model. */
export const describeChart = (chart: Chart): string =>
  [`${chart.title} (${chart.type} chart)`, ...figuresOf(chart)].join("\n");

/** The keys are short, since every point repeats them and a card is small. */
export interface Point {
  /** The category. */
  x: string;
  y: number | null;
  /** The series' name, if there are several. */
  s?: string;
}

export const pointsOf = ({ categories, series }: Chart): Point[] =>
  series.flatMap(({ name, values }) =>
    categories.map((x, at) => ({ x, y: values[at] ?? null, ...(series.length > 1 && { s: name }) })),
  );
