import { and, asc, desc, eq, gt, lt } from "drizzle-orm";
import type { Clock } from "../support/clock.ts";
import type { Database } from "./database.ts";
import { atMost, given, prepared } from "./prepared.ts";
import { dataTableParts, dataTables } from "./schema/tables.ts";
import { tasks } from "./schema/tasks.ts";

export interface StoredTable {
  name: string;
  columns: string[];
  /** Each is the JSON of some rows, as lists of cells. */
  parts: string[];
}

/** Its rows stay in the store until they are asked for. */
export interface FoundTable extends Omit<StoredTable, "parts"> {
  characters: number;
  parts(): string[];
}

export interface TableStore {
  /** Replaces what the task kept from the same `key`. A name that the task has already is given a number. */
  keep(
    source: { chat: string; task: string; key: string; onlyFor?: string },
    tables: StoredTable[],
  ): { id: number; name: string }[];
  /** Undefined if it is gone, or is not this person's to use in this chat. */
  find(chat: string, asker: string, id: number): FoundTable | undefined;
  /** The conversation's tasks that read a table, by `seq`, newest first. */
  readers(chat: string, conversation: string, range: { after: number; before: number; limit: number }): string[];
  prune(before: number): void;
}

const readers = prepared((db) =>
  db
    .select({ task: tasks.id })
    .from(dataTables)
    // A cross join fixes the order: a chat has far fewer tables than tasks.
    .crossJoin(tasks)
    .where(
      and(
        eq(dataTables.chat, given("chat")),
        eq(tasks.id, dataTables.task),
        eq(tasks.conversation, given("conversation")),
        gt(tasks.seq, given("after")),
        lt(tasks.seq, given("before")),
      ),
    )
    .groupBy(tasks.seq)
    .orderBy(desc(tasks.seq))
    .limit(atMost(given("limit"))),
);

function freeName(name: string, taken: Set<string>): string {
  let free = name;
  for (let number = 2; taken.has(free); number++) free = `${name} (${number})`;
  taken.add(free);
  return free;
}

export function createTableStore({ db, clock }: { db: Database; clock: Clock }): TableStore {
  const partsOf = (id: number): string[] =>
    db
      .select()
      .from(dataTableParts)
      .where(eq(dataTableParts.table, id))
      .orderBy(asc(dataTableParts.position))
      .all()
      .map(({ rows }) => rows);

  return {
    keep: ({ key: source, ...owner }, tables) =>
      db.transaction(() => {
        const ofTask = eq(dataTables.task, owner.task);
        db.delete(dataTables)
          .where(and(ofTask, eq(dataTables.source, source)))
          .run();
        const others = db.select({ name: dataTables.name }).from(dataTables).where(ofTask).all();
        const taken = new Set(others.map(({ name }) => name));
        return tables.map(({ name, columns, parts }) => {
          const characters = parts.reduce((sum, part) => sum + part.length, 0);
          const row = { ...owner, source, name: freeName(name, taken), columns, characters, createdAt: clock.now() };
          const kept = db.insert(dataTables).values(row).returning({ id: dataTables.id, name: dataTables.name }).get();
          for (const [position, rows] of parts.entries()) {
            db.insert(dataTableParts).values({ table: kept.id, position, rows }).run();
          }
          return kept;
        });
      }),
    find(chat, asker, id) {
      const found = db
        .select()
        .from(dataTables)
        .where(and(eq(dataTables.id, id), eq(dataTables.chat, chat)))
        .get();
      if (!found || (found.onlyFor ?? asker) !== asker) return undefined;
      const { name, columns, characters } = found;
      return { name, columns, characters, parts: () => partsOf(id) };
    },
    readers: (chat, conversation, range) =>
      readers(db)
        .all({ chat, conversation, ...range })
        .map(({ task }) => task),
    prune: (before) => void db.delete(dataTables).where(lt(dataTables.createdAt, before)).run(),
  };
}
