import type { Availability } from "../../reasoning/availability.ts";
import { REASONING_WORDING } from "../../reasoning/wording.ts";
import type { DailyUsage, Statistics, TaskSummary } from "../../store/shared.ts";
import { sumOf } from "../../store/shared-spend.ts";
import type { Language } from "../../support/language.ts";
import { yuan } from "../../support/text.ts";
import { Calibration } from "./calibration.tsx";
import { total } from "./charts.tsx";
import { ByAdvisor, ByTrigger, TimePerAdvisor } from "./consultation-charts.tsx";
import { Badge, Card, type Element, Empty } from "./layout.tsx";
import { grouped } from "./numbers.ts";
import { TASKS } from "./paths.ts";
import { SpendChart, spentOn } from "./spend.tsx";
import { TaskList } from "./task-list.tsx";
import { AVAILABILITY_TONES } from "./tones.ts";
import { COCKPIT_WORDING } from "./wording.ts";

function Advisors({ advisors, language }: { advisors: Availability[]; language: Language }): Element {
  const text = COCKPIT_WORDING[language];
  const list = (shown: Availability[]): Element => (
    <ul class="advisors">
      {shown.map(({ id, title, transport, status, reason }) => (
        <li>
          <div class="heading">
            <b>{title}</b>
            <Badge tone={AVAILABILITY_TONES[status]}>{REASONING_WORDING[language].availability[status]}</Badge>
          </div>
          <code class="soft">{`${id} · ${transport}`}</code>
          <p class="soft">{reason}</p>
        </li>
      ))}
    </ul>
  );
  const off = advisors.filter(({ status }) => AVAILABILITY_TONES[status] === "idle");
  const on = advisors.filter((advisor) => !off.includes(advisor));
  return (
    <Card title={text.advisors}>
      {advisors.length === 0 && <Empty>{text.noAdvisors}</Empty>}
      {on.length > 0 && list(on)}
      {off.length > 0 && (
        <details open={on.length === 0}>
          <summary>{text.switchedOff(off.length)}</summary>
          {list(off)}
        </details>
      )}
    </Card>
  );
}

const Tile = ({ name, figure }: { name: string; figure: string }): Element => (
  <p class="card">
    <span class="soft">{name}</span>
    <b>{figure}</b>
  </p>
);

export function Overview(props: {
  advisors: Availability[];
  statistics: Statistics;
  usage: DailyUsage[];
  tasks: TaskSummary[];
  /** The days that the figures cover, ending today. */
  days: string[];
  threshold: number;
  language: Language;
}): Element {
  const { advisors, statistics, usage, days, language } = props;
  const text = COCKPIT_WORDING[language];
  const countOf = (rows: { count: number }[]): number => total(rows.map(({ count }) => count));
  const consultations = countOf(statistics.advisors);
  const answered = countOf(statistics.advisors.filter(({ status }) => status === "completed"));
  const charted = { statistics, advisors, language };
  return (
    <>
      <div class="heading">
        <h1>{text.overview}</h1>
        <span class="soft">{text.period(days.length)}</span>
      </div>
      <div class="tiles">
        <Tile name={text.tasks} figure={grouped(countOf(statistics.confidence))} />
        <Tile name={text.consultations} figure={grouped(consultations)} />
        <Tile
          name={text.answered}
          figure={consultations > 0 ? `${Math.round((100 * answered) / consultations)}%` : "–"}
        />
        <Tile
          name={`${text.spend} · ${text.today(yuan(spentOn(usage, days.at(-1))))}`}
          figure={yuan(sumOf(usage).yuan)}
        />
      </div>
      <Advisors advisors={advisors} language={language} />
      <div class="pair">
        <Calibration counts={statistics.confidence} threshold={props.threshold} text={text} />
        <SpendChart usage={usage} days={days} text={text} />
        <ByTrigger {...charted} />
        <ByAdvisor {...charted} />
        <TimePerAdvisor {...charted} />
        <Card title={text.recentTasks} aside={<a href={TASKS}>{text.allTasks}</a>}>
          <TaskList tasks={props.tasks} language={language} />
        </Card>
      </div>
    </>
  );
}
