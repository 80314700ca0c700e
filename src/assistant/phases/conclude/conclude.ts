import { firedIn, looksAgain } from "../../../reasoning/projection.ts";
import type { Consultation } from "../../../store/consultations.ts";
import { judge } from "../../calls/call-model.ts";
import { toolsFor } from "../../chat-tools/offered.ts";
import { jobInputOf } from "../../context/job-input.ts";
import { conversationOf, planOf, withoutLabels } from "../../rounds/advice.ts";
import { type Concluding, closeProtocol, concludeRound } from "../../rounds/close.ts";
import { isConfirmed } from "../../rounds/consultations.ts";
import { finish } from "../../rounds/finish.ts";
import { recordable } from "../../rounds/recordable.ts";
import type { PhaseWork } from "../../task/phase-work.ts";
import { verdictOf } from "../verdict.ts";
import { PHASE_WORDING } from "../wording.ts";
import { type ConcludeInput, type ConcludeReply, concludeMessages, concludeReply } from "./prompt.ts";

function settledOf({ round }: PhaseWork): ConcludeInput["settled"] {
  const dispute = round.disputes.at(-1);
  if (!dispute?.resolution) return undefined;
  const { experiment, outcome, favours } = dispute.resolution.body;
  return { question: dispute.disagreement.body.discriminating_question, experiment, outcome, favours };
}

/** The id of the record behind a source as the model named it, or `primary`. */
function sourceOf(named: string, answered: Consultation[]): string | undefined {
  const isOneOf = (...names: (string | undefined)[]): boolean =>
    names.some((name) => name?.toLowerCase() === named.toLowerCase());
  if (isOneOf("primary", "assistant", "draft", "self", "me", "我")) return "primary";
  return answered.find(({ advisor, title, notes }) => isOneOf(notes.record, advisor, title))?.notes.record;
}

/** The positions that the model reported, if at least two come from sources that really answered. */
function positionsOf(
  reply: ConcludeReply,
  answered: Consultation[],
): { source: string; position: string }[] | undefined {
  const positions = (reply.disagreement?.positions ?? []).flatMap(({ source, position }) => {
    const known = sourceOf(source, answered);
    return known ? [[known, { source: known, position: recordable(position) }] as const] : [];
  });
  const distinct = [...new Map(positions).values()];
  return distinct.length >= 2 ? distinct : undefined;
}

/** The advisors' own plans, or after a settled disagreement the one that the evidence favours. */
function answerByRules(work: PhaseWork, answered: Consultation[]): string {
  const settled = settledOf(work);
  if (settled?.favours === "primary") return work.answer?.text || work.draft.text || settled.outcome;
  const favoured = answered.filter(({ notes }) => notes.record === settled?.favours);
  const shown = favoured.length > 0 ? favoured : answered;
  return shown.map((one) => `${shown.length > 1 ? `**${one.title}**\n\n` : ""}${planOf(work, one) ?? ""}`).join("\n\n");
}

function concludingOf(work: PhaseWork, reply: ConcludeReply | undefined, answered: Consultation[]): Concluding {
  const say = work.say(PHASE_WORDING).conclude;
  // Unless the model says otherwise, advice alone does not do a job that the draft failed at.
  const unmet =
    !(reply?.request_met ?? !firedIn(work.round, "manual_step", "cannot_solve", "alternative_offered")) || undefined;
  if (!reply?.answer) {
    const reason = looksAgain(work.round) ? say.unweighed : undefined;
    return {
      text: answerByRules(work, answered),
      rationale: say.byRules,
      verdict: "undecided",
      reason,
      unmet,
      byRules: true,
    };
  }
  const text = answered[0] ? withoutLabels(work, answered[0], reply.answer) : reply.answer;
  const { reason, risks, unverified, lesson } = reply;
  return {
    ...{ text, reason, risks, unverified, lesson, unmet },
    rationale: reason || say.weighed,
    verdict: verdictOf(reply),
    leftToUser: reply.left_to_user,
    validationPlan: reply.validation_plan,
  };
}

/** Step 6: weighs the advice, and either concludes or finds a disagreement that needs evidence. */
export async function conclude(work: PhaseWork): Promise<void> {
  const answered = work.consultations().filter(isConfirmed);
  const tools = await toolsFor(work);
  const input: ConcludeInput = {
    ...jobInputOf(work),
    advice: answered.map((consultation) => ({
      source: consultation.notes.record ?? consultation.advisor,
      advisor: consultation.title,
      conversation: conversationOf(work, consultation),
    })),
    settled: settledOf(work),
    tools: tools.map(({ name }) => name),
  };
  const judged = await judge(work, "conclude", concludeMessages(input, work.task.language), concludeReply);
  const reply = judged.ok ? judged.value : undefined;
  work.commit(() => {
    closeProtocol(work, { kind: "finished" });
    const positions = reply && work.round.disputes.length === 0 ? positionsOf(reply, answered) : undefined;
    if (positions) {
      const discriminating_question = recordable(reply?.disagreement?.question ?? "");
      work.record({ kind: "disagreement", assessment: work.round.assessment.id, positions, discriminating_question });
      const { source = "", reason = "" } = reply?.disagreement?.leaning ?? {};
      work.patch({ leaning: { source: sourceOf(source, answered) ?? "", reason } });
      return work.goTo("experiment");
    }
    concludeRound(work, concludingOf(work, reply, answered));
    if (work.signal.aborted) work.warn(work.say(PHASE_WORDING).outOfTime);
    // A model that cannot write JSON may still call tools.
    const mayAct = judged.ok ? judged.value.execute : judged.error === "unusable";
    if (mayAct && tools.length > 0 && !work.signal.aborted) work.goTo("execute");
    else finish(work);
  });
}
