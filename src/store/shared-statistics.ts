import { gte, sql } from "drizzle-orm";
import type { RecordNote } from "../reasoning/note.ts";
import type { ConsultationStatus, Fate, Trigger } from "../vocabulary/reasoning.ts";
import type { Database } from "./database.ts";
import { preparedInsert } from "./prepared.ts";
import { tallies } from "./schema/shared.ts";
import { plusInserted } from "./shared-spend.ts";

export interface Statistics {
  /** A consultation counts under each trigger of its assessment, or under `none`. */
  triggers: { trigger: Trigger | "none"; status: ConsultationStatus; count: number }[];
  /** `totalMs` sums the `timed` consultations: those that reported a duration. */
  advisors: { advisor: string; status: ConsultationStatus; count: number; timed: number; totalMs: number }[];
  /** Tasks by stated confidence in tenths, 0 to 9 with 1.0 in the last; null where none was stated. */
  confidence: { tenth: number | null; fared: Fate; count: number }[];
}

const add = preparedInsert(tallies, (db, tally) =>
  db
    .insert(tallies)
    .values(tally)
    .onConflictDoUpdate({
      target: [tallies.day, tallies.chart, tallies.item, tallies.outcome],
      set: {
        count: plusInserted(tallies.count),
        timed: plusInserted(tallies.timed),
        totalMs: plusInserted(tallies.totalMs),
      },
    }),
);

export function tallyConsultation(
  db: Database,
  day: string,
  { advisor, status, durationMs }: NonNullable<RecordNote["consultation"]>,
  triggers: Trigger[],
): void {
  const one = { day, outcome: status, count: 1, timed: durationMs === undefined ? 0 : 1, totalMs: durationMs ?? 0 };
  add(db, { ...one, chart: "advisor", item: advisor });
  for (const item of triggers.length > 0 ? triggers : ["none"]) add(db, { ...one, chart: "trigger", item });
}

export function tallyFate(db: Database, day: string, confidence: number | null, fared: Fate, count: 1 | -1): void {
  const item = confidence === null ? "" : String(Math.min(9, Math.floor(confidence * 10)));
  add(db, { day, chart: "confidence", item, outcome: fared, count, timed: 0, totalMs: 0 });
}

export function statisticsSince(db: Database, day: string): Statistics {
  const rows = db
    .select({
      chart: tallies.chart,
      item: tallies.item,
      outcome: tallies.outcome,
      count: sql<number>`sum(${tallies.count})`,
      timed: sql<number>`sum(${tallies.timed})`,
      totalMs: sql<number>`total(${tallies.totalMs})`,
    })
    .from(tallies)
    .where(gte(tallies.day, day))
    .groupBy(tallies.chart, tallies.item, tallies.outcome)
    .all();
  const statistics: Statistics = { triggers: [], advisors: [], confidence: [] };
  for (const { chart, item, outcome, count, timed, totalMs } of rows.filter((row) => row.count > 0)) {
    const status = outcome as ConsultationStatus;
    if (chart === "trigger") statistics.triggers.push({ trigger: item as Trigger | "none", status, count });
    else if (chart === "advisor") statistics.advisors.push({ advisor: item, status, count, timed, totalMs });
    else statistics.confidence.push({ tenth: item ? Number(item) : null, fared: outcome as Fate, count });
  }
  return statistics;
}
