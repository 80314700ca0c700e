import { type ChartSpec, type Plot, plotOf } from "../feishu/chart-spec.ts";
import { div, h, span, svg } from "./dom.ts";
import { say } from "./wording.ts";

const [WIDTH, HEIGHT] = [480, 240];
const MARGIN = { top: 20, right: 12, bottom: 28, left: 56 };
const COLOURS = 12;
/** With more points than this, their values would be written over each other, and only the table gives them. */
const LABELLED_POINTS = 12;
const AXIS_LABELS = 8;

const figure = (value: number | undefined): string =>
  value?.toLocaleString("en", { maximumSignificantDigits: 15 }) ?? "–";
const compact = (value: number): string =>
  value.toLocaleString(say.htmlLang, { notation: "compact", maximumSignificantDigits: 3 });
const colour = (index: number): string => `series-${index % COLOURS}`;

/** Round values that span the data and zero. */
function ticksFor(values: number[]): number[] {
  const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
  const rough = (high - low || 1) / 4;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(low / step);
  return Array.from({ length: Math.max(2, Math.ceil(high / step) - first + 1) }, (_, at) => (first + at) * step);
}

function onAxes({ categories, series }: Plot, isBar: boolean): SVGElement[] {
  const ticks = ticksFor(series.flatMap(({ values }) => values.filter((value) => value !== undefined)));
  const [low = 0, high = 1] = [ticks[0], ticks.at(-1)];
  const band = (WIDTH - MARGIN.left - MARGIN.right) / categories.length;
  const yOf = (value: number): number =>
    MARGIN.top + ((high - value) / (high - low)) * (HEIGHT - MARGIN.top - MARGIN.bottom);
  const xOf = (at: number): number => MARGIN.left + band * (at + 0.5);
  const every = Math.ceil(categories.length / AXIS_LABELS);
  const room = Math.floor((band * every) / 6.5);
  const barWidth = Math.min(48, (band * 0.8) / series.length);
  const isLabelled = categories.length * series.length <= LABELLED_POINTS;

  const grid = ticks.flatMap((tick) => [
    svg("line", { class: "grid", x1: MARGIN.left, x2: WIDTH - MARGIN.right, y1: yOf(tick), y2: yOf(tick) }),
    svg("text", { class: "tick", x: MARGIN.left - 6, y: yOf(tick) + 4 }, compact(tick)),
  ]);
  const names = categories.flatMap((name, at) =>
    at % every === 0 ? svg("text", { x: xOf(at), y: HEIGHT - 8 }, fitted(name, room)) : [],
  );
  const marks = series.map(({ values }, index) => {
    const shift = isBar ? (index - (series.length - 1) / 2) * barWidth : 0;
    const points = values.flatMap((value, at) => {
      if (value === undefined) return [];
      const [x, y, before] = [xOf(at) + shift, yOf(value), values[at - 1]];
      const bar = { x: x - barWidth / 2, width: barWidth * 0.94, y: Math.min(y, yOf(0)), height: Math.abs(y - yOf(0)) };
      return [
        isBar ? svg("rect", bar) : svg("circle", { cx: x, cy: y, r: Math.min(3, band / 2) }),
        !isBar && before !== undefined && svg("line", { x1: xOf(at - 1), y1: yOf(before), x2: x, y2: y }),
        isLabelled && svg("text", { class: "value", x, y: (isBar ? bar.y : y) - 6 }, figure(value)),
      ];
    });
    return svg("g", { class: colour(index) }, ...points);
  });
  return [...grid, ...names, ...marks];
}

/** At most `room` narrow characters, of which a Chinese one takes two. The table has the whole name. */
function fitted(name: string, room: number): string {
  let used = 0;
  const kept = [...name].filter((character) => {
    used += character > "\u2e7f" ? 2 : 1;
    return used <= room;
  });
  return used <= room ? name : `${kept.slice(0, -1).join("")}…`;
}

/** Each slice is a dash of one thick circle, which also draws a pie of a single slice. */
function slices(shares: number[]): SVGElement[] {
  const [cx, cy] = [WIDTH / 2, HEIGHT / 2];
  return shares.map((share, at) =>
    svg("circle", {
      class: `slice ${colour(at)}`,
      ...{ cx, cy, r: 55, pathLength: 1, transform: `rotate(-90 ${cx} ${cy})` },
      "stroke-dasharray": `${share} 2`,
      "stroke-dashoffset": -shares.slice(0, at).reduce((sum, earlier) => sum + earlier, 0),
    }),
  );
}

function table({ categories, series }: Plot): HTMLElement {
  const head = h("tr", {}, h("td"), ...series.map(({ name }) => h("th", { scope: "col" }, name)));
  const rows = categories.map((name, at) =>
    h("tr", {}, h("th", { scope: "row" }, name), ...series.map(({ values }) => h("td", {}, figure(values[at])))),
  );
  return h("details", {}, h("summary", {}, say.figures), h("table", {}, head, ...rows));
}

/** A plain stand-in for the VChart that Feishu's clients run. */
export function chart(spec: ChartSpec): HTMLElement {
  const plot = plotOf(spec);
  const title = spec.title?.text ?? "";
  const values = plot.series[0]?.values.map((value) => value ?? 0) ?? [];
  const total = values.reduce((sum, value) => sum + value, 0);
  const shares = values.map((value) => value / total);
  const isPie = spec.type === "pie";
  const legend = isPie
    ? plot.categories.map((name, at) => `${name} ${figure(values[at])} (${(100 * (shares[at] ?? 0)).toFixed(1)}%)`)
    : plot.series.map(({ name }) => name);
  const marks = isPie ? slices(shares) : onAxes(plot, spec.type === "bar");
  return h(
    "figure",
    { className: "chart" },
    h("figcaption", {}, title),
    svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": title }, ...marks),
    div("legend", ...legend.map((text, at) => span(colour(at), text))),
    !isPie && table(plot),
  );
}
