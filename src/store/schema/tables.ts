import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { tasks } from "./tasks.ts";

/** The tables that a task read from a file or a link. Its readings name them by id. */
export const dataTables = sqliteTable(
  "data_tables",
  {
    id: integer("id").primaryKey({ autoIncrement: true }),
    chat: text("chat").notNull(),
    task: text("task")
      .notNull()
      .references(() => tasks.id, { onDelete: "cascade" }),
    /** The file or link that it came from. */
    source: text("source").notNull(),
    name: text("name").notNull(),
    columns: text("columns", { mode: "json" }).$type<string[]>().notNull(),
    /** The one person whose access was checked, for a table that came from a link. */
    onlyFor: text("only_for"),
    characters: integer("characters").notNull(),
    createdAt: integer("created_at").notNull(),
  },
  (table) => [index("data_tables_by_task").on(table.task), index("data_tables_by_chat").on(table.chat)],
);

/** A table's rows as redacted JSON, in pieces that fit a stored row on Workers. */
export const dataTableParts = sqliteTable(
  "data_table_parts",
  {
    table: integer("data_table")
      .notNull()
      .references(() => dataTables.id, { onDelete: "cascade" }),
    position: integer("position").notNull(),
    rows: text("rows").notNull(),
  },
  (table) => [primaryKey({ columns: [table.table, table.position] })],
);
