import { z } from "zod";
import type { ModelMessage } from "../../../models/model.ts";
import type { Language } from "../../../support/language.ts";
import { flag, jobMessages, optionalText, requiredText } from "../../calls/frame.ts";
import type { JobInput } from "../../context/job-input.ts";
import { LEANING_FIELD, leaning } from "../leaning.ts";

export interface DisputeInput {
  request: string;
  positions: { source: string; position: string }[];
  question: string;
}

const FAVOURS = `- favours: the source, copied exactly, whose position the evidence bears out, "neither" if it refutes them all, or null if it decides nothing`;

const EXPERIMENT = `Positions conflict. Answer the deciding question with your tools: run code, or search for the source that a position cites. Reasoning, memory and a majority are no evidence.
{"experiment":"…","outcome":"…","favours":"…","shown_by":"…",${LEANING_FIELD}}
- experiment and outcome: what you ran, and what it showed, citing a source as [n]
- shown_by: the tool run that showed it, by the id after "Run" at the top of its result
${FAVOURS}. If no tool can decide it, run nothing and give null
- leaning: only when favours is null`;

const WEIGH = `Positions conflict, and the user has now replied to the deciding question. Their reply is the evidence.
{"outcome":"…","favours":"…","cannot_tell":false}
- outcome: what the reply shows
${FAVOURS}
- cannot_tell: the user says that they do not know either, or will not find out (not that they have yet to try)`;

export const experimentMessages = (
  input: DisputeInput & Pick<JobInput, "material">,
  language: Language,
): ModelMessage[] => jobMessages("experiment", EXPERIMENT, language, input);

export const weighMessages = (input: DisputeInput & { user_reply: string }, language: Language): ModelMessage[] =>
  jobMessages("weigh", WEIGH, language, input);

export const findingReply = z.object({
  experiment: optionalText,
  outcome: optionalText,
  favours: requiredText.nullable().catch(null),
  shown_by: optionalText,
  leaning,
  cannot_tell: flag,
});
