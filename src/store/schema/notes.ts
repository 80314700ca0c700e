import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** A chat's standing facts. They belong to no task, so forgetting one leaves them. */
export const notes = sqliteTable(
  "notes",
  {
    seq: integer("seq").primaryKey(),
    id: text("id").notNull(),
    chat: text("chat").notNull(),
    author: text("author").notNull(),
    at: integer("at").notNull(),
    text: text("text").notNull(),
    /** The names in it, to be left out of what advisors see. */
    people: text("people", { mode: "json" }).$type<string[]>().notNull(),
  },
  (table) => [index("notes_by_chat").on(table.chat)],
);
