import { newConsultation } from "../../../protocol/state.ts";
import type { Availability } from "../../../reasoning/availability.ts";
import type { StoredRecord } from "../../../reasoning/records.ts";
import type { Consultation } from "../../../store/consultations.ts";
import { newId } from "../../../support/ids.ts";
import type { Phrase } from "../../../support/language.ts";
import { overBudget } from "../../calls/budget.ts";
import { finish } from "../../rounds/finish.ts";
import { concludeRound } from "../../rounds/rounds.ts";
import type { PhaseWork } from "../../task/phase-work.ts";

export const OUT_OF_TIME = {
  zh: "已到单个任务 20 分钟的上限，先给出目前最好的答案。",
  en: "The task has reached its limit of 20 minutes; this is the best answer in hand.",
};

export const isConfirmed = ({ state }: Consultation): boolean => state.ending?.cause === "confirmed";

async function whyNobodyMayBeAsked(work: PhaseWork): Promise<Phrase | undefined> {
  if (work.signal.aborted) return OUT_OF_TIME;
  return work.conditions.turnedAway ?? overBudget(work, "consulting");
}

function startRuns(work: PhaseWork, record: StoredRecord<"plan">): void {
  const { runs, clock } = work.services;
  const { assessment, plan, availability } = record.body;
  const task = work.task.id;
  const failed = work.runs().filter((run) => run.plan === work.round.plan && !isConfirmed(run));
  const chosen = plan.selected.map(({ advisor }) => ({
    advisor,
    title: availability.find(({ id }) => id === advisor)?.title ?? advisor,
  }));
  failed.forEach(({ id, title, notes }, index) => {
    const next = chosen[index];
    if (next)
      runs.mark({
        task,
        assessment,
        run: id,
        marker: { kind: "switch", from: title, to: next.title, reason: notes.reason ?? "" },
      });
  });
  for (const { advisor, title } of chosen) {
    const id = newId("q");
    runs.create({
      id,
      task,
      assessment,
      plan: record.id,
      advisor,
      title,
      startedAt: clock.now(),
      state: newConsultation(id),
      notes: {},
    });
  }
}

function reuse(work: PhaseWork, prior: StoredRecord<"conclusion">, rationale: string): void {
  // A record's decision is capped; the task holds the whole answer.
  const task = work.services.tasks.get({ chat: work.task.chat }, prior.task);
  const text = task?.state.round?.conclusion === prior.id ? task.state.outcome?.text : undefined;
  concludeRound(
    work,
    { basis: "reused", text: text ?? prior.body.decision },
    { rationale, evidence: [{ kind: "record", reference: prior.id }] },
  );
  // Whoever asks for a picture again wants the picture, not to read how the last one was made.
  const wasCarriedOut = work.services.toolRuns
    .ofTask(prior.task)
    .some(({ loop }) => loop === `execute ${prior.body.assessment}`);
  if (wasCarriedOut) work.goTo("execute");
  else finish(work);
}

/** Decides who is asked. Failover comes back here. */
export async function plan(work: PhaseWork): Promise<void> {
  const obstacle = await whyNobodyMayBeAsked(work);
  const found = await work.services.roster.availability(work.task.language);
  const availability = found.map(
    (advisor): Availability =>
      obstacle && advisor.status === "available"
        ? { ...advisor, status: "disabled", reason: work.say(obstacle) }
        : advisor,
  );
  work.commit(() => {
    const record = work.record({ kind: "plan", assessment: work.round.assessment }, { availability });
    const { plan } = record.body;
    startRuns(work, record);
    work.patchRound({ plan: record.id });
    const prior = work.read("conclusion", plan.prior);
    if (prior) return reuse(work, prior, plan.reason);
    if (obstacle) work.note(work.say(obstacle));
    if (plan.outcome === "consult") return work.goTo("consult");
    work.goTo(work.runs().some(isConfirmed) ? "conclude" : "review");
  });
}
