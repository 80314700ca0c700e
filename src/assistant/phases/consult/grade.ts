import { gradeByForm, retractsByForm } from "../../../protocol/grading.ts";
import { withoutMarkers } from "../../../protocol/markers.ts";
import { stockFollowUp } from "../../../protocol/question.ts";
import { followUpNeed } from "../../../protocol/review.ts";
import type { ConsultationEvent } from "../../../protocol/state.ts";
import type { Consultation } from "../../../store/consultations.ts";
import type { Opinion } from "../../../store/schema/consultations.ts";
import { abridge } from "../../../support/abridge.ts";
import { judge } from "../../calls/call-model.ts";
import { anonymous } from "../../context/anonymous.ts";
import { describeAttempt, failedAttemptsOf } from "../../context/attempts.ts";
import { historyOf } from "../../context/conversation.ts";
import { contradictionOf, requestOf } from "../../context/job-input.ts";
import { conversationOf } from "../../rounds/advice.ts";
import type { PhaseWork } from "../../task/phase-work.ts";
import { type GradeInput, gradeMessages, gradeReply } from "./prompt.ts";

export interface Graded {
  event: Extract<ConsultationEvent, { type: "graded" }>;
  opinion: Opinion;
}

const REQUEST_CHARACTERS = 3000;
const ASIDE_CHARACTERS = 600;

function gradeInput(work: PhaseWork, consultation: Consultation): GradeInput {
  const short = (text: string): string => abridge(text, ASIDE_CHARACTERS);
  const others = work.consultations().filter(({ id }) => id !== consultation.id);
  const rivals = [contradictionOf(work), ...others.map(({ notes }) => notes.opinion?.summary)];
  return {
    said_earlier: work.draft.withoutHistory ? [] : historyOf(work).map(({ task }) => short(task.request.text)),
    request: abridge(requestOf(work), REQUEST_CHARACTERS),
    your_answer: short(work.answer?.text ?? work.draft.text),
    failed_attempts: failedAttemptsOf(work).map((attempt) => short(describeAttempt(attempt))),
    rivals: rivals.flatMap((claim) => (claim ? short(claim) : [])),
    conversation: conversationOf(work, consultation),
    shown_so_far: consultation.notes.opinion?.forUser,
  };
}

export async function grade(work: PhaseWork, consultation: Consultation): Promise<Graded> {
  const { language } = work.task;
  const { exchange, planExchange } = consultation.state;
  const input = gradeInput(work, consultation);
  const { conversation, shown_so_far } = input;
  const judged = await judge(
    work,
    "grade",
    gradeMessages(input, followUpNeed(consultation.state), language),
    gradeReply,
  );
  if (judged.ok) {
    const { grade, open, retracts, follow_up, for_user, ...opinion } = judged.value;
    const forUser = for_user || (retracts ? undefined : shown_so_far);
    const worded = withoutMarkers(anonymous(work, follow_up));
    const isNew = worded && !conversation.some(({ question }) => question === worded);
    const followUp = isNew ? worded : stockFollowUp(exchange, grade === "valid", language);
    return {
      event: { type: "graded", grade, open, retracts, followUp },
      opinion: { by: "model", ...opinion, forUser },
    };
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
    opinion: {
      by: "rules",
      forUser: retracts ? undefined : shown_so_far,
      stance: "inconclusive",
      risks: [],
      actions: [],
    },
  };
}
