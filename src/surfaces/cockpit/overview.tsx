import type { DailyUsage, Statistics } from "../../store/shared.ts";
import { type Outlay, sumOf } from "../../store/shared-spend.ts";
import type { ListedTask, TaskCount } from "../../store/task-search.ts";
import { yuan } from "../../support/text.ts";
import { zoneInWords } from "../../support/time-zone.ts";
import { Budget } from "./budget.tsx";
import { Calibration, ChangesByTrigger } from "./calibration.tsx";
import { ByAdvisor, ByTrigger, TimePerAdvisor } from "./consultation-charts.tsx";
import { Advisors, type HealthProps, OwnModels } from "./health.tsx";
import { Card, type Element, Notices } from "./layout.tsx";
import { countOf, grouped } from "./numbers.ts";
import { Outcomes } from "./outcomes.tsx";
import { TASKS } from "./paths.ts";
import { SpendChart, usageOn } from "./spend.tsx";
import { TaskList } from "./task-list.tsx";
import { COCKPIT_WORDING } from "./wording.ts";

const Tile = ({ name, figure }: { name: string; figure: string }): Element => (
  <p class="card">
    <span class="soft">{name}</span>
    <b>{figure}</b>
  </p>
);

interface Props extends HealthProps {
  statistics: Statistics;
  usage: DailyUsage[];
  outlay: Outlay;
  tasks: ListedTask[];
  counts: TaskCount[];
  /** The days that the figures cover, ending today. */
  days: string[];
}

export function Overview(props: Props): Element {
  const { advisors, statistics, usage, outlay, days, policy, language } = props;
  const text = COCKPIT_WORDING[language];
  const consultations = countOf(statistics.advisors);
  const answered = countOf(statistics.advisors.filter(({ status }) => status === "completed"));
  const charted = { statistics, advisors, language };
  return (
    <>
      <div class="heading">
        <h1>{text.overview}</h1>
        <span class="soft">{text.period(days.length, zoneInWords(props.reading.timeZone, language))}</span>
      </div>
      <Notices texts={props.reading.notices} />
      <div class="tiles">
        <Tile name={text.tasks} figure={grouped(countOf(props.counts))} />
        <Tile name={text.consultations} figure={grouped(consultations)} />
        <Tile
          name={text.answered}
          figure={consultations > 0 ? `${Math.round((100 * answered) / consultations)}%` : "–"}
        />
        <Tile name={text.spend} figure={yuan(sumOf(usage).yuan)} />
      </div>
      <Outcomes counts={props.counts} query={{ from: days[0] }} language={language} />
      <Budget today={usageOn(usage, days.at(-1))} {...{ outlay, policy, language }} />
      <OwnModels {...props} />
      <Advisors {...props} />
      <div class="pair">
        <Calibration statistics={statistics} threshold={policy.confidenceThreshold} language={language} />
        <ChangesByTrigger statistics={statistics} language={language} />
        <ByTrigger {...charted} />
        <ByAdvisor {...charted} />
        <SpendChart usage={usage} days={days} language={language} />
        <TimePerAdvisor {...charted} />
      </div>
      <Card title={text.recentTasks} aside={<a href={TASKS}>{text.allTasks}</a>}>
        <TaskList tasks={props.tasks} reading={props.reading} />
      </Card>
    </>
  );
}
