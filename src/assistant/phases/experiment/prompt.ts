import { z } from "zod";
import type { ModelMessage } from "../../../models/model.ts";
import type { Language } from "../../../support/language.ts";
import { jobMessages, optionalText, requiredText } from "../../calls/frame.ts";

export interface DisputeInput {
  request: string;
  positions: { source: string; position: string }[];
  question: string;
}

const FAVOURS = `- favours: the source, copied exactly, whose position the evidence bears out, "neither" if it refutes them all, or null if it decides nothing`;

const EXPERIMENT = `Positions conflict. Answer the deciding question by experiment with your tools. Reasoning, memory and a majority are no evidence.
{"experiment":"…","outcome":"…","favours":"…","shown_by":"…"}
- experiment and outcome: what you ran, and what it showed
- shown_by: the tool run that showed it, by the id after "Run" at the top of its result
${FAVOURS}. If no tool can decide it, run nothing and give null`;

const WEIGH = `Positions conflict, and the user has now replied to the deciding question. Their reply is the evidence.
{"outcome":"…","favours":"…"}
- outcome: what the reply shows
${FAVOURS}`;

export const experimentMessages = (input: DisputeInput, language: Language): ModelMessage[] =>
  jobMessages("experiment", EXPERIMENT, language, input);

export const weighMessages = (input: DisputeInput & { user_reply: string }, language: Language): ModelMessage[] =>
  jobMessages("weigh", WEIGH, language, input);

export const findingReply = z.object({
  experiment: optionalText,
  outcome: optionalText,
  favours: requiredText.nullable(),
  shown_by: optionalText,
});
