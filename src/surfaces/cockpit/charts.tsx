import type { Element } from "./layout.tsx";
import { grouped } from "./numbers.ts";
import type { Tone } from "./tones.ts";

interface Segment {
  name: string;
  value: number;
  tone?: Tone;
}

// Lengths are percentages and there is no viewBox, so a chart fits any screen while its text keeps its size.
const percent = (part: number, whole: number): string => `${(whole > 0 ? (100 * part) / whole : 0).toFixed(2)}%`;

/** `scale` is the value that fills the width. */
export function Track({ segments, scale }: { segments: Omit<Segment, "name">[]; scale: number }): Element {
  const drawn = segments.filter(({ value }) => value > 0);
  const startOf = (index: number): number => drawn.slice(0, index).reduce((sum, { value }) => sum + value, 0);
  return (
    <svg class="track" aria-hidden="true">
      {drawn.map(({ value, tone = "" }, index) => (
        <rect class={`paint ${tone}`} x={percent(startOf(index), scale)} width={percent(value, scale)} height="100%" />
      ))}
    </svg>
  );
}

/** Each part that is not zero, with its count. */
export const itemised = (parts: Segment[]): string =>
  parts.flatMap(({ name, value }) => (value > 0 ? `${name} ${grouped(value)}` : [])).join(" · ");

/** One row of a `.bars` grid. Its `note` gives the parts' figures, since a phone has nothing to hover with. */
export const Bar = (props: {
  label: string;
  segments: Omit<Segment, "name">[];
  scale: number;
  figure: string;
  note?: string;
}): Element => (
  <>
    <span>{props.label}</span>
    <Track segments={props.segments} scale={props.scale} />
    <span class="soft">{props.figure}</span>
    {props.note && <span class="soft note">{props.note}</span>}
  </>
);

export const Legend = ({ entries }: { entries: Omit<Segment, "value">[] }): Element => (
  <ul class="legend facts soft">
    {entries.map(({ name, tone }) => (
      <li class={tone}>{name}</li>
    ))}
  </ul>
);

const [TOP, BASE] = [22, 128];

/** A picture only: put a table of its figures beside it. */
export function Columns(props: { columns: Segment[]; format(value: number): string }): Element {
  const { columns, format } = props;
  const highest = Math.max(...columns.map(({ value }) => value));
  return (
    <svg class="columns" aria-hidden="true">
      <text y={TOP - 7}>{format(highest)}</text>
      {[TOP, (TOP + BASE) / 2, BASE].map((y) => (
        <line x2="100%" y1={y} y2={y} />
      ))}
      {columns.map(({ value }, index) => {
        const height = value > 0 ? Math.max(1.5, ((BASE - TOP) * value) / highest) : 0;
        const [x, width] = [percent(index + 0.15, columns.length), percent(0.7, columns.length)];
        return <rect class="paint" x={x} y={BASE - height} width={width} height={height} rx="2" />;
      })}
      <text y={BASE + 17}>{columns[0]?.name}</text>
      <text y={BASE + 17} x="100%" text-anchor="end">
        {columns.at(-1)?.name}
      </text>
    </svg>
  );
}
