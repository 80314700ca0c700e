import type { FiredTrigger } from "../../../reasoning/records.ts";
import type { Draft } from "../../../store/task-state.ts";
import type { Task } from "../../../store/tasks.ts";
import type { ToolRun } from "../../../store/tool-runs.ts";
import type { SelfCheck } from "../../calls/self-check.ts";
import { answerOf, originOf, peopleOf, readingsOf } from "../../context/conversation.ts";
import { citeRun, needsPerson, recordFailedRuns } from "../../loop/tool-loop.ts";
import { finish } from "../../rounds/finish.ts";
import { concludeRound, openRound } from "../../rounds/rounds.ts";
import type { PhaseWork } from "../../task/phase-work.ts";
import { findTriggers, standsAlone } from "../../triggers/index.ts";

interface Drafted {
  draft: Draft;
  selfCheck?: SelfCheck;
  prior?: Task;
  runs: ToolRun[];
}

const NO_TRIGGER = { zh: "没有触发任何请教条件，草稿即是答案。", en: "No trigger fired, so the draft is the answer." };

const UNCONSULTED = {
  zh: "缺的是权限或配置，请教别人也无济于事，草稿即是答案。",
  en: "What is missing is access or set-up, which no advisor could supply, so the draft is the answer.",
};

const isFromUser = ({ trigger }: FiredTrigger): boolean =>
  trigger === "explicit_request" || trigger === "user_challenge";

function judgeDraft(
  work: PhaseWork,
  { draft, selfCheck, prior, runs }: Drafted,
): { triggers: FiredTrigger[]; named: string[] } {
  const { task, services } = work;
  const { triggers, named } = findTriggers({
    message: task.request.text,
    previous: prior && answerOf(prior) ? { question: prior.request.text, answer: answerOf(prior) } : undefined,
    quotesAnswer: prior !== undefined && prior.id === task.request.quotedTask,
    draft: draft.text,
    draftFailed: draft.failure !== undefined,
    failedAttempts: runs.filter(({ status }) => status === "failed").length,
    selfCheck,
    threshold: services.settings.confidenceThreshold,
    advisors: services.roster.advisors(),
    botName: services.botName(),
  });
  if (!task.request.commanded) return { triggers, named };
  return {
    triggers: [
      { trigger: "explicit_request", by: "rule", words: "/ask" },
      ...triggers.filter(({ trigger }) => trigger !== "explicit_request"),
    ],
    named: task.request.advisor ? [task.request.advisor] : named,
  };
}

/** The task that the message goes on from, as opposed to one that merely came before it. */
function referredTo(work: PhaseWork, prior: Task | undefined, triggers: FiredTrigger[]): Task | undefined {
  const { text, quotedTask, attachments } = work.task.request;
  if (triggers.some(({ trigger }) => trigger === "user_challenge") || prior?.id === quotedTask) return prior;
  return triggers.length > 0 && attachments.length === 0 && !standsAlone(text, work.services.roster.advisors())
    ? prior
    : undefined;
}

/** Stores the draft with its assessment. Without a trigger, that and a plan and a conclusion end the task. */
export async function assess(work: PhaseWork, drafted: Drafted): Promise<void> {
  const { draft, runs } = drafted;
  const judged = judgeDraft(work, drafted);
  const blocked = runs.some(needsPerson) || work.state.readings.some(({ needsSetup }) => needsSetup);
  const triggers = blocked && !draft.failure ? judged.triggers.filter(isFromUser) : judged.triggers;
  const prior = referredTo(work, drafted.prior, triggers);
  const availability = await work.services.roster.availability(work.task.language);
  work.commit(() => {
    // It may have been forgotten while the draft was written.
    const earlier = prior && work.services.tasks.get({ chat: prior.chat }, prior.id);
    const keepsSubject = earlier?.state.draft && !drafted.selfCheck?.subject;
    work.patch({
      origin: earlier && originOf(earlier),
      people: earlier && peopleOf(earlier),
      originReadings: earlier && readingsOf(earlier).slice(-10),
      draft: keepsSubject ? { ...draft, subject: earlier.state.draft?.subject ?? draft.subject } : draft,
    });
    const looksAgain = earlier && triggers.some(isFromUser);
    openRound(work, {
      triggers,
      further: 0,
      prefer: judged.named,
      evidence: runs.map(citeRun),
      follows: looksAgain ? earlier.state.round?.assessment : undefined,
      earlierAnswer: (looksAgain && answerOf(earlier)) || undefined,
      earlierConclusion: looksAgain ? earlier.state.round?.conclusion : undefined,
    });
    recordFailedRuns(work, runs);
    if (triggers.length > 0) return work.goTo("plan");
    work.record({ kind: "plan", assessment: work.round.assessment }, { availability });
    const rationale = work.say(judged.triggers.length > 0 ? UNCONSULTED : NO_TRIGGER);
    concludeRound(work, { basis: "draft", text: draft.text }, { rationale, evidence: runs.map(citeRun) });
    finish(work);
  });
}
