import { wasRight } from "../../reasoning/rating.ts";
import { REASONING_WORDING } from "../../reasoning/wording.ts";
import type { Statistics } from "../../store/shared.ts";
import type { Language } from "../../support/language.ts";
import { RATINGS, type Rating, type Verdict } from "../../vocabulary/reasoning.ts";
import { CALIBRATION_WORDING } from "./calibration-wording.ts";
import { Bar, itemised, Legend } from "./charts.tsx";
import { Card, type Element, Empty } from "./layout.tsx";
import { countOf, grouped } from "./numbers.ts";
import { ratedBetween, suggestionFor } from "./suggestion.ts";
import type { Tone } from "./tones.ts";

const RATING_TONES: Record<Rating, Tone> = { solved: "good", upheld: "info", corrected: "warn", not_solved: "bad" };
const VERDICT_TONES: [Verdict, Tone][] = [
  ["correct", "warn"],
  ["keep", "info"],
  ["undecided", "idle"],
];

interface Band {
  from: number;
  below: number;
}

/** Tenths, surest first, with the one that holds the threshold divided there. The top one includes 1. */
function bandsAround(threshold: number): Band[] {
  const edges = [...new Set([...Array.from({ length: 10 }, (_, tenth) => tenth / 10), threshold])].sort(
    (a, b) => b - a,
  );
  return edges.map((from, place) => ({ from, below: edges[place - 1] ?? Infinity }));
}

const edge = (value: number): string => (Number.isInteger(value) ? value.toFixed(1) : String(value));
const labelOf = ({ from, below }: Band): string => (from === 1 ? edge(1) : `${edge(from)}–${edge(Math.min(1, below))}`);

export function Calibration(props: { statistics: Statistics; threshold: number; language: Language }): Element {
  const { statistics, threshold } = props;
  const { ratings } = statistics;
  const say = CALIBRATION_WORDING[props.language];
  if (ratings.length === 0) {
    return (
      <Card title={say.title}>
        <Empty>{say.noRatings}</Empty>
        <Advice {...props} />
      </Card>
    );
  }
  const entryOf = (rating: Rating): { name: string; tone: Tone } => ({
    name: say.ratings[rating],
    tone: RATING_TONES[rating],
  });

  function row(label: string, rated: Statistics["ratings"]): Element | undefined {
    if (rated.length === 0) return undefined;
    const segments = RATINGS.map((rating) => ({
      ...entryOf(rating),
      value: countOf(rated.filter((one) => one.rating === rating)),
    }));
    const [right, all] = [countOf(rated.filter(({ rating }) => wasRight(rating))), countOf(rated)];
    const figure = say.right(grouped(right), grouped(all));
    return <Bar label={label} segments={segments} scale={all} figure={figure} note={itemised(segments)} />;
  }

  const bands = bandsAround(threshold);
  const rowOf = (band: Band): Element | undefined => row(labelOf(band), ratedBetween(ratings, band.from, band.below));
  const unstated = ratings.filter(({ confidence }) => confidence === null);
  return (
    <Card title={say.title} hint={say.rated(grouped(countOf(ratings)))}>
      <div class="bars">
        {bands.filter(({ from }) => from >= threshold).map(rowOf)}
        <span class="rule">{say.threshold(threshold)}</span>
        {bands.filter(({ from }) => from < threshold).map(rowOf)}
        {unstated.length > 0 && <hr />}
        {row(say.notStated, unstated)}
      </div>
      <Legend entries={RATINGS.map(entryOf)} />
      <Advice {...props} />
    </Card>
  );
}

function Advice(props: { statistics: Statistics; threshold: number; language: Language }): Element {
  const say = CALIBRATION_WORDING[props.language];
  const suggestion = suggestionFor(props.statistics, props.threshold);
  if (!suggestion) return <p class="soft">{say.noSuggestion}</p>;
  return <p class="notice info">{say[suggestion.move](suggestion.to, suggestion.count, suggestion.of)}</p>;
}

export function ChangesByTrigger({ statistics, language }: { statistics: Statistics; language: Language }): Element {
  const say = CALIBRATION_WORDING[language];
  const entries = VERDICT_TONES.map(([verdict, tone]) => ({ verdict, tone, name: say.verdicts[verdict] }));
  const rows = [...new Set(statistics.verdicts.map(({ trigger }) => trigger))]
    .map((trigger) => ({ trigger, own: statistics.verdicts.filter((one) => one.trigger === trigger) }))
    .sort((a, b) => countOf(b.own) - countOf(a.own));
  return (
    <Card title={say.changes} hint={say.changesHint}>
      {rows.length === 0 ? (
        <Empty>{say.noVerdicts}</Empty>
      ) : (
        <>
          <div class="bars">
            {rows.map(({ trigger, own }) => {
              const countFor = (verdict: Verdict): number => countOf(own.filter((one) => one.verdict === verdict));
              const segments = entries.map((entry) => ({ ...entry, value: countFor(entry.verdict) }));
              return (
                <Bar
                  label={REASONING_WORDING[language].trigger[trigger]}
                  segments={segments}
                  scale={countOf(own)}
                  figure={say.changed(grouped(countFor("correct")), grouped(countOf(own)))}
                  note={itemised(segments)}
                />
              );
            })}
          </div>
          <Legend entries={entries} />
        </>
      )}
    </Card>
  );
}
