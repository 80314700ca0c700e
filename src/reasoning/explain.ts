import { z } from "zod";
import { type Body, ofKind, type StoredRecord, storedRecordSchema } from "./records.ts";

export type Explanation = { record: StoredRecord; chain: StoredRecord[] };

export const explanationSchema = z.object({ record: storedRecordSchema, chain: z.array(storedRecordSchema) });

/** The earlier rounds that `round` follows, nearest first. Stops at one in `seen`, or one whose task was forgotten. */
export function* followedBy<Entry extends { body: Body }>(
  round: readonly { body: Body }[],
  roundOf: (assessment: string) => Entry[],
  seen = new Set<string>(),
): Generator<Entry[]> {
  let head = round[0]?.body;
  while (head?.kind === "assessment" && head.follows && !seen.has(head.follows)) {
    seen.add(head.follows);
    const earlier = roundOf(head.follows);
    yield earlier;
    head = earlier[0]?.body;
  }
}

/** The record to explain when given a task's id: its newest conclusion, else its newest record. */
export const outcomeOf = (records: readonly StoredRecord[]): StoredRecord | undefined =>
  ofKind(records, "conclusion").at(-1) ?? records.at(-1);
