import Sqlite from "better-sqlite3";
import { drizzle } from "drizzle-orm/better-sqlite3";
import { memoryDatabase } from "../support/database.ts";

const EMPTY = memoryDatabase().$client.serialize();

// A scheduled question has still run if its task is forgotten afterwards.
const NOTE_FORGOTTEN = `
  create temp table forgotten_tasks (message, request);
  create temp trigger forgetting after delete on tasks
  begin insert into forgotten_tasks values (old.message, old.request); end`;

const noRoom = () => new Sqlite.SqliteError("database or disk is full", "SQLITE_FULL");

/** What a process is asked before it touches anything outside itself. Both throw once it is dead. */
export interface Life {
  assertAlive(): void;
  step<Value>(name: string, happen: () => Value): Value;
}

/** Real SQLite, which outlives the processes that use it. */
export class Disk {
  readonly sqlite = new Sqlite(EMPTY).exec(NOTE_FORGOTTEN);
  /** SQLite may find that there is no room when a statement runs, or only when it commits. */
  full?: "fullAtWrite" | "fullAtCommit";
  readonly #statements = new Map<string, Sqlite.Statement>();

  #statement(sql: string) {
    if (!this.#statements.has(sql)) this.#statements.set(sql, this.sqlite.prepare(sql));
    return this.#statements.get(sql);
  }

  #changes = () => this.#statement("select total_changes()").pluck().get();

  rows = (sql: string, ...parameters: unknown[]) => this.#statement(sql).all(...parameters);

  /** A connection on which each commit that changes a row is a step of `life`. */
  connect(life: Life) {
    const run = (sql: string) => this.#statement(sql).run();
    const commit = () => {
      if (this.full) throw noRoom();
      run("commit");
    };
    const atomically = (work) => {
      life.assertAlive();
      const [nested, before] = [this.sqlite.inTransaction, this.#changes()];
      run(nested ? "savepoint nested" : "begin");
      try {
        const result = work();
        life.assertAlive();
        if (result instanceof Promise) throw new TypeError("Transaction function cannot return a promise");
        const changed = this.#changes() !== before;
        if (changed && (nested ? this.full === "fullAtWrite" : this.full)) throw noRoom();
        if (nested) run("release nested");
        else if (changed) life.step("commit", commit);
        else run("commit");
        return result;
      } catch (error) {
        if (nested) this.sqlite.exec("rollback to nested; release nested");
        else if (this.sqlite.inTransaction) run("rollback");
        throw error;
      }
    };
    const prepare = (sql: string, raw = false) => {
      const statement = this.#statement(sql);
      const method =
        (name: string) =>
        (...parameters) => {
          life.assertAlive();
          const execute = () => (statement.reader ? statement.raw(raw) : statement)[name](...parameters);
          return statement.readonly || (this.sqlite.inTransaction && !this.full) ? execute() : atomically(execute);
        };
      return { run: method("run"), all: method("all"), get: method("get"), raw: () => prepare(sql, true) };
    };
    const transaction = (work) => {
      const begin = (tx) => atomically(() => work(tx));
      return { deferred: begin, immediate: begin, exclusive: begin };
    };
    return drizzle({ client: { prepare, transaction } });
  }
}
