import { newConsultation } from "../../../protocol/state.ts";
import type { Availability } from "../../../reasoning/availability.ts";
import { newId } from "../../../support/ids.ts";
import { overBudget } from "../../calls/budget.ts";
import { isConfirmed } from "../../rounds/consultations.ts";
import type { PhaseWork } from "../../task/phase-work.ts";
import { PHASE_WORDING } from "../wording.ts";
import { warnOfMissingAdvisors } from "./missing-advisors.ts";
import { asksTheSame, reuse } from "./reuse.ts";

async function whyNobodyMayBeAsked(work: PhaseWork): Promise<string | undefined> {
  if (work.signal.aborted) return work.say(PHASE_WORDING).outOfTime;
  return work.conditions.turnedAway ?? overBudget(work, "consulting");
}

/** Opens a consultation with each advisor of the newest plan, in the place of those that failed under the one before. */
function startConsultations(work: PhaseWork): void {
  const { consultations } = work.services;
  const { plans, asked } = work.round;
  const [task, assessment] = [work.task.id, work.round.assessment.id];
  const chosen = asked.filter(({ plan }) => plan === plans.at(-1)?.id);
  const failed = work.consultations().filter((one) => one.plan === plans.at(-2)?.id && !isConfirmed(one));
  failed.forEach(({ id, title, notes }, index) => {
    const to = chosen[index]?.title;
    if (!to) return;
    const marker = { kind: "switch", from: title, to, reason: notes.reason ?? "" } as const;
    consultations.mark({ task, assessment, consultation: id, marker });
  });
  for (const { advisor, title, plan } of chosen) {
    const id = newId("q");
    const opening = { startedAt: work.steadyNow(), state: newConsultation(id), notes: {} };
    consultations.create({ id, task, assessment, plan, advisor, title, ...opening });
  }
}

/** Decides who is asked. Failover comes back here. */
export async function plan(work: PhaseWork): Promise<void> {
  const { roster } = work.services;
  const obstacle = await whyNobodyMayBeAsked(work);
  const found = await roster.availability(work.task.language, work.policy.mode);
  const availability = found.map(
    (advisor): Availability =>
      obstacle && advisor.status === "available" ? { ...advisor, status: "disabled", reason: obstacle } : advisor,
  );
  work.commitUnsynced(() => {
    const busy = availability.flatMap(({ id, status }) => (status === "available" && roster.isBusy(id) ? id : []));
    const facts = { availability, busy, isSameQuestion: (task: string) => asksTheSame(work, task) };
    const { plan } = work.record({ kind: "plan", assessment: work.round.assessment.id }, facts).body;
    startConsultations(work);
    const prior = work.read("conclusion", plan.prior);
    if (prior) return reuse(work, prior, plan.reason);
    if (obstacle) work.warn(obstacle);
    else warnOfMissingAdvisors(work);
    if (plan.outcome === "consult") return work.goTo("consult");
    work.goTo(work.consultations().some(isConfirmed) ? "conclude" : "review");
  });
}
