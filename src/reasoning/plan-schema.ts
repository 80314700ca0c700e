import { z } from "zod";
import { MODES } from "../vocabulary/reasoning.ts";
import { availabilitySchema } from "./availability.ts";

export const planSchema = z.object({
  mode: z.enum(MODES),
  budget: z.int().describe("How many more answers to get"),
  outcome: z.enum(["consult", "decide_locally", "reuse_prior"]),
  reason: z.string(),
  selected: z.array(z.object({ advisor: z.string(), why: z.string() })),
  excluded: z.array(z.object({ advisor: z.string(), status: availabilitySchema.shape.status, reason: z.string() })),
  local_review: z.array(z.string()),
  prior: z.string().optional().describe("With reuse_prior: the id of the conclusion to reuse"),
  suppressed: z.boolean().optional().describe("True when only the mode kept advisors from being asked"),
});

export type Plan = z.infer<typeof planSchema>;
