import type { Question } from "../../../advisors/transport.ts";
import type { Ending } from "../../../protocol/state.ts";
import type { Consultation } from "../../../store/consultations.ts";
import { endRun } from "../../rounds/consultations.ts";
import type { PhaseWork } from "../../task/phase-work.ts";
import { isConfirmed } from "../plan/plan.ts";
import { Driver } from "./driver.ts";
import { questionFor } from "./question.ts";

const GONE: Ending = { cause: "failure", failure: { kind: "unavailable", detail: "no longer configured" } };

async function consultOne(
  work: PhaseWork,
  run: Consultation,
  opening: Pick<Question, "text" | "pictures">,
): Promise<void> {
  const { roster } = work.services;
  const advisor = roster.get(run.advisor);
  if (advisor?.presence.status !== "present") return work.commit(() => endRun(work, run, GONE));
  const release = await work.conditions.deadline.excluding(roster.acquire(advisor.id, work.signal));
  if (!release) return work.commit(() => endRun(work, run, { cause: "cancelled" }));
  try {
    work.countTry();
    await new Driver(work, advisor, run, opening).drive();
  } finally {
    release();
  }
}

/** Consults the advisors of the present plan side by side. */
export async function consult(work: PhaseWork): Promise<void> {
  const { roster, reader } = work.services;
  const planned = (): Consultation[] => work.runs().filter((run) => run.plan === work.round.plan);
  const open = planned().filter(({ state }) => state.step !== "ended");
  const attachments = work.attachments();
  const anyoneSees = open.some((run) => roster.get(run.advisor)?.capabilities.includes("vision"));
  const pictures = anyoneSees && attachments.length > 0 ? await reader.pictures(attachments, work.signal) : [];
  const opening = { text: questionFor(work), pictures };
  await Promise.all(open.map((run) => consultOne(work, run, opening)));
  const budget = work.read("plan", work.round.plan)?.body.plan.budget ?? 0;
  work.commit(() => work.goTo(planned().filter(isConfirmed).length >= budget ? "conclude" : "plan"));
}
