import type { DailyUsage, Usage } from "../../store/shared.ts";
import { sumOf } from "../../store/shared-spend.ts";
import type { Language } from "../../support/language.ts";
import { yuan } from "../../support/text.ts";
import { Columns } from "./charts.tsx";
import { Card, type Element, Empty } from "./layout.tsx";
import { grouped } from "./numbers.ts";
import { SPEND_WORDING } from "./spend-wording.ts";
import { COCKPIT_WORDING, type CockpitWording } from "./wording.ts";

export const usageOn = (usage: DailyUsage[], day: string | undefined): Usage =>
  sumOf(usage.filter((row) => row.day === day));

const priceOf = (usage: Usage): string => (usage.unpricedCalls === usage.calls ? "–" : yuan(usage.yuan));

function Table({
  heading,
  rows,
  text,
}: {
  heading: string;
  rows: (Usage & { name: string })[];
  text: CockpitWording;
}): Element {
  return (
    <table>
      <tr>
        {[heading, text.calls, text.tokens, text.spend].map((name) => (
          <th>{name}</th>
        ))}
      </tr>
      {rows.map((row) => (
        <tr>
          <td>{row.name}</td>
          <td>{grouped(row.calls)}</td>
          <td>{`${grouped(row.inputTokens)} / ${grouped(row.outputTokens)}`}</td>
          <td>{priceOf(row)}</td>
        </tr>
      ))}
    </table>
  );
}

export function SpendChart(props: { usage: DailyUsage[]; days: string[]; language: Language }): Element {
  const { usage, days, language } = props;
  const [text, say] = [COCKPIT_WORDING[language], SPEND_WORDING[language]];
  const daily = days.map((day) => ({ name: day, ...usageOn(usage, day) }));
  const models = [...new Set(usage.map(({ model }) => model))]
    .map((model) => ({ name: model, ...sumOf(usage.filter((row) => row.model === model)) }))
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
          <Columns columns={daily.map(({ name, yuan: value }) => ({ name, value }))} format={yuan} />
          <details>
            <summary>{say.byDay}</summary>
            <Table heading={say.day} rows={daily.filter(({ calls }) => calls > 0).reverse()} text={text} />
          </details>
          <Table heading={text.model} rows={models} text={text} />
        </>
      )}
    </Card>
  );
}
