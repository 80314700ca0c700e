import type { DailyUsage } from "../../store/shared.ts";
import { sumOf } from "../../store/shared-spend.ts";
import { yuan } from "../../support/text.ts";
import { Columns } from "./charts.tsx";
import { Card, type Element, Empty } from "./layout.tsx";
import { grouped } from "./numbers.ts";
import type { CockpitWording } from "./wording.ts";

export const spentOn = (usage: DailyUsage[], day: string | undefined): number =>
  sumOf(usage.filter((row) => row.day === day)).yuan;

export function SpendChart({
  usage,
  days,
  text,
}: {
  usage: DailyUsage[];
  days: string[];
  text: CockpitWording;
}): Element {
  const models = [...new Set(usage.map(({ model }) => model))]
    .map((model) => ({ model, ...sumOf(usage.filter((row) => row.model === model)) }))
    .sort((a, b) => b.yuan - a.yuan);
  const { unpricedCalls, estimatedCalls } = sumOf(usage);
  const hints = [
    estimatedCalls > 0 && text.estimated(estimatedCalls),
    unpricedCalls > 0 && text.unpriced(unpricedCalls),
  ];
  return (
    <Card title={text.spend} hint={hints.filter(Boolean).join(" ") || undefined}>
      {usage.length === 0 ? (
        <Empty>{text.noSpend}</Empty>
      ) : (
        <>
          <Columns
            title={text.spend}
            columns={days.map((day) => ({ name: day, value: spentOn(usage, day) }))}
            format={yuan}
          />
          <table>
            <tr>
              {[text.model, text.calls, text.tokens, text.spend].map((name) => (
                <th>{name}</th>
              ))}
            </tr>
            {models.map((row) => (
              <tr>
                <td>{row.model}</td>
                <td>{grouped(row.calls)}</td>
                <td>{`${grouped(row.inputTokens)} / ${grouped(row.outputTokens)}`}</td>
                <td>{row.unpricedCalls === row.calls ? "–" : yuan(row.yuan)}</td>
              </tr>
            ))}
          </table>
        </>
      )}
    </Card>
  );
}
