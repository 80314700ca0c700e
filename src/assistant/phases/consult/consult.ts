import type { Question } from "../../../advisors/transport.ts";
import type { Ending } from "../../../protocol/state.ts";
import type { Consultation } from "../../../store/consultations.ts";
import { gist } from "../../../support/text.ts";
import { toolsFor } from "../../chat-tools/offered.ts";
import { picturesOf } from "../../context/read.ts";
import { endConsultation, isConfirmed } from "../../rounds/consultations.ts";
import type { PhaseWork } from "../../task/phase-work.ts";
import { awaitSlot } from "./advisor-slot.ts";
import { Driver } from "./driver.ts";
import { attemptsFor, questionFor } from "./question.ts";

const ATTEMPT_CHARACTERS = 30;

const GONE: Ending = { cause: "failure", failure: { kind: "unavailable", detail: "no longer configured" } };

async function consultOne(
  work: PhaseWork,
  consultation: Consultation,
  opening: Pick<Question, "text" | "pictures">,
): Promise<void> {
  const { roster } = work.services;
  const advisor = roster.get(consultation.advisor);
  if (advisor?.presence.status !== "present") return work.commit(() => endConsultation(work, consultation, GONE));
  const slot = await awaitSlot(work, advisor, consultation);
  if (!slot.ok) return work.commit(() => endConsultation(work, consultation, { cause: slot.error }));
  const release = slot.value;
  try {
    work.countTry();
    await new Driver(work, advisor, consultation, opening).drive();
  } finally {
    release();
  }
}

/** Consults the advisors of the present plan side by side. */
export async function consult(work: PhaseWork): Promise<void> {
  const { roster } = work.services;
  const open = work.consultations().filter(({ state }) => state.step !== "ended");
  const anyoneSees = open.some(({ advisor }) => roster.get(advisor)?.capabilities.includes("vision"));
  const opening = {
    text: questionFor(work, await toolsFor(work)),
    pictures: anyoneSees ? await picturesOf(work) : [],
  };
  const attempts = attemptsFor(work).map(({ tried }) => gist(tried, ATTEMPT_CHARACTERS));
  const opened = (consultation: Consultation): Consultation => ({
    ...consultation,
    notes: { attempts, ...consultation.notes },
  });
  await Promise.all(open.map((consultation) => consultOne(work, opened(consultation), opening)));
  const plan = work.round.plans.at(-1);
  const answers = work.consultations().filter((one) => one.plan === plan?.id && isConfirmed(one));
  work.commitUnsynced(() => work.goTo(answers.length >= (plan?.body.plan.budget ?? 0) ? "conclude" : "plan"));
}
