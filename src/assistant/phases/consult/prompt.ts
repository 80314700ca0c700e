import { z } from "zod";
import type { ModelMessage } from "../../../models/model.ts";
import type { FollowUpNeed } from "../../../protocol/review.ts";
import type { Language } from "../../../support/language.ts";
import { GRADES } from "../../../vocabulary/exchanges.ts";
import { STANCES } from "../../../vocabulary/reasoning.ts";
import { choice, flag, jobMessages, optionalText, sentences } from "../../calls/frame.ts";

/** Sent after every reply, so it holds no attachment. */
export interface GradeInput {
  /** What the user said before, which may hold constraints. */
  said_earlier: string[];
  request: string;
  your_answer: string;
  failed_attempts: string[];
  /** What others claim on the same question. */
  rivals: string[];
  conversation: { question: string; answer: string }[];
  /** The last `for_user`. */
  shown_so_far?: string;
}

const FOLLOW_UP =
  "one short question to that AI, which cannot ask the user, on the weakest point: its evidence, feasibility, a missing detail, or fit to the user's constraints. If a rival contradicts it, put that claim and its source to it, without a name";

function instructions(need: FollowUpNeed): string {
  const field = need === "never" ? "" : ',"follow_up":"…"';
  const rule = {
    always: `\n- follow_up: ${FOLLOW_UP}`,
    if_open: `\n- follow_up: "" if the grade is valid and nothing is open or retracted. Else ${FOLLOW_UP}`,
    never: "",
  }[need];
  return `You consulted another AI on the user's request. Judge its advice so far.
{"grade":"valid|direction|unknown","open":false,"retracts":false,"summary":"…","for_user":"…","stance":"supports|opposes|alternative|inconclusive","risks":["…"],"actions":["…"]${field}}
- grade: valid if it now stands by concrete steps or a direct answer; direction if it gave only general advice, or only what has failed already; unknown if it does not know the answer to the request itself (not merely to one follow-up)
- open: something that could change the answer is still unanswered
- retracts: its last reply takes back, or replaces, advice that it gave before
- summary: its position in one sentence
- for_user: its advice as it now stands, said to the user, who has not seen this conversation: the answer first, with its steps and code, and nothing that it took back. "" if shown_so_far still holds
- stance: towards your_answer
- risks, actions: three at most, and often none${rule}`;
}

export const gradeMessages = (input: GradeInput, need: FollowUpNeed, language: Language): ModelMessage[] =>
  jobMessages("grade", instructions(need), language, input);

export const gradeReply = z.object({
  grade: choice(...GRADES),
  open: flag,
  retracts: flag,
  follow_up: optionalText,
  summary: optionalText,
  for_user: optionalText,
  stance: choice(...STANCES).catch("inconclusive"),
  risks: sentences,
  actions: sentences,
});
