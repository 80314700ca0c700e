import type { TaskCount } from "../../store/task-search.ts";
import type { Language } from "../../support/language.ts";
import { TASK_OUTCOMES, type TaskOutcome } from "../../vocabulary/outcomes.ts";
import { Badge, type Element } from "./layout.tsx";
import { countOf, grouped } from "./numbers.ts";
import { pathOfQuery, type TaskQuery } from "./task-query.ts";
import { TASKS_WORDING } from "./tasks-wording.ts";
import { OUTCOME_TONES } from "./tones.ts";

export const OutcomeBadge = ({ outcome, language }: { outcome: TaskOutcome; language: Language }): Element => (
  <Badge tone={OUTCOME_TONES[outcome]}>{TASKS_WORDING[language].outcomes[outcome]}</Badge>
);

/** How many tasks had each outcome. Each figure leads to those tasks, among the ones that `query` finds. */
export function Outcomes(props: { counts: TaskCount[]; query: TaskQuery; language: Language }): Element {
  const { counts, query } = props;
  const say = TASKS_WORDING[props.language];
  const chip = (outcome: TaskOutcome | undefined): Element | false => {
    const count = countOf(counts.filter((row) => !outcome || row.outcome === outcome));
    const isChosen = outcome !== undefined && outcome === query.outcome;
    return (
      (count > 0 || isChosen) && (
        <a
          class={`badge ${outcome ? OUTCOME_TONES[outcome] : "idle"}`}
          href={pathOfQuery({ ...query, outcome })}
          aria-current={isChosen ? "true" : undefined}
        >
          {`${outcome ? say.outcomes[outcome] : say.all} ${grouped(count)}`}
        </a>
      )
    );
  };
  return <p class="facts outcomes">{[undefined, ...TASK_OUTCOMES].map(chip)}</p>;
}
