import type { FiredTrigger } from "../../../reasoning/records.ts";
import type { Draft } from "../../../store/task-state.ts";
import type { ToolRun } from "../../../store/tool-runs.ts";
import type { Tool } from "../../../tools/tool.ts";
import type { SelfCheck } from "../../calls/self-check.ts";
import { warnOfNeverMade } from "../../chat-tools/refusals.ts";
import { earlierTasks, priorTask } from "../../context/conversation.ts";
import { adoptKnowledge } from "../../context/knowledge.ts";
import { peopleRepeatedIn } from "../../context/people.ts";
import { peopleOf, readingsOf, shownAnswer, wholeQuestion } from "../../context/said.ts";
import { citeRun, recordFailedRuns } from "../../loop/run-evidence.ts";
import { concludeRound } from "../../rounds/close.ts";
import { recordFailedFix } from "../../rounds/failed-fix.ts";
import { finish } from "../../rounds/finish.ts";
import { openRound } from "../../rounds/open.ts";
import type { TaskHandle } from "../../task/handle.ts";
import { citeOrigin } from "../../task/origin.ts";
import type { PhaseWork } from "../../task/phase-work.ts";
import { findTriggers, standsAlone } from "../../triggers/index.ts";
import { reportsFailure } from "../../triggers/user-challenge.ts";
import { wantsSecondOpinion } from "../second-model.ts";
import { PHASE_WORDING } from "../wording.ts";
import { beyondAdvice, highStakes } from "./self-judgement.ts";

interface Drafted {
  draft: Draft;
  selfCheck?: SelfCheck;
  tools: Tool[];
  runs: ToolRun[];
}

const EARLIER_READINGS = 10;

const isFromUser = ({ trigger }: FiredTrigger): boolean =>
  trigger === "explicit_request" || trigger === "user_challenge";

/** A digest that could only apologise has not covered its period, and the next one must. */
function couldNotReadChat(runs: ToolRun[]): boolean {
  const reads = runs.filter(({ tool }) => tool === "read_chat");
  return reads.length > 0 && reads.every(({ status }) => status !== "ok");
}

function judgeDraft(
  work: PhaseWork,
  { draft, selfCheck }: Drafted,
  prior: TaskHandle | undefined,
): { triggers: FiredTrigger[]; named: string[] } {
  const { task, services } = work;
  const answer = prior && shownAnswer(prior);
  const { triggers, named } = findTriggers({
    message: task.request.text,
    previous: prior && answer ? { question: prior.task.request.text, answer } : undefined,
    draft: draft.text,
    draftFailed: draft.failure !== undefined,
    selfCheck,
    threshold: work.policy.confidenceThreshold,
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

/** Whether the message goes on from the prior task, as opposed to merely coming after it. */
function goesOnFrom(work: PhaseWork, triggers: FiredTrigger[]): boolean {
  const { text, quotedTask, attachments } = work.task.request;
  if (triggers.some(({ trigger }) => trigger === "user_challenge") || work.other(quotedTask)) return true;
  return triggers.length > 0 && attachments.length === 0 && !standsAlone(text, work.services.roster.advisors());
}

function storeDraft(
  work: PhaseWork,
  { draft, selfCheck }: Drafted,
  earlier: TaskHandle | undefined,
  history: TaskHandle[],
): void {
  const people = [...(earlier ? peopleOf(earlier.task) : []), ...peopleRepeatedIn(draft.text, work, history)];
  const inherited = selfCheck?.subject || work.task.request.confirms ? undefined : earlier?.state.draft?.subject;
  work.patch({
    earlierQuestion: earlier && wholeQuestion(earlier.task),
    people: people.length > 0 ? [...new Set(people)] : undefined,
    earlierReadings: earlier && readingsOf(earlier.task).slice(-EARLIER_READINGS),
    draft: { ...draft, subject: inherited ?? draft.subject },
  });
  if (draft.withoutHistory) work.warn(work.say(PHASE_WORDING).draft.withoutHistory);
}

/** Stores the draft with its assessment. Without a trigger, that and a plan and a conclusion end the task. */
export async function assess(work: PhaseWork, drafted: Drafted): Promise<void> {
  const { draft, runs } = drafted;
  // Reading a very long draft and storing it are too much for one pass of the event loop.
  await work.services.giveWay?.();
  const availability = await work.services.roster.availability(work.task.language, work.policy.mode);
  const history = earlierTasks(work);
  const prior = priorTask(work, history);
  const judged = judgeDraft(work, drafted, prior);
  const fired = [...judged.triggers, ...highStakes(draft)];
  const earlier = prior && goesOnFrom(work, fired) ? prior : undefined;
  if (earlier) adoptKnowledge(work, earlier);
  const obstacle = beyondAdvice(work, drafted);
  const triggers = obstacle ? fired.filter(({ trigger }) => obstacle.yieldsTo.includes(trigger)) : fired;
  const challenged = fired.some(({ trigger }) => trigger === "user_challenge");
  const fixFailed = drafted.selfCheck?.flags.fix_failed || (challenged && reportsFailure(work.task.request.text));
  const evidence = runs.map(citeRun);
  work.commitUnsynced(() => {
    storeDraft(work, drafted, earlier, history);
    const follows = triggers.some(isFromUser) ? earlier?.state.round?.assessment : undefined;
    openRound(work, { triggers, prefer: judged.named, evidence, follows });
    // This round looks at that answer again, so a second opinion on it could only start a rival round.
    if (follows && earlier?.task.status === "done") earlier.dropSecondOpinion();
    // What they tried is the answer that they quote, even if it has been corrected since.
    const tried = work.other(work.task.request.quotedTask) ?? prior;
    const failedFix = fixFailed && tried && shownAnswer(tried);
    if (failedFix) recordFailedFix(work, failedFix, work.task.request.text, [citeOrigin(work.task)]);
    recordFailedRuns(work, runs);
    warnOfNeverMade(work, runs);
    if (work.task.request.scheduled && couldNotReadChat(runs)) work.services.scheduledTaskFailed(work.task);
    if (obstacle?.remedy && triggers.length === 0) work.warn(obstacle.remedy);
    if (triggers.length > 0) return work.goTo("plan");
    work.record({ kind: "plan", assessment: work.round.assessment.id }, { availability });
    const say = work.say(PHASE_WORDING).draft;
    concludeRound(work, {
      text: draft.text,
      rationale: obstacle?.rationale ?? (fired.length > 0 ? say.unconsulted : say.noTrigger),
      evidence,
    });
    finish(work);
    if (!obstacle && wantsSecondOpinion(work, availability)) work.awaitSecondOpinion();
  });
}
