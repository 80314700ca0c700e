import type { Spend } from "../../models/model.ts";
import type { Consultation } from "../../store/consultations.ts";

export type ReportedUsage = Consultation["notes"]["usage"];

/** Adds a call to a record's token counts, which hold only what a transport reported. */
export function withReported(usage: ReportedUsage, spend: Spend): ReportedUsage {
  if (spend.estimated) return usage;
  const { input_tokens = 0, output_tokens = 0 } = usage ?? {};
  return { input_tokens: input_tokens + spend.inputTokens, output_tokens: output_tokens + spend.outputTokens };
}
