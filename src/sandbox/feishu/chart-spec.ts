/** A VChart specification, as far as the local Feishu and its page read it. */
export interface ChartSpec {
  type: string;
  title?: { text?: string; subtext?: string };
  data: ChartData | ChartData[];
  xField?: string | string[];
  yField?: string | string[];
  seriesField?: string;
  categoryField?: string;
  valueField?: string;
}

interface ChartData {
  values: Record<string, unknown>[];
}

export interface Plot {
  categories: string[];
  series: { name: string; values: (number | undefined)[] }[];
}

/** What a client would draw: the data, looked up by the fields that the specification names. */
export function plotOf(spec: ChartSpec): Plot {
  const rows = [spec.data].flat()[0]?.values ?? [];
  const [category = "", value = ""] = (
    spec.type === "pie" ? [spec.categoryField, spec.valueField] : [spec.xField, spec.yField]
  ).map((field) => [field].flat()[0]);
  const seriesOf = (row: Record<string, unknown>): string =>
    String(spec.seriesField ? row[spec.seriesField] : (spec.title?.subtext ?? ""));
  const categories = [...new Set(rows.map((row) => String(row[category])))];
  const series = [...new Set(rows.map(seriesOf))].map((name) => {
    const own = new Map(rows.filter((row) => seriesOf(row) === name).map((row) => [String(row[category]), row[value]]));
    const values = categories
      .map((one) => own.get(one))
      .map((found) => (typeof found === "number" ? found : undefined));
    return { name, values };
  });
  return { categories, series };
}

/** A chart for a reader who has only text: its title, then a line for each series. */
export function textOfChart(spec: ChartSpec): string {
  const { categories, series } = plotOf(spec);
  const lines = series.map(
    ({ name, values }) => `${name}: ${categories.map((one, at) => `${one} ${values[at] ?? "–"}`).join(", ")}`,
  );
  return [`[${spec.type} chart] ${spec.title?.text ?? ""}`, ...lines].join("\n");
}
