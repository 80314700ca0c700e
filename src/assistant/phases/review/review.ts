import { readJudgement } from "../../calls/call-model.ts";
import { toolsFor } from "../../chat-tools/offered.ts";
import { jobInputOf } from "../../context/job-input.ts";
import { citeRun, recordFailedRuns } from "../../loop/run-evidence.ts";
import { toolLoop } from "../../loop/tool-loop.ts";
import { planOf } from "../../rounds/advice.ts";
import { type Concluding, closeProtocol, concludeRound } from "../../rounds/close.ts";
import { finish } from "../../rounds/finish.ts";
import type { PhaseWork } from "../../task/phase-work.ts";
import { verdictOf } from "../verdict.ts";
import { PHASE_WORDING } from "../wording.ts";
import { type ReviewReply, reviewMessages, reviewReply } from "./prompt.ts";

function workingsOf(work: PhaseWork, reply: ReviewReply): string {
  const say = work.say(PHASE_WORDING).review;
  const steps = [
    [say.hypothesis, reply.hypothesis],
    [say.alternative, reply.alternative],
    [say.assumptions, reply.assumptions.join("; ")],
    [say.falsifier, reply.falsifier],
    [say.experiment, reply.experiment],
    [say.conclusion, reply.reason],
  ] as const;
  return steps.flatMap(([label, text]) => (text ? label + text : [])).join("\n");
}

/** A valid answer whose follow-ups failed is still better than none. */
function opinionInHand(work: PhaseWork): Concluding | undefined {
  for (const consultation of work.consultations()) {
    const [text, reference] = [planOf(work, consultation), consultation.notes.record];
    if (!text || !reference) continue;
    const rationale = work.say(PHASE_WORDING).review.opinion(consultation.title);
    const evidence = [{ kind: "prior_external_opinion", reference } as const];
    return { text, rationale, evidence, verdict: "undecided", unverified: [rationale] };
  }
  return undefined;
}

function end(work: PhaseWork, concluding: Concluding): void {
  const failures = work.consultations().map(({ title, notes }) => `${title}：${notes.reason}`);
  closeProtocol(work, { kind: "aborted", reason: failures.join("；") });
  if (concluding.text) concludeRound(work, concluding);
  finish(work);
}

/** With no advisor's answer in hand, the task concludes on its own evidence. */
export async function review(work: PhaseWork): Promise<void> {
  const opinion = opinionInHand(work);
  if (opinion) return work.commit(() => end(work, opinion));
  const { notReviewed } = work.say(PHASE_WORDING).review;
  const text = work.answer?.text || work.draft.text;
  const unreviewed: Concluding = { text, rationale: notReviewed, verdict: "undecided", byRules: true };
  if (work.conditions.turnedAway || !text) return work.commit(() => end(work, unreviewed));

  const tools = (await toolsFor(work)).filter(({ effect }) => effect === "reads");
  const messages = reviewMessages(jobInputOf(work), work.task.language);
  const looped = await toolLoop(work, { job: "review", messages, tools });
  if (!looped) return;
  const reply = looped.reply.ok ? readJudgement(work, reviewReply, looped.reply.value.text) : undefined;
  const reviewed = reply && {
    text: reply.answer,
    rationale: workingsOf(work, reply) || notReviewed,
    verdict: verdictOf(reply),
    reason: reply.reason,
  };
  work.commit(() => {
    recordFailedRuns(work, looped.runs);
    end(work, { ...(reviewed ?? unreviewed), evidence: looped.runs.map(citeRun) });
  });
}
