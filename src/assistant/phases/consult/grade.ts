import { gradeByForm, retractsByForm } from "../../../protocol/grading.ts";
import { withoutMarkers } from "../../../protocol/markers.ts";
import { stockFollowUp } from "../../../protocol/question.ts";
import type { ConsultationEvent } from "../../../protocol/state.ts";
import type { Consultation } from "../../../store/consultations.ts";
import type { Opinion } from "../../../store/schema/consultations.ts";
import { judge } from "../../calls/call-model.ts";
import { anonymous } from "../../context/anonymous.ts";
import { conversationOf } from "../../rounds/consultations.ts";
import type { PhaseWork } from "../../task/phase-work.ts";
import { gradeMessages, gradeReply } from "./prompt.ts";

export interface Graded {
  event: Extract<ConsultationEvent, { type: "graded" }>;
  opinion: Opinion;
}

export async function grade(work: PhaseWork, consultation: Consultation): Promise<Graded> {
  const { language } = work.task;
  const { exchange, planExchange } = consultation.state;
  const conversation = conversationOf(work, consultation);
  const judged = await judge(work, "grade", gradeMessages({ conversation }, language), gradeReply);
  if (judged.ok) {
    const { grade, open, retracts, follow_up, ...opinion } = judged.value;
    const worded = withoutMarkers(anonymous(work, follow_up));
    const isNew = worded && !conversation.some(({ question }) => question === worded);
    const followUp = isNew ? worded : stockFollowUp(exchange, grade === "valid", language);
    return { event: { type: "graded", grade, open, retracts, followUp }, opinion: { by: "model", ...opinion } };
  }
  const reply = conversation.at(-1)?.answer ?? "";
  const form = gradeByForm(reply);
  const retracts = exchange > 0 && retractsByForm(reply);
  // A vague reply to a follow-up does not take back the plan that came before it.
  const grade = form === "direction" && planExchange !== undefined && !retracts ? "valid" : form;
  return {
    event: {
      type: "graded",
      grade,
      open: false,
      retracts,
      followUp: stockFollowUp(exchange, grade === "valid", language),
    },
    opinion: { by: "rules", stance: "inconclusive", risks: [], actions: [] },
  };
}
