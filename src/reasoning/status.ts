import { z } from "zod";
import { STANDINGS, type Standing } from "../vocabulary/reasoning.ts";
import { isKind, ofKind, type StoredRecord, storedRecordSchema } from "./records.ts";
import { reportOf, tokensOf } from "./report.ts";
import { byRound, standingOf } from "./rounds.ts";

export type Status = {
  state: {
    assessments: (StoredRecord<"assessment"> & { standing: Standing })[];
    consultations: StoredRecord<"consultation">[];
    disagreements: StoredRecord<"disagreement">[];
    conclusions: StoredRecord<"conclusion">[];
    /** Every record, in order. */
    timeline: StoredRecord[];
    tokens: { input_tokens: number; output_tokens: number };
  };
  /** Markdown for a hand-over. The same records always give the same bytes. */
  report: string;
};

const records = z.array(storedRecordSchema);

export const statusSchema = z.object({
  state: z.object({
    assessments: z.array(storedRecordSchema.extend({ standing: z.enum(STANDINGS) })),
    consultations: records,
    disagreements: records,
    conclusions: records,
    timeline: records,
    tokens: z.object({ input_tokens: z.number(), output_tokens: z.number() }),
  }),
  report: z.string(),
});

/** `timeline` holds whole tasks, each in the order of writing. */
export function statusOf(timeline: StoredRecord[]): Status {
  const consultations = ofKind(timeline, "consultation");
  return {
    state: {
      assessments: byRound(timeline).flatMap((round) => {
        const [first] = round;
        return isKind(first, "assessment") ? [{ ...first, standing: standingOf(round) }] : [];
      }),
      consultations,
      disagreements: ofKind(timeline, "disagreement"),
      conclusions: ofKind(timeline, "conclusion"),
      timeline,
      tokens: tokensOf(timeline),
    },
    report: reportOf(timeline),
  };
}
