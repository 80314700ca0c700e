import { z } from "zod";
import type { ModelMessage } from "../../../models/model.ts";
import type { Language } from "../../../support/language.ts";
import { jobMessages, optionalText, requiredText, sentences } from "../../calls/frame.ts";
import type { JobInput } from "../../context/job-input.ts";
import { VERDICT_FIELDS, verdict } from "../verdict.ts";

const INSTRUCTIONS = `No other AI can review this, so review your own draft, step by step. Run the smallest experiment if a tool can.
{"hypothesis":"…","alternative":"…","assumptions":["…"],"falsifier":"…","experiment":"…","reason":"…","verdict":"keep|correct|undecided","answer":"…"}
- hypothesis and alternative: what you believe, and the strongest rival to it
- assumptions: each with its evidence, or that it has none
- falsifier: what would show that you are wrong
- experiment: the smallest one, and its result only if a tool really ran it
${VERDICT_FIELDS}
second_opinion, if given, is what another model answered without seeing your draft.`;

export const reviewMessages = (input: JobInput, language: Language): ModelMessage[] =>
  jobMessages("review", INSTRUCTIONS, language, input);

export const reviewReply = z.object({
  hypothesis: optionalText,
  alternative: optionalText,
  assumptions: sentences,
  falsifier: optionalText,
  experiment: optionalText,
  verdict,
  reason: optionalText,
  answer: requiredText,
});

export type ReviewReply = z.infer<typeof reviewReply>;
