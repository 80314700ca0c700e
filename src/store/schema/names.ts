import { integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Phrase } from "../../support/language.ts";

/** A row for each chat that has had a task, and one for each person whom the cockpit shows in it. */
export const names = sqliteTable(
  "names",
  {
    chat: text("chat").notNull(),
    /** The person's id, or the chat's own. */
    id: text("id").notNull(),
    name: text("name"),
    /** The chat is one person's with the bot, and has no name. */
    isDirect: integer("is_direct", { mode: "boolean" }).notNull().default(false),
    /** When the platform may be asked next. */
    dueAt: integer("due_at").notNull().default(0),
    /** What an administrator can do about the last failure to learn it. */
    problem: text("problem", { mode: "json" }).$type<Phrase>(),
  },
  (table) => [primaryKey({ columns: [table.chat, table.id] })],
);
