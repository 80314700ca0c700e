import { statfsSync, statSync } from "node:fs";
import Sqlite from "better-sqlite3";

export type StoreFault = "damaged" | "gone" | "unwritable";

const DAMAGED = /^SQLITE_(CORRUPT|NOTADB)/;
const UNWRITABLE = /^SQLITE_(FULL|IOERR|READONLY|CANTOPEN)/;

// More than a task's commit, so that room for this means room for work.
const PROBE_BYTES = 256 * 1024;

/** Hears of every error of one connection, whoever catches it afterwards. */
export class StoreWatch {
  readonly #inode: number;
  #isDamaged = false;
  #writeFailed = false;

  constructor(private readonly sqlite: Sqlite.Database) {
    this.#inode = statSync(sqlite.name).ino;
    const prepare = this.watching(sqlite.prepare.bind(sqlite));
    sqlite.prepare = ((source: string) => {
      const statement: Sqlite.Statement = prepare(source);
      for (const method of ["run", "get", "all"] as const)
        Object.assign(statement, { [method]: this.watching<unknown[], unknown>(statement[method].bind(statement)) });
      return statement;
    }) as typeof sqlite.prepare;
  }

  /** For what runs no prepared statement of ours, such as a commit. */
  watching<Input extends unknown[], Value>(call: (...input: Input) => Value): (...input: Input) => Value {
    return (...input) => {
      try {
        return call(...input);
      } catch (error) {
        const code = error instanceof Sqlite.SqliteError ? error.code : "";
        this.#isDamaged ||= DAMAGED.test(code);
        this.#writeFailed ||= UNWRITABLE.test(code);
        throw error;
      }
    };
  }

  /** Reads and writes nothing in the database. */
  fault(): StoreFault | undefined {
    try {
      const file = statSync(this.sqlite.name, { throwIfNoEntry: false });
      if (!file?.size || file.ino !== this.#inode) return "gone";
      if (this.#isDamaged) return "damaged";
      const { blocks, bavail, bsize } = statfsSync(this.sqlite.name);
      // Some file systems report no size at all.
      return this.#writeFailed || (blocks > 0 && bavail * bsize < PROBE_BYTES) ? "unwritable" : undefined;
    } catch {
      return "unwritable";
    }
  }

  /** After a failed write, finds out whether writing works again. */
  probe(): void {
    if (!this.#writeFailed || this.#isDamaged) return;
    const write = this.sqlite.transaction(() => {
      this.sqlite.prepare("insert into facts (key, value) values ('probe', zeroblob(?))").run(PROBE_BYTES);
      this.sqlite.prepare("delete from facts where key = 'probe'").run();
    });
    try {
      this.watching(write.immediate)();
      this.#writeFailed = false;
    } catch {
      // The fault stands, and is already reported.
    }
  }
}
