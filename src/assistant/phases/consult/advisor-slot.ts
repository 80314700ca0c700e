import type { Advisor } from "../../../advisors/roster.ts";
import type { Consultation } from "../../../store/consultations.ts";
import { ENDED, onAbort, SECOND, sleep } from "../../../support/clock.ts";
import { fail, messageOf, ok, type Result } from "../../../support/result.ts";
import type { Release } from "../../../support/slots.ts";
import type { PhaseWork } from "../../task/phase-work.ts";

const LOOK_AROUND_MS = 3 * SECOND;

/** Whether the next plan would find an idle advisor that can do what `advisor` was chosen for. */
async function hasIdleStandIn(work: PhaseWork, advisor: Advisor): Promise<boolean> {
  const { roster } = work.services;
  const { assessment, plans } = work.round;
  const needed = (assessment.body.capabilities ?? []).filter((name) => advisor.capabilities.includes(name));
  const asked = work.rounds.flatMap((round) => round.asked.map((one) => one.advisor));
  const idle = (plans.at(-1)?.body.plan.excluded ?? []).flatMap(({ advisor: id, status }) =>
    status === "available" && !asked.includes(id) && !roster.isBusy(id) ? id : [],
  );
  if (idle.length === 0) return false;
  return (await roster.availability(work.task.language, work.policy.mode)).some(
    ({ id, status, capabilities }) =>
      idle.includes(id) && status === "available" && needed.every((name) => capabilities.includes(name)),
  );
}

/** Waits for one of the advisor's slots. It gives up for an idle advisor, unless this one was named or has been asked. */
export async function awaitSlot(
  work: PhaseWork,
  advisor: Advisor,
  { state }: Consultation,
): Promise<Result<Release, "busy" | "cancelled">> {
  const { roster, clock, log } = work.services;
  const isNamed = work.round.assessment.body.prefer?.includes(advisor.id);
  const mayGiveUp = !isNamed && state.step === "new" && roster.isBusy(advisor.id);
  const waiting = new AbortController();
  const stopListening = onAbort(work.signal, () => waiting.abort());
  async function lookAround(): Promise<void> {
    while (await sleep(clock, LOOK_AROUND_MS, waiting.signal)) {
      if (await hasIdleStandIn(work, advisor)) waiting.abort();
    }
  }
  if (mayGiveUp)
    lookAround().catch((error) => log.warn({ task: work.task.id, error: messageOf(error) }, "advisors not compared"));
  const release = await work.conditions.deadline.excluding(roster.acquire(advisor.id, waiting.signal));
  stopListening();
  waiting.abort(ENDED);
  return release ? ok(release) : fail(work.signal.aborted ? "cancelled" : "busy");
}
