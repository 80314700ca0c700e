import { provenanceOf } from "../../reasoning/provenance.ts";
import type { Body, StoredRecord } from "../../reasoning/records.ts";
import { REASONING_WORDING } from "../../reasoning/wording.ts";
import type { Language } from "../../support/language.ts";
import { clip } from "../../support/text.ts";
import type { Element } from "./layout.tsx";
import { anchorOf } from "./paths.ts";
import { toneOf } from "./tones.ts";
import { COCKPIT_WORDING } from "./wording.ts";

const WIDTH = 360;
const GUTTER = 22;
const GAP = 8;
const BOX = { width: 190, height: 44 };
const ROW = BOX.height + 26;

interface Box {
  record: StoredRecord;
  row: number;
  /** The middle of the top edge. */
  x: number;
  y: number;
  width: number;
}

/** Top to bottom in order of writing, with the consultations of one plan side by side. */
function arrange(chain: StoredRecord[]): Box[] {
  const rows = new Map<string, StoredRecord[]>();
  for (const record of chain) {
    const key = record.body.kind === "consultation" ? `under ${record.body.plan}` : record.id;
    rows.set(key, [...(rows.get(key) ?? []), record]);
  }
  return [...rows.values()].flatMap((records, row) => {
    const step = Math.min(BOX.width + GAP, (WIDTH - 2 * GUTTER + GAP) / records.length);
    return records.map((record, place) => {
      const x = WIDTH / 2 + (place - (records.length - 1) / 2) * step;
      return { record, row, x, y: 1 + row * ROW, width: step - GAP };
    });
  });
}

/**
 * Lanes are vertical tracks for links, on each side of the boxes. Each number is the last row that its lane is used
 * for.
 */
type Lanes = Record<"left" | "right", number[]>;

/** Reserves the first lane that is free from `from` downwards. Call it for links in the order of their `from` rows. */
function takeLane(taken: number[], from: Box, to: Box): number {
  const free = taken.findIndex((row) => row <= from.row);
  const lane = free < 0 ? taken.length : free;
  taken[lane] = to.row;
  return lane % 4;
}

/** A link that skips rows goes round them through a gutter. */
function pathBetween(from: Box, to: Box, revisits: boolean, lanes: Lanes): string {
  const bottom = from.y + BOX.height;
  if (to.row === from.row + 1) {
    const x = to.x + (from.x - to.x) / 4;
    return `M${from.x} ${bottom}C${from.x} ${bottom + 14} ${x} ${to.y - 18} ${x} ${to.y - 4}v3`;
  }
  const side = from.x === WIDTH / 2 ? (revisits ? -1 : 1) : Math.sign(from.x - WIDTH / 2);
  const gutter = WIDTH / 2 + side * (WIDTH / 2 - 2 - takeLane(side < 0 ? lanes.left : lanes.right, from, to) * 5);
  const start = from.x + side * (from.width / 2 - 16);
  return `M${start} ${bottom}v9H${gutter}V${to.y + BOX.height / 2}H${to.x + side * (to.width / 2 + 1)}`;
}

function captionOf(body: Body, language: Language): string {
  const text = COCKPIT_WORDING[language];
  switch (body.kind) {
    case "assessment":
      return (
        body.triggers?.map(({ trigger }) => REASONING_WORDING[language].trigger[trigger]).join(" · ") || text.noTrigger
      );
    case "plan":
      return REASONING_WORDING[language].outcome[body.plan.outcome];
    case "consultation":
      return body.status === "completed" && body.stance
        ? REASONING_WORDING[language].stance[body.stance]
        : REASONING_WORDING[language].consultation[body.status];
    case "disagreement":
      return text.positions(body.positions.length);
    case "resolution":
      return text.byEvidence;
    case "conclusion":
      return body.reviewed_by.length > 0 ? text.independent(body.independent_review_count) : text.unreviewed;
    case "validation":
      return body.outcome === "pass" ? text.passed : text.failed;
    case "second_opinion":
      return body.by?.title ?? text.failed;
    case "attempt":
      return text.failed;
  }
}

/** SVG text does not wrap, and a Chinese character is about twice as wide as a Latin one. */
const fitted = (text: string, width: number): string =>
  clip(text, Math.floor((width - 16) / (/[^ -ÿ]/.test(text) ? 12.5 : 6.5)));

export function Diagram(props: { chain: StoredRecord[]; titles: Map<string, string>; language: Language }): Element {
  const { chain, language } = props;
  const boxes = arrange(chain);
  const boxOf = new Map(boxes.map((box) => [box.record.id, box]));
  const links = provenanceOf(chain)
    .flatMap((link) => {
      const [from, to] = [boxOf.get(link.from), boxOf.get(link.to)];
      return from && to ? { ...link, from, to } : [];
    })
    .sort((a, b) => a.from.row - b.from.row);
  const lanes: Lanes = { left: [], right: [] };
  return (
    <svg class="diagram" viewBox={`0 0 ${WIDTH} ${(boxes.at(-1)?.y ?? 0) + BOX.height + 1}`}>
      <title>{COCKPIT_WORDING[language].provenance}</title>
      <marker id="arrow" markerWidth="6" markerHeight="6" refX="5" refY="3" orient="auto">
        <path d="M0 .5 5 3 0 5.5z" />
      </marker>
      {links.map(({ from, to, revisits }) => (
        <path
          class={revisits ? "edge dashed" : "edge"}
          d={pathBetween(from, to, revisits, lanes)}
          marker-end="url(#arrow)"
        />
      ))}
      {boxes.map(({ record: { id, body }, x, y, width }) => {
        const name =
          body.kind === "consultation"
            ? (props.titles.get(body.advisor) ?? body.advisor)
            : REASONING_WORDING[language].kind[body.kind];
        const caption = captionOf(body, language);
        return (
          <a href={anchorOf(id)} class={toneOf(body)} text-anchor="middle">
            <title>{`${id} · ${name} · ${caption}`}</title>
            <rect x={x - width / 2} y={y} width={width} height={BOX.height} rx="9" />
            <text class="name" x={x} y={y + 19}>
              {fitted(name, width)}
            </text>
            <text x={x} y={y + 35}>
              {fitted(caption, width)}
            </text>
          </a>
        );
      })}
    </svg>
  );
}
