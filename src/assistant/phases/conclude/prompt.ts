import { z } from "zod";
import type { ModelMessage } from "../../../models/model.ts";
import type { Language } from "../../../support/language.ts";
import { flag, jobMessages, optionalText, requiredText, sentences } from "../../calls/frame.ts";
import type { JobInput } from "../../context/job-input.ts";
import { LEANING_FIELD, leaning } from "../leaning.ts";
import { VERDICT_FIELDS, verdict } from "../verdict.ts";

export interface ConcludeInput extends JobInput {
  advice: { source: string; advisor: string; conversation: { question: string; answer: string }[] }[];
  /** Present once evidence has settled a disagreement. */
  settled?: { question: string; experiment: string; outcome: string; favours: string };
  tools: string[];
}

const INSTRUCTIONS = `Weigh the advice against your draft: is it feasible, does it fit this user, and what are the hard parts? Then answer the user.
{"reason":"…","verdict":"keep|correct|undecided","answer":"…","request_met":true|false,"risks":["…"],"left_to_user":["…"],"unverified":["…"],"validation_plan":["…"],"execute":true|false,"lesson":"…","disagreement":null}
${VERDICT_FIELDS}
- request_met: true if the answer itself gives the user what they asked for. False if it refuses, does not know, or they asked for a result that is still to be produced
- left_to_user: what only the user can do. unverified: claims that nothing has tested. validation_plan: how to tell that it worked
- each list holds only what matters to this user and the answer has not said, and is often empty. The answer never says that something was run or done
- execute: true if one of your tools can produce what the user asked for, or test the answer. That happens next
- lesson: one sentence worth remembering for a similar question
- disagreement: null, unless incompatible positions are still held, between advisors or between you and one. Then
  {"positions":[{"source":"primary","position":"…"},{"source":"<an advice's source>","position":"…"}],"question":"the question whose answer would decide it",${LEANING_FIELD}}
  where primary is you. The user reads this in place of an answer, so each position says what to do or believe, and the question is one that a tool or the user can answer. Accepting advice over your draft is no disagreement. How many agree decides nothing: never settle a conflict by counting.
second_opinion, if given, is what another model answered without seeing your draft.
If "settled" is given, evidence has decided: follow it, and give no disagreement.`;

export const concludeMessages = (input: ConcludeInput, language: Language): ModelMessage[] =>
  jobMessages("conclude", INSTRUCTIONS, language, input);

export const concludeReply = z
  .object({
    verdict,
    reason: optionalText,
    answer: optionalText,
    risks: sentences,
    left_to_user: sentences,
    unverified: sentences,
    validation_plan: sentences,
    request_met: z.union([z.boolean(), z.stringbool()]).optional().catch(undefined),
    execute: flag,
    lesson: optionalText,
    disagreement: z
      .object({
        positions: z.array(z.object({ source: requiredText, position: requiredText })).max(10),
        question: requiredText,
        leaning,
      })
      .optional()
      .catch(undefined),
  })
  .refine((reply) => reply.answer || reply.disagreement);

export type ConcludeReply = z.infer<typeof concludeReply>;
