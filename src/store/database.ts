import type { BaseSQLiteDatabase } from "drizzle-orm/sqlite-core";
import { messageOf } from "../support/result.ts";

/**
 * better-sqlite3 on Node, a Durable Object's storage on Workers. Both have one connection, so a query on `db` inside
 * `db.transaction` is part of that transaction. On Workers `run()` returns nothing (use `returning()`), a statement
 * takes at most 100 parameters, a LIKE pattern at most 50 bytes (use `instr()`) and a row about 2 MB.
 */
export type Database = BaseSQLiteDatabase<"sync", unknown> & {
  withoutSync?<Value>(work: () => Value): Value;
  prepareInDriver?(sql: string): DriverStatement;
};

/** What is used of better-sqlite3's own statements. */
interface DriverStatement {
  /** Whether it returns rows. */
  reader: boolean;
  /** Makes each row a list of cells. */
  raw(): DriverStatement;
  run(parameters: unknown[]): unknown;
  get(parameters: unknown[]): unknown;
  all(parameters: unknown[]): unknown[];
}

/**
 * Commits without waiting for the disk; the next ordinary commit takes these writes along. They outlive the process,
 * and a power cut loses only the newest, like a crash just before them. So this is for writes that no ack or effect
 * may count on. Inside a transaction it changes nothing.
 */
export const unsynced = <Value>(db: Database, work: () => Value): Value =>
  db.withoutSync ? db.withoutSync(work) : work();

/** Every query is made for one chat, or for the operator, who sees them all. */
export type Scope = { chat: string } | "operator";

/** A full disk or a held lock, as opposed to a fault in a query: the same write can succeed later. */
export const isStoreOutage = (error: unknown): boolean =>
  /disk is full|disk I\/O|database is locked/.test(messageOf(error)) ||
  (error instanceof Error && error.cause !== undefined && isStoreOutage(error.cause));
