import { z } from "zod";
import type { ModelMessage } from "../../../models/model.ts";
import type { Language } from "../../../support/language.ts";
import { choice, jobMessages, optionalText } from "../../calls/frame.ts";
import type { JobInput } from "../../context/job-input.ts";

export interface ExecuteInput extends JobInput {
  plan: string;
  /** Tool runs of this task that succeeded, and must not be repeated. */
  already_done: string[];
}

const INSTRUCTIONS = `Carry the plan out for the user with your tools, as far as it serves their request. Do nothing that the request does not
call for, and repeat nothing that is already done. Then report:
{"outcome":"worked|failed|not_run","shown_by":"…","report":"…"}
- outcome: worked only if a tool's result shows that the user's need is met; not_run if your tools cannot do it
- shown_by: the tool run that shows the outcome, by the id after "Run" at the top of its result
- report: for the user, in Markdown: the result itself, such as the text that was read, or what failed. They see the plan below it, so do not repeat that`;

export const executeMessages = (input: ExecuteInput, language: Language): ModelMessage[] =>
  jobMessages("execute", INSTRUCTIONS, language, input);

export const executeReply = z
  .object({
    outcome: choice("worked", "failed", "not_run").optional().catch(undefined),
    shown_by: optionalText,
    report: optionalText,
  })
  .refine((reply) => reply.outcome || reply.report);
