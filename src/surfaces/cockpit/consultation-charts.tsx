import type { Availability } from "../../reasoning/availability.ts";
import { REASONING_WORDING } from "../../reasoning/wording.ts";
import type { Statistics } from "../../store/shared.ts";
import { SECOND } from "../../support/clock.ts";
import type { Language } from "../../support/language.ts";
import type { ConsultationStatus } from "../../vocabulary/reasoning.ts";
import { Bar, itemised, Legend } from "./charts.tsx";
import { Card, type Element, Empty } from "./layout.tsx";
import { countOf, grouped } from "./numbers.ts";
import { CONSULTATION_TONES } from "./tones.ts";
import { COCKPIT_WORDING } from "./wording.ts";

interface Props {
  statistics: Statistics;
  advisors: Availability[];
  language: Language;
}

const GROUPS = ["good", "warn", "bad", "idle"] as const;

const titleOf = (advisor: string, advisors: Availability[]): string =>
  advisors.find(({ id }) => id === advisor)?.title ?? advisor;

function StatusBars(props: {
  counts: { label: string; status: ConsultationStatus; count: number }[];
  language: Language;
}): Element {
  const { counts, language } = props;
  const text = COCKPIT_WORDING[language];
  if (counts.length === 0) return <Empty>{text.noConsultations}</Empty>;
  const rows = [...new Set(counts.map(({ label }) => label))]
    .map((label) => {
      const own = counts.filter((one) => one.label === label);
      return { label, own, sum: countOf(own) };
    })
    .sort((a, b) => b.sum - a.sum);
  return (
    <>
      <div class="bars">
        {rows.map(({ label, own, sum }) => {
          const segments = GROUPS.map((tone) => ({
            tone,
            value: countOf(own.filter(({ status }) => CONSULTATION_TONES[status] === tone)),
          }));
          const note = itemised(
            own.map(({ status, count }) => ({ name: REASONING_WORDING[language].consultation[status], value: count })),
          );
          return <Bar label={label} segments={segments} scale={rows[0]?.sum ?? 0} figure={grouped(sum)} note={note} />;
        })}
      </div>
      <Legend entries={GROUPS.map((tone) => ({ tone, name: text.groups[tone] }))} />
    </>
  );
}

export function ByTrigger({ statistics, language }: Props): Element {
  const text = COCKPIT_WORDING[language];
  const counts = statistics.triggers.map(({ trigger, ...figures }) => ({
    label: trigger === "none" ? text.noTrigger : REASONING_WORDING[language].trigger[trigger],
    ...figures,
  }));
  return (
    <Card title={text.byTrigger} hint={text.byTriggerHint}>
      <StatusBars counts={counts} language={language} />
    </Card>
  );
}

export function ByAdvisor({ statistics, advisors, language }: Props): Element {
  const counts = statistics.advisors.map((row) => ({ ...row, label: titleOf(row.advisor, advisors) }));
  return (
    <Card title={COCKPIT_WORDING[language].byAdvisor}>
      <StatusBars counts={counts} language={language} />
    </Card>
  );
}

export function TimePerAdvisor({ statistics, advisors, language }: Props): Element {
  const text = COCKPIT_WORDING[language];
  const means = statistics.advisors
    .filter(({ status, timed }) => status === "completed" && timed > 0)
    .map(({ advisor, timed, totalMs }) => ({ name: titleOf(advisor, advisors), value: totalMs / timed / SECOND }))
    .sort((a, b) => a.value - b.value);
  return (
    <Card title={text.timePerAdvisor} hint={text.timeHint}>
      {means.length === 0 ? (
        <Empty>{text.noTimes}</Empty>
      ) : (
        <div class="bars">
          {means.map(({ name, value }) => (
            <Bar
              label={name}
              segments={[{ value, tone: "info" }]}
              scale={means.at(-1)?.value ?? 0}
              figure={`${value.toFixed(1)} ${text.seconds}`}
            />
          ))}
        </div>
      )}
    </Card>
  );
}
