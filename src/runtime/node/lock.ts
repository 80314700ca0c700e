import { mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import Sqlite from "better-sqlite3";
import { SECOND } from "../../support/clock.ts";
import { fail, messageOf, ok, type Result } from "../../support/result.ts";

// How long to wait for the lock. Other commands hold it for a moment, to migrate or to see whether a server runs.
const PATIENCE_MS = 2 * SECOND;

/**
 * Returns the unlock function, or undefined if the lock is held. The operating system frees it however the process
 * ends.
 */
export function tryLock(home: string, timeout: number = PATIENCE_MS): (() => void) | undefined {
  const folder = resolve(home, "state");
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const lock = new Sqlite(join(folder, "server.lock"), { timeout });
  try {
    lock.pragma("journal_mode = MEMORY");
    lock.exec("begin exclusive");
    return () => void lock.close();
  } catch (error) {
    lock.close();
    if (error instanceof Sqlite.SqliteError && error.code === "SQLITE_BUSY") return undefined;
    throw error;
  }
}

export function isServing(home: string): boolean {
  const unlock = tryLock(home, 0);
  unlock?.();
  return unlock === undefined;
}

/** A sentence, if `error` comes from SQLite's native part and not from a file. */
export function bindingProblem(error: unknown): string | undefined {
  const isMissing = messageOf(error).startsWith("Could not locate the bindings file");
  if (!isMissing && (error as NodeJS.ErrnoException).code !== "ERR_DLOPEN_FAILED") return undefined;
  const cause = isMissing ? "was not built at install" : "was built for another Node or another system";
  return (
    `The native part of better-sqlite3 ${cause}. With this Node (${process.version}), run ` +
    "`npm rebuild better-sqlite3` where xiaren is installed (add -g if it is global), with install scripts allowed. " +
    "Compiling needs Python, make and a C++ compiler."
  );
}

/** One server for each data folder. */
export function lockHome(
  home: string,
  whenHeld = `Another xiaren is already running on ${resolve(home)}. Stop it, or give this one its own XIAREN_HOME.`,
): Result<() => void, string[]> {
  try {
    const unlock = tryLock(home);
    return unlock ? ok(unlock) : fail([whenHeld]);
  } catch (error) {
    return fail([
      bindingProblem(error) ??
        `The data folder ${resolve(home)} cannot be used: ${messageOf(error)}. Set XIAREN_HOME to a folder that can be written.`,
    ]);
  }
}
