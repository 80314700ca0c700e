import { gte, type SQL, sql } from "drizzle-orm";
import type { RecordNote } from "../reasoning/note.ts";
import type { ConsultationStatus, Rating, Trigger, Verdict } from "../vocabulary/reasoning.ts";
import type { Database } from "./database.ts";
import { preparedInsert } from "./prepared.ts";
import { tallies } from "./schema/shared.ts";
import { plusInserted } from "./shared-spend.ts";

export interface Statistics {
  /** A consultation counts under each trigger of its assessment, or under `none`. */
  triggers: { trigger: Trigger | "none"; status: ConsultationStatus; count: number }[];
  /** `totalMs` sums the `timed` consultations: those that reported a duration. */
  advisors: { advisor: string; status: ConsultationStatus; count: number; timed: number; totalMs: number }[];
  /** Those begun, whether or not they have been deleted since. */
  tasks: number;
  /** Rated answers by the confidence that was stated of their drafts, or null where none was. */
  ratings: { confidence: number | null; rating: Rating; count: number }[];
  /** A round's verdict counts under each of its triggers. */
  verdicts: { trigger: Trigger; verdict: Verdict; count: number }[];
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

const UNTIMED = { timed: 0, totalMs: 0 };

/** An earlier release divided this chart by confidence and by feedback. Only its sum is read, which is the same. */
export function tallyTask(db: Database, day: string): void {
  add(db, { day, chart: "confidence", item: "", outcome: "unknown", count: 1, ...UNTIMED });
}

/** The confidence is kept as it was stated, so that the chart can be divided at any threshold. */
export function tallyRating(db: Database, day: string, confidence: number | null, rating: Rating, count: 1 | -1): void {
  add(db, { day, chart: "rating", item: String(confidence ?? ""), outcome: rating, count, ...UNTIMED });
}

export function tallyVerdict(db: Database, day: string, verdict: Verdict, triggers: Trigger[]): void {
  for (const item of triggers) add(db, { day, chart: "verdict", item, outcome: verdict, count: 1, ...UNTIMED });
}

export type TallySum = Omit<typeof tallies.$inferSelect, "day">;

export const tallySums = (db: Database, among: SQL | undefined): TallySum[] =>
  db
    .select({
      chart: tallies.chart,
      item: tallies.item,
      outcome: tallies.outcome,
      count: sql<number>`sum(${tallies.count})`,
      timed: sql<number>`sum(${tallies.timed})`,
      totalMs: sql<number>`total(${tallies.totalMs})`,
    })
    .from(tallies)
    .where(among)
    .groupBy(tallies.chart, tallies.item, tallies.outcome)
    .all();

export function statisticsOf(rows: TallySum[]): Statistics {
  const statistics: Statistics = { triggers: [], advisors: [], tasks: 0, ratings: [], verdicts: [] };
  for (const { chart, item, outcome, count, timed, totalMs } of rows.filter((row) => row.count > 0)) {
    const status = outcome as ConsultationStatus;
    if (chart === "trigger") statistics.triggers.push({ trigger: item as Trigger | "none", status, count });
    else if (chart === "advisor") statistics.advisors.push({ advisor: item, status, count, timed, totalMs });
    else if (chart === "verdict")
      statistics.verdicts.push({ trigger: item as Trigger, verdict: outcome as Verdict, count });
    else if (chart === "rating")
      statistics.ratings.push({ confidence: item ? Number(item) : null, rating: outcome as Rating, count });
    else statistics.tasks += count;
  }
  return statistics;
}

export const statisticsSince = (db: Database, day: string): Statistics =>
  statisticsOf(tallySums(db, gte(tallies.day, day)));
