import { z } from "zod";

export const CHECK_NAMES = [
  "catalogue",
  "transports",
  "independent_sources",
  "ci_credentials",
  "document_claims",
  "consultations_planned",
  "reviews_recorded",
] as const;

export type CheckName = (typeof CHECK_NAMES)[number];

export const checkReportSchema = z.object({
  ok: z.boolean().describe("There are no findings. A check that was not run has none."),
  checks: z.array(
    z.object({
      name: z.enum(CHECK_NAMES),
      title: z.string(),
      status: z.enum(["passed", "failed", "not_run"]),
      reason: z.string().optional().describe("Why it was not run"),
    }),
  ),
  findings: z.array(z.object({ check: z.enum(CHECK_NAMES), where: z.string(), message: z.string() })),
});

export type CheckReport = z.infer<typeof checkReportSchema>;
