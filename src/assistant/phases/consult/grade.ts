import { gradeByForm } from "../../../protocol/grading.ts";
import { withoutMarkers } from "../../../protocol/markers.ts";
import { stockFollowUp } from "../../../protocol/question.ts";
import type { ConsultationEvent } from "../../../protocol/state.ts";
import type { Consultation } from "../../../store/consultations.ts";
import type { Opinion } from "../../../store/schema/consultations.ts";
import { judge } from "../../calls/call-model.ts";
import { forPrompt } from "../../context/job-input.ts";
import type { PhaseWork } from "../../task/phase-work.ts";
import { gradeMessages, gradeReply } from "./prompt.ts";
import { anonymous } from "./question.ts";

export interface Graded {
  event: Extract<ConsultationEvent, { type: "graded" }>;
  opinion: Opinion;
}

export const conversationOf = (work: PhaseWork, run: Consultation): { question: string; answer: string }[] =>
  work.services.runs
    .exchangesOf(run.id)
    .map(({ question, answer }) => ({ question: forPrompt(question), answer: forPrompt(answer) }));

export async function grade(work: PhaseWork, run: Consultation): Promise<Graded> {
  const { language } = work.task;
  const { round, validRound } = run.state;
  const conversation = conversationOf(work, run);
  const judged = await judge(work, "grade", gradeMessages({ conversation }, language), gradeReply);
  if (judged.ok) {
    const { grade, open, follow_up, ...opinion } = judged.value;
    const worded = withoutMarkers(anonymous(work, follow_up));
    const isNew = worded && !conversation.some(({ question }) => question === worded);
    const followUp = isNew ? worded : stockFollowUp(round, grade === "valid", language);
    return { event: { type: "graded", grade, open, followUp }, opinion: { by: "model", ...opinion } };
  }
  const form = gradeByForm(conversation.at(-1)?.answer ?? "");
  // A vague reply to a follow-up does not take back the plan that came before it.
  const grade = form === "direction" && validRound !== undefined ? "valid" : form;
  return {
    event: { type: "graded", grade, open: false, followUp: stockFollowUp(round, grade === "valid", language) },
    opinion: { by: "rules", stance: "inconclusive", risks: [], actions: [] },
  };
}
