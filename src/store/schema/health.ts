import { integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { FaultKind, Role } from "../../vocabulary/calls.ts";

/** A row for each callee whose last call failed. */
export const lastFaults = sqliteTable(
  "last_faults",
  {
    role: text("role").$type<Role>().notNull(),
    name: text("name").notNull(),
    at: integer("at").notNull(),
    kind: text("kind").$type<FaultKind>().notNull(),
    detail: text("detail").notNull(),
    /** Null for a call that was made for no task, and once the task is forgotten. */
    task: text("task"),
    inARow: integer("in_a_row").notNull(),
  },
  (table) => [primaryKey({ columns: [table.role, table.name] })],
);
