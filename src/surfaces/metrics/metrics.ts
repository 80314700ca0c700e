// Every name and label here is a promise. None may hold a chat, a person or a task.
import { type Availability, isOff } from "../../reasoning/availability.ts";
import { reachedLimit } from "../../settings/budget.ts";
import type { Policy } from "../../settings/policy.ts";
import type { LastFault } from "../../store/shared.ts";
import type { ModelUsage, Outlay } from "../../store/shared-spend.ts";
import type { Totals } from "../../store/shared-totals.ts";
import { SECOND } from "../../support/clock.ts";
import { type Callee, findCallee } from "../../vocabulary/calls.ts";
import type { Metric, Sample } from "./exposition.ts";

const metric =
  (type: Metric["type"]) =>
  (name: string, help: string, samples: Sample[] | number): Metric => ({
    name: `xiaren_${name}`,
    type,
    help,
    samples: typeof samples === "number" ? [{ value: samples }] : samples,
  });
const [counter, gauge, summary] = [metric("counter"), metric("gauge"), metric("summary")];

export const workMetrics = ({ tasks, advisors, verdicts }: Totals): Metric[] => [
  counter("tasks_total", "Tasks begun.", tasks),
  counter(
    "consultations_total",
    "Consultations that have ended.",
    advisors.map(({ advisor, status, count }) => ({ labels: { advisor, status }, value: count })),
  ),
  summary(
    "consultation_duration_seconds",
    "Time taken by completed consultations.",
    advisors
      .filter(({ status }) => status === "completed")
      .flatMap(({ advisor, timed, totalMs }): Sample[] => [
        { suffix: "_sum", labels: { advisor }, value: totalMs / SECOND },
        { suffix: "_count", labels: { advisor }, value: timed },
      ]),
  ),
  counter(
    "verdicts_total",
    "Verdicts on doubted drafts and answers, under each trigger that fired.",
    verdicts.map(({ trigger, verdict, count }) => ({ labels: { trigger, verdict }, value: count })),
  ),
];

export function healthMetrics(advisors: Availability[], faults: LastFault[], apiCallees: Callee[]): Metric[] {
  const on = advisors.filter((advisor) => !isOff(advisor));
  const callees: Callee[] = [
    ...on.map(({ id }) => ({ role: "advisor" as const, name: id })),
    ...apiCallees.filter(({ role }) => role !== "advisor"),
  ];
  return [
    gauge(
      "advisor_available",
      "Whether an advisor that is set up may be asked now.",
      on.map(({ id, status }) => ({ labels: { advisor: id }, value: Number(status === "available") })),
    ),
    gauge(
      "consecutive_failures",
      "Calls that have failed since the last that succeeded.",
      callees.map(({ role, name }) => ({
        labels: { role, name },
        value: findCallee(faults, { role, name })?.inARow ?? 0,
      })),
    ),
  ];
}

export function spendMetrics(usage: ModelUsage[], { spent, held }: Outlay, policy: Policy): Metric[] {
  const byModel = (value: (usage: ModelUsage) => number, labels = {}): Sample[] =>
    usage.map((one) => ({ labels: { provider: one.provider, model: one.model, ...labels }, value: value(one) }));
  return [
    counter(
      "model_calls_total",
      "Calls that a vendor may bill, searches included.",
      byModel(({ calls }) => calls),
    ),
    counter(
      "unpriced_calls_total",
      "Calls to a model that has no price.",
      byModel(({ unpricedCalls }) => unpricedCalls),
    ),
    counter("tokens_total", "Tokens, as reported or else estimated.", [
      ...byModel(({ inputTokens }) => inputTokens, { direction: "input" }),
      ...byModel(({ outputTokens }) => outputTokens, { direction: "output" }),
    ]),
    counter(
      "spend_yuan_total",
      "Spend at the known prices.",
      byModel(({ yuan }) => yuan),
    ),
    gauge("budget_limit_yuan", "The daily budget.", policy.dailyBudgetYuan),
    gauge("budget_spent_yuan", "Spent today.", spent),
    gauge("budget_held_yuan", "Set aside for calls under way.", held),
    gauge(
      "budget_stopped",
      "Whether today's spend has stopped this for everyone.",
      (["consulting", "answering"] as const).map((purpose) => ({
        labels: { purpose },
        value: reachedLimit(policy, { total: spent }, purpose) ? 1 : 0,
      })),
    ),
  ];
}
