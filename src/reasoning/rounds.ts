import type { Standing } from "../vocabulary/reasoning.ts";
import { ofKind, type StoredRecord, type Submitted } from "./records.ts";

/** An assessment and then every record made about it, in order. */
export type RoundRecords = readonly StoredRecord[];

/** The record that this one is directly about, which is always of the same task. */
export function parentOf(body: Submitted): string | undefined {
  switch (body.kind) {
    case "assessment":
      return undefined;
    case "consultation":
      return body.plan;
    case "resolution":
      return body.disagreement;
    case "validation":
      return body.conclusion;
    default:
      return body.assessment;
  }
}

/** Sorts records, given in order, into threads. An attempt that names no assessment is a thread by itself. */
export function byRound(records: readonly StoredRecord[]): RoundRecords[] {
  const threadOf = new Map<string | undefined, StoredRecord[]>();
  for (const record of records) {
    const thread = threadOf.get(parentOf(record.body)) ?? [];
    thread.push(record);
    threadOf.set(record.id, thread);
  }
  return [...new Set(threadOf.values())];
}

export function unresolvedIn(thread: RoundRecords): StoredRecord<"disagreement">[] {
  const resolved = new Set(ofKind(thread, "resolution").map(({ body }) => body.disagreement));
  return ofKind(thread, "disagreement").filter(({ id }) => !resolved.has(id));
}

/** The newest conclusion counts, and of its validations the newest. */
export function standingOf(thread: RoundRecords): Standing {
  if (unresolvedIn(thread).length > 0) return "disputed";
  const conclusion = ofKind(thread, "conclusion").at(-1);
  if (!conclusion) return ofKind(thread, "plan").length > 0 ? "planned" : "open";
  const validation = ofKind(thread, "validation").findLast(({ body }) => body.conclusion === conclusion.id);
  if (!validation) return "concluded";
  return validation.body.outcome === "pass" ? "validated" : "validation_failed";
}
