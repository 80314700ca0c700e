import type { Consultation } from "../../../store/consultations.ts";
import type { Outcome } from "../../../store/task-state.ts";
import { judge } from "../../calls/call-model.ts";
import { briefOf, NO_VERDICT, verdictOf } from "../../context/job-input.ts";
import { planOf } from "../../rounds/consultations.ts";
import { finish } from "../../rounds/finish.ts";
import { closeProtocol, concludeRound, recordable } from "../../rounds/rounds.ts";
import type { PhaseWork } from "../../task/phase-work.ts";
import { conversationOf } from "../consult/grade.ts";
import { isConfirmed, OUT_OF_TIME } from "../plan/plan.ts";
import { type ConcludeInput, type ConcludeReply, concludeMessages, concludeReply } from "./prompt.ts";

const BY_RULES = {
  zh: "助手的模型不可用或没有给出可用的 JSON，按规则直接采用顾问的方案，未经权衡。",
  en: "The assistant's model was down or gave no usable JSON, so by plain rules the advisor's plan is the answer, unweighed.",
};

const WEIGHED = { zh: "权衡了顾问的意见和自己的草稿。", en: "The advice was weighed against the draft." };

function settledOf(work: PhaseWork): ConcludeInput["settled"] {
  const question = work.read("disagreement", work.round.disagreement)?.body.discriminating_question;
  const resolution = work.read("resolution", work.round.resolution)?.body;
  if (!question || !resolution) return undefined;
  return { question, experiment: resolution.experiment, outcome: resolution.outcome, favours: resolution.favours };
}

/** The positions that the model reported, if at least two come from sources that really answered. */
function positionsOf(
  reply: ConcludeReply,
  answered: Consultation[],
): { source: string; position: string }[] | undefined {
  const positions = (reply.disagreement?.positions ?? []).flatMap(({ source, position }) => {
    const isOneOf = (...names: (string | undefined)[]): boolean =>
      names.some((name) => name?.toLowerCase() === source.toLowerCase());
    const run = answered.find(({ advisor, title, notes }) => isOneOf(notes.record, advisor, title));
    const known = isOneOf("primary", "assistant", "draft", "self", "me", "我") ? "primary" : run?.notes.record;
    return known ? [[known, { source: known, position: recordable(position) }] as const] : [];
  });
  const distinct = [...new Map(positions).values()];
  return distinct.length >= 2 ? distinct : undefined;
}

/** The advisors' own plans, or after a settled disagreement the one that the evidence favours. */
function answerByRules(work: PhaseWork, answered: Consultation[]): string {
  const settled = settledOf(work);
  if (settled?.favours === "primary") return work.state.outcome?.text || work.draft.text || settled.outcome;
  const favoured = answered.filter(({ notes }) => notes.record === settled?.favours);
  const shown = favoured.length > 0 ? favoured : answered;
  return shown.map((run) => `${shown.length > 1 ? `**${run.title}**\n\n` : ""}${planOf(work, run) ?? ""}`).join("\n\n");
}

function concludeByModel(work: PhaseWork, reply: ConcludeReply): void {
  const outcome: Outcome = {
    basis: "reviewed",
    text: reply.answer,
    verdict: verdictOf(reply),
    leftToUser: reply.left_to_user,
    unverified: reply.unverified,
    risks: reply.risks,
    lesson: reply.lesson,
  };
  concludeRound(work, outcome, {
    rationale: reply.reason || work.say(WEIGHED),
    risks: reply.risks,
    validation_plan: reply.validation_plan,
  });
}

/** Step 6: weighs the advice, and either concludes or finds a disagreement that needs evidence. */
export async function conclude(work: PhaseWork): Promise<void> {
  const answered = work.runs().filter(isConfirmed);
  const tools = await work.services.toolbox(work.signal);
  const input: ConcludeInput = {
    ...briefOf(work),
    advice: answered.map((run) => ({
      source: run.notes.record ?? run.advisor,
      advisor: run.title,
      conversation: conversationOf(work, run).map((exchange, round) =>
        round === 0 ? { ...exchange, question: "(the request)" } : exchange,
      ),
    })),
    settled: settledOf(work),
    tools: tools.map(({ name }) => name),
  };
  const judged = await judge(work, "conclude", concludeMessages(input, work.task.language), concludeReply);
  const reply = judged.ok ? judged.value : undefined;
  work.commit(() => {
    closeProtocol(work, { kind: "finished" });
    const positions = reply && !work.round.disagreement ? positionsOf(reply, answered) : undefined;
    if (positions) {
      const discriminating_question = recordable(reply?.disagreement?.question ?? "");
      const { id } = work.record({
        kind: "disagreement",
        assessment: work.round.assessment,
        positions,
        discriminating_question,
      });
      work.patchRound({ disagreement: id });
      return work.goTo("experiment");
    }
    if (reply?.answer) concludeByModel(work, reply);
    else {
      const outcome: Outcome = {
        basis: "reviewed",
        text: answerByRules(work, answered),
        verdict: NO_VERDICT,
        byRules: true,
      };
      concludeRound(work, outcome, { rationale: work.say(BY_RULES) });
    }
    if (work.signal.aborted) work.note(work.say(OUT_OF_TIME));
    // A model that cannot write JSON may still call tools.
    const mayAct = judged.ok ? judged.value.execute : judged.error === "unusable";
    if (mayAct && tools.length > 0 && !work.signal.aborted) work.goTo("execute");
    else finish(work);
  });
}
