import { index, integer, real, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Language } from "../../support/language.ts";
import type { TaskStatus } from "../../vocabulary/reasoning.ts";
import type { TaskRequest, TaskState } from "../task-state.ts";
import { renamedJson } from "./renamed-json.ts";

const STATE_STORED_AS = {
  stoppedAt: "restedAt",
  earlierQuestion: "origin",
  earlierReadings: "originReadings",
  remarks: "outcome",
  warnings: "notes",
} satisfies Partial<Record<keyof TaskState, string>>;

export const tasks = sqliteTable(
  "tasks",
  {
    seq: integer("seq").primaryKey({ autoIncrement: true }),
    id: text("id").notNull().unique(),
    chat: text("chat").notNull(),
    asker: text("asker").notNull(),
    /** The id of what set the task off: a message, unless `request.originKind` says otherwise. */
    originId: text("message").notNull(),
    /** The thread, else the asker: whose earlier exchanges are this one's context. */
    conversation: text("conversation").notNull(),
    language: text("language").$type<Language>().notNull(),
    status: text("status").$type<TaskStatus>().notNull(),
    /** Starts of the present effect, counted before each. */
    tries: integer("tries").notNull().default(0),
    createdAt: integer("created_at").notNull(),
    /** When a task gives up waiting for a person, or one that is done for its second opinion. */
    expiresAt: integer("expires_at"),
    yuan: real("yuan").notNull().default(0),
    tokens: integer("tokens").notNull().default(0),
    request: text("request", { mode: "json" }).$type<TaskRequest>().notNull(),
    state: renamedJson<TaskState>("state", STATE_STORED_AS).notNull(),
  },
  (table) => [
    index("tasks_by_conversation").on(table.chat, table.conversation, table.seq),
    index("tasks_by_asker").on(table.chat, table.asker, table.seq),
    index("tasks_by_time").on(table.chat, table.createdAt),
    index("tasks_by_message").on(table.chat, table.originId),
    index("tasks_by_status").on(table.status, table.expiresAt),
  ],
);

/** What a user said or pressed about a task after asking it; records cite these as evidence. */
export const statements = sqliteTable(
  "statements",
  {
    id: text("id").primaryKey(),
    task: text("task")
      .notNull()
      .references(() => tasks.id, { onDelete: "cascade" }),
    sender: text("sender").notNull(),
    text: text("text").notNull(),
  },
  (table) => [index("statements_by_task").on(table.task)],
);
