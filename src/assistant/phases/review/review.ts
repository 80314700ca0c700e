import type { Outcome } from "../../../store/task-state.ts";
import { readJudgement } from "../../calls/call-model.ts";
import { briefOf, NO_VERDICT, verdictOf } from "../../context/job-input.ts";
import { citeRun, type LoopEnd, recordFailedRuns, runLoop } from "../../loop/tool-loop.ts";
import { planOf } from "../../rounds/consultations.ts";
import { finish } from "../../rounds/finish.ts";
import { closeProtocol, concludeRound } from "../../rounds/rounds.ts";
import type { PhaseWork } from "../../task/phase-work.ts";
import { type ReviewReply, reviewMessages, reviewReply } from "./prompt.ts";

const NOT_REVIEWED = {
  zh: "没有顾问复核，本地复查也没能完成（模型不可用、繁忙或没有给出可用的 JSON），按规则沿用手头的答案。",
  en: "No advisor reviewed this, and the local review could not be done (the model was down, busy or gave no usable JSON), so by plain rules the answer in hand stands.",
};

function workingsOf(work: PhaseWork, reply: ReviewReply): string {
  const steps = [
    [{ zh: "假设：", en: "Hypothesis: " }, reply.hypothesis],
    [{ zh: "最有力的另一种可能：", en: "Strongest alternative: " }, reply.alternative],
    [{ zh: "前提与依据：", en: "Assumptions and evidence: " }, reply.assumptions.join("; ")],
    [{ zh: "什么能推翻它：", en: "What would falsify it: " }, reply.falsifier],
    [{ zh: "最小实验：", en: "Smallest experiment: " }, reply.experiment],
    [{ zh: "结论：", en: "Conclusion: " }, reply.reason],
  ] as const;
  return steps.flatMap(([label, text]) => (text ? work.say(label) + text : [])).join("\n");
}

function closeInFailure(work: PhaseWork): void {
  const failures = work.runs().map(({ title, notes }) => `${title}：${notes.reason}`);
  closeProtocol(work, { kind: "aborted", reason: failures.join("；") });
}

/** A valid answer whose follow-ups failed is still better than none. */
function adoptOpinion(work: PhaseWork): boolean {
  const run = work.runs().find(({ state }) => state.validRound !== undefined);
  const text = run && planOf(work, run);
  if (!run?.notes.record || !text) return false;
  const rationale = work.say({
    zh: `${run.title} 给出了方案，但追问没能完成，所以它只是未经确认的意见。`,
    en: `${run.title} gave a plan, but its follow-ups failed, so it is only an unconfirmed opinion.`,
  });
  const evidence = [{ kind: "prior_external_opinion", reference: run.notes.record } as const];
  work.commit(() => {
    closeInFailure(work);
    concludeRound(
      work,
      { basis: "opinion", text, verdict: NO_VERDICT, unverified: [rationale] },
      { rationale, evidence },
    );
    finish(work);
  });
  return true;
}

async function reviewLocally(work: PhaseWork): Promise<LoopEnd | undefined> {
  const hasAnswer = work.state.outcome?.text || work.draft.text;
  if (work.conditions.turnedAway || !hasAnswer) return { reply: { ok: false, error: "" }, runs: [] };
  const tools = (await work.services.toolbox(work.signal)).filter(({ effect }) => effect === "reads");
  return runLoop(work, { job: "review", messages: reviewMessages(briefOf(work), work.task.language), tools });
}

/** With no advisor's answer in hand, the task concludes on its own evidence. */
export async function review(work: PhaseWork): Promise<void> {
  if (adoptOpinion(work)) return;
  const end = await reviewLocally(work);
  if (!end) return;
  const reply = end.reply.ok ? readJudgement(work, reviewReply, end.reply.value.text) : undefined;
  const outcome: Outcome = reply
    ? { basis: "local_review", text: reply.answer, verdict: verdictOf(reply), workings: workingsOf(work, reply) }
    : { basis: "local_review", text: work.state.outcome?.text || work.draft.text, verdict: NO_VERDICT, byRules: true };
  work.commit(() => {
    closeInFailure(work);
    recordFailedRuns(work, end.runs);
    const grounds = { rationale: outcome.workings || work.say(NOT_REVIEWED), evidence: end.runs.map(citeRun) };
    if (outcome.text) concludeRound(work, outcome, grounds);
    else work.patch({ outcome });
    finish(work);
  });
}
