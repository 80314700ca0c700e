import { z } from "zod";
import type { ModelMessage } from "../../../models/model.ts";
import type { Language } from "../../../support/language.ts";
import { GRADES } from "../../../vocabulary/exchanges.ts";
import { STANCES } from "../../../vocabulary/reasoning.ts";
import { choice, flag, jobMessages, optionalText, sentences } from "../../calls/frame.ts";

export interface GradeInput {
  /** The first question holds the user's need and the assistant's own tries. */
  conversation: { question: string; answer: string }[];
}

const INSTRUCTIONS = `You consulted another AI. Judge the conversation so far, and word the next follow-up.
{"grade":"${GRADES.join("|")}","open":false,"retracts":false,"follow_up":"…","summary":"…","stance":"${STANCES.join("|")}","risks":["…"],"actions":["…"]}
- grade: valid if it now stands by concrete steps or a direct answer; direction if it gave only general advice; unknown if it does not know
- open: something important is still unanswered
- retracts: its last reply takes back, or replaces, advice that it gave before
- follow_up: one short question on feasibility, a missing detail or fit to the user's need
- summary: its answer as it now stands, in a few sentences
- stance: towards the assistant's own try`;

export const gradeMessages = (input: GradeInput, language: Language): ModelMessage[] =>
  jobMessages("grade", INSTRUCTIONS, language, input);

export const gradeReply = z.object({
  grade: choice(...GRADES),
  open: flag,
  retracts: flag,
  follow_up: optionalText,
  summary: optionalText,
  stance: choice(...STANCES).catch("inconclusive"),
  risks: sentences,
  actions: sentences,
});
