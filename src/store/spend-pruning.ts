// The rows for single calls. The daily sums hold no task, and stay.
import { and, eq, inArray, lt, notExists } from "drizzle-orm";
import type { Database } from "./database.ts";
import { spend, taskIndex } from "./schema/shared.ts";

const ROWS_AT_ONCE = 200;

export function dropSpendOf(db: Database, task: string): void {
  db.delete(spend).where(eq(spend.task, task)).run();
}

/** Deletes some of the oldest rows that belong to no known task. False once there were none. */
export function dropStraySpend(db: Database, before: number): boolean {
  const oldest = db.select({ seq: spend.seq }).from(spend).orderBy(spend.seq).limit(ROWS_AT_ONCE);
  const ownTask = db.select({ seq: taskIndex.seq }).from(taskIndex).where(eq(taskIndex.task, spend.task));
  const stray = and(inArray(spend.seq, oldest), lt(spend.at, before), notExists(ownTask));
  return db.delete(spend).where(stray).returning({ seq: spend.seq }).all().length > 0;
}
