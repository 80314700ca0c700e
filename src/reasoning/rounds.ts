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
    case "second_opinion":
      return body.conclusion;
    default:
      return body.assessment;
  }
}

/** Sorts records, given in order, into rounds. An attempt that names no assessment is a round by itself. */
export function byRound(records: readonly StoredRecord[]): RoundRecords[] {
  const roundOf = new Map<string | undefined, StoredRecord[]>();
  for (const record of records) {
    const round = roundOf.get(parentOf(record.body)) ?? [];
    round.push(record);
    roundOf.set(record.id, round);
  }
  return [...new Set(roundOf.values())];
}

export function unresolvedIn(round: RoundRecords): StoredRecord<"disagreement">[] {
  const resolved = new Set(ofKind(round, "resolution").map(({ body }) => body.disagreement));
  return ofKind(round, "disagreement").filter(({ id }) => !resolved.has(id));
}

/** The newest conclusion counts, and of its validations the newest. */
export function standingOf(round: RoundRecords): Standing {
  if (unresolvedIn(round).length > 0) return "disputed";
  const conclusion = ofKind(round, "conclusion").at(-1);
  if (!conclusion) return ofKind(round, "plan").length > 0 ? "planned" : "open";
  const validation = ofKind(round, "validation").findLast(({ body }) => body.conclusion === conclusion.id);
  if (!validation) return "concluded";
  return validation.body.outcome === "pass" ? "validated" : "validation_failed";
}
