import { and, desc, eq, lte, min, sql } from "drizzle-orm";
import type { Database } from "./database.ts";
import { given, prepared } from "./prepared.ts";
import { names } from "./schema/names.ts";

export type Name = typeof names.$inferSelect;

export interface PeopleIn {
  chat: string;
  people: string[];
}

/** Learns the names that are missing or old, as far as a page can wait, and gives all that are known. */
export type LearnNames = (besideAskers?: PeopleIn) => Promise<Name[]>;

const insertPair = prepared((db) =>
  db
    .insert(names)
    .values([
      { chat: given("chat"), id: given("chat") },
      { chat: given("chat"), id: given("person") },
    ])
    .onConflictDoNothing(),
);

/** Notes that the two names will be wanted. */
export const wantNames = (db: Database, chat: string, person: string): void =>
  void insertPair(db).run({ chat, person });

export const allNames = (db: Database): Name[] => db.select().from(names).all();

/** The chats with a name to ask for: those never asked about first, the newest of them foremost. */
export const chatsDue = (db: Database, now: number, limit: number): string[] =>
  db
    .select({ chat: names.chat })
    .from(names)
    .where(lte(names.dueAt, now))
    .groupBy(names.chat)
    .orderBy(min(names.dueAt), desc(sql`max(rowid)`))
    .limit(limit)
    .all()
    .map(({ chat }) => chat);

export const namesIn = (db: Database, chat: string): Name[] =>
  db.select().from(names).where(eq(names.chat, chat)).all();

/** A field that is left undefined keeps its value, so a name outlasts its owner's leaving the chat. */
export function updateName(db: Database, chat: string, id: string, change: Partial<Name>): void {
  db.update(names)
    .set(change)
    .where(and(eq(names.chat, chat), eq(names.id, id)))
    .run();
}
