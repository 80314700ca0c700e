import { and, eq, sql } from "drizzle-orm";
import { excerpt } from "../support/text.ts";
import type { Callee, Fault } from "../vocabulary/calls.ts";
import { type Database, unsynced } from "./database.ts";
import { given, prepared } from "./prepared.ts";
import { lastFaults } from "./schema/health.ts";

const DETAIL_LENGTH = 400;

/** How one call ended. Without a fault it succeeded. */
export interface CallNote extends Callee {
  fault?: Fault;
  task?: string;
}

export type LastFault = typeof lastFaults.$inferSelect;

const isCallee = and(eq(lastFaults.role, given("role")), eq(lastFaults.name, given("name")));
const find = prepared((db) => db.select({ at: lastFaults.at }).from(lastFaults).where(isCallee));
const clear = prepared((db) => db.delete(lastFaults).where(isCallee));

export function noteCall(db: Database, { role, name, fault, task }: CallNote, at: number): void {
  if (!fault) {
    // Even a delete that finds nothing would take the write lock.
    if (find(db).get({ role, name })) unsynced(db, () => clear(db).run({ role, name }));
    return;
  }
  const last = { at, kind: fault.kind, detail: excerpt(fault.detail, DETAIL_LENGTH), task: task ?? null };
  const upsert = db
    .insert(lastFaults)
    .values({ role, name, ...last, inARow: 1 })
    .onConflictDoUpdate({
      target: [lastFaults.role, lastFaults.name],
      set: { ...last, inARow: sql`${lastFaults.inARow} + 1` },
    });
  unsynced(db, () => upsert.run());
}

export const allFaults = (db: Database): LastFault[] => db.select().from(lastFaults).all();

/** The fault stays, but not the vendor's words, which may quote the question. */
export function detachFaults(db: Database, task: string): void {
  db.update(lastFaults).set({ task: null, detail: "" }).where(eq(lastFaults.task, task)).run();
}
