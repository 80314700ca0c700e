import { existsSync, renameSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import Sqlite from "better-sqlite3";
import { drizzle } from "drizzle-orm/better-sqlite3";
import { migrate } from "drizzle-orm/better-sqlite3/migrator";
import { readMigrationFiles } from "drizzle-orm/migrator";
import type { SQLiteTransactionConfig } from "drizzle-orm/sqlite-core";
import type { Database } from "../../store/database.ts";
import { fail, messageOf, ok, type Result } from "../../support/result.ts";
import { prepareFolder, withdrawPermit } from "./fresh-start.ts";
import { bindingProblem, tryLock } from "./lock.ts";
import { packagePath } from "./package-path.ts";
import { StoreWatch } from "./store-watch.ts";

export interface OpenDatabase {
  db: Database;
  watch: StoreWatch;
  close(): void;
}

const MIGRATIONS = { migrationsFolder: packagePath("migrations") };

function databaseOver(sqlite: Sqlite.Database, watch: StoreWatch): Database {
  function withoutSync<Value>(work: () => Value): Value {
    if (sqlite.inTransaction) return work();
    sqlite.exec("pragma synchronous = NORMAL");
    try {
      return work();
    } finally {
      sqlite.exec("pragma synchronous = FULL");
    }
  }
  const prepareInDriver = (sql: string): Sqlite.Statement => sqlite.prepare(sql);
  const db = drizzle(sqlite);
  // Drizzle would have better-sqlite3 build these wrappers anew for each transaction and savepoint.
  const wrappers = sqlite.transaction((work: (db: Database) => unknown) => work(db));
  const transaction = (
    work: (db: Database) => unknown,
    { behavior = "deferred" }: SQLiteTransactionConfig = {},
  ): unknown => wrappers[behavior](work);
  return Object.assign(db, { transaction: watch.watching(transaction), withoutSync, prepareInDriver });
}

export const databasePath = (home: string): string => resolve(home, "state", "reasoning", "xiaren.db");

/** When each applied migration was generated, which is how Drizzle tells them apart. */
function appliedMigrations(sqlite: Sqlite.Database): number[] {
  const tracked = sqlite.prepare("select 1 from sqlite_master where name = '__drizzle_migrations'").get();
  return tracked ? (sqlite.prepare("select created_at from __drizzle_migrations").pluck().all() as number[]) : [];
}

function snapshot(sqlite: Sqlite.Database, path: string): void {
  // Renamed when whole, so that a snapshot which exists can be trusted.
  const partial = `${path}.partial`;
  rmSync(partial, { force: true });
  sqlite.prepare("vacuum into ?").run(partial);
  renameSync(partial, path);
}

function isNewer(path: string, known: number[]): boolean {
  if (!existsSync(path)) return false;
  // Read-only if a killed process left a write-ahead log: closing a writable connection would merge it into the file.
  const sqlite = new Sqlite(path, { readonly: existsSync(`${path}-wal`) });
  try {
    return appliedMigrations(sqlite).some((migration) => !known.includes(migration));
  } finally {
    sqlite.close();
  }
}

export interface DatabaseOptions {
  /** The caller is the server, and holds the data folder's lock. */
  locked?: boolean;
}

/** False if a server with an older format is using the database. */
function bringUpToDate(sqlite: Sqlite.Database, home: string, format: number, { locked }: DatabaseOptions): boolean {
  if (appliedMigrations(sqlite).length === format) return true;
  const unlock = locked ? undefined : tryLock(home);
  try {
    // Whoever held the lock may have been migrating.
    const applied = appliedMigrations(sqlite).length;
    if (applied === format) return true;
    if (!locked && !unlock) return false;
    if (applied > 0) snapshot(sqlite, `${sqlite.name}.format-${applied}.snapshot`);
    sqlite.pragma("journal_mode = WAL");
    migrate(drizzle(sqlite), MIGRATIONS);
    return true;
  } finally {
    unlock?.();
  }
}

/** Opens the data folder's database, also beside a running server, and migrates it after taking a snapshot. */
export function openDatabase(home: string, options: DatabaseOptions = {}): Result<OpenDatabase, string[]> {
  const path = databasePath(home);
  const known = readMigrationFiles(MIGRATIONS).map(({ folderMillis }) => folderMillis);
  let sqlite: Sqlite.Database | undefined;
  try {
    const loss = prepareFolder(path);
    if (loss) return fail([loss]);
    if (isNewer(path, known)) {
      return fail([
        `${path} was written by a newer xiaren, and was left untouched. Upgrade xiaren, or restore a snapshot from the same folder.`,
      ]);
    }
    const opened = new Sqlite(path);
    sqlite = opened;
    if (!bringUpToDate(opened, home, known.length, options)) {
      opened.close();
      return fail([
        `An older xiaren is running on ${resolve(home)}, and this one has to migrate its database. Stop it first.`,
      ]);
    }
    // Set at every start, because a restored snapshot or backup is not in WAL mode.
    opened.pragma("journal_mode = WAL");
    // Full sync lets an acknowledged event survive a power cut. Secure deletion lets /forget remove text from the file.
    opened.pragma("synchronous = FULL");
    opened.pragma("secure_delete = ON");
    opened.pragma("foreign_keys = ON");
    withdrawPermit(path);
    const watch = new StoreWatch(opened);
    return ok({ db: databaseOver(opened, watch), watch, close: () => void opened.close() });
  } catch (error) {
    sqlite?.close();
    const cause = error instanceof Error && error.cause ? error.cause : error;
    const remedy = existsSync(path)
      ? "Check its permissions and the free space, or restore a backup."
      : "Set XIAREN_HOME to a folder that can be written.";
    return fail([bindingProblem(error) ?? `The database ${path} cannot be opened: ${messageOf(cause)}. ${remedy}`]);
  }
}
