import type { Statistics } from "../../store/shared.ts";
import { FATES, type Fate } from "../../vocabulary/reasoning.ts";
import { Bar, Legend, total } from "./charts.tsx";
import { Card, type Element, Empty } from "./layout.tsx";
import { FATE_TONES } from "./tones.ts";
import type { CockpitWording } from "./wording.ts";

/** Bad outcomes start at the left edge of each bar, so that their shares are easy to compare between rows. */
const WORST_FIRST = FATES.toReversed();

export function Calibration(props: {
  counts: Statistics["confidence"];
  threshold: number;
  text: CockpitWording;
}): Element {
  const { counts, threshold, text } = props;
  const entryOf = (fate: Fate) => ({ name: text.fates[fate], tone: FATE_TONES[fate] });

  function row(tenth: number | null): Element | undefined {
    const countOf = (fate: Fate): number => counts.find((one) => one.tenth === tenth && one.fared === fate)?.count ?? 0;
    const all = total(FATES.map(countOf));
    if (all === 0) return undefined;
    return (
      <Bar
        label={tenth === null ? text.notStated : `${(tenth / 10).toFixed(1)}–${((tenth + 1) / 10).toFixed(1)}`}
        segments={WORST_FIRST.map((fate) => ({ ...entryOf(fate), value: countOf(fate) }))}
        scale={all}
        figure={text.wentWrong(countOf("challenged") + countOf("not_solved"), all)}
      />
    );
  }

  const tenths = Array.from({ length: 10 }, (_, index) => 9 - index);
  return (
    <Card title={text.calibration} hint={text.calibrationHint}>
      {counts.length === 0 ? (
        <Empty>{text.noAnswers}</Empty>
      ) : (
        <>
          <div class="bars">
            {tenths.filter((tenth) => tenth / 10 >= threshold).map(row)}
            <span class="rule">{text.threshold(threshold)}</span>
            {tenths.filter((tenth) => tenth / 10 < threshold).map(row)}
            {row(null)}
          </div>
          <Legend entries={WORST_FIRST.map(entryOf)} />
        </>
      )}
    </Card>
  );
}
