// Sums since the beginning. They are asked for every few seconds, so the days that are over are summed once a day.
import { and, eq, gte, inArray, lt, type SQL, sql } from "drizzle-orm";
import type { SQLiteColumn } from "drizzle-orm/sqlite-core";
import { type Database, unsynced } from "./database.ts";
import { createFacts } from "./facts.ts";
import { dailySpend, tallies } from "./schema/shared.ts";
import { EVERYONE, type ModelUsage, sumOf, usageBy } from "./shared-spend.ts";
import { type Statistics, statisticsOf, type TallySum, tallySums } from "./shared-statistics.ts";

/** Ratings are left out, since a later day can move them. */
export interface Totals extends Pick<Statistics, "tasks" | "advisors" | "verdicts"> {
  usage: ModelUsage[];
}

interface Sums {
  tallied: TallySum[];
  usage: ModelUsage[];
}

/** Give it another name if `Sums` changes. */
const FACT = "sums_of_past_days";

function sumsOver(db: Database, days: (day: SQLiteColumn) => SQL): Sums {
  const { provider, model, account, day } = dailySpend;
  const usage = db
    .select({ provider, model, ...usageBy((field) => sql<number>`total(${dailySpend[field]})`) })
    .from(dailySpend)
    .where(and(eq(account, EVERYONE), days(day)))
    .groupBy(provider, model)
    .all();
  const charts = inArray(tallies.chart, ["confidence", "advisor", "verdict"]);
  return { tallied: tallySums(db, and(days(tallies.day), charts)), usage };
}

function sumsBefore(db: Database, first: string): Sums {
  const facts = createFacts(db);
  const kept = facts.get(FACT);
  if (kept?.startsWith(first)) return JSON.parse(kept.slice(first.length)) as Sums;
  const sums = sumsOver(db, (day) => lt(day, first));
  unsynced(db, () => facts.set(FACT, first + JSON.stringify(sums)));
  return sums;
}

function joined<Row>(rows: Row[], keyOf: (row: Row) => string[], add: (one: Row, other: Row) => Row): Row[] {
  const byKey = new Map<string, Row>();
  for (const row of rows) {
    const key = JSON.stringify(keyOf(row));
    const earlier = byKey.get(key);
    byKey.set(key, earlier ? add(earlier, row) : row);
  }
  return [...byKey.values()];
}

/** Nothing may still be added to a day before `first`. */
export function totalsOf(db: Database, first: string): Totals {
  const [past, recent] = [sumsBefore(db, first), sumsOver(db, (day) => gte(day, first))];
  const tallied = joined(
    [...past.tallied, ...recent.tallied],
    ({ chart, item, outcome }) => [chart, item, outcome],
    (a, b) => ({ ...a, count: a.count + b.count, timed: a.timed + b.timed, totalMs: a.totalMs + b.totalMs }),
  );
  const usage = joined(
    [...past.usage, ...recent.usage],
    ({ provider, model }) => [provider, model],
    (a, b) => ({ ...a, ...sumOf([a, b]) }),
  );
  const { tasks, advisors, verdicts } = statisticsOf(tallied);
  return { tasks, advisors, verdicts, usage };
}
