import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { AssistantMessage } from "../../models/model.ts";
import { tasks } from "./tasks.ts";

export type ToolRunStatus =
  | "awaiting_approval"
  | "approved"
  | "denied"
  | "started"
  | "ok"
  | "failed"
  | "bad_arguments"
  | "setup"
  | "unavailable"
  /** Nothing was made, and the asker may confirm it. */
  | "proposed"
  /** It had side effects and was in flight when the process stopped. */
  | "unknown";

export const toolRuns = sqliteTable(
  "tool_runs",
  {
    seq: integer("seq").primaryKey(),
    id: text("id").notNull().unique(),
    task: text("task")
      .notNull()
      .references(() => tasks.id, { onDelete: "cascade" }),
    /** Which of the task's tool loops, which model call in it, and which tool call in that. */
    loop: text("loop").notNull(),
    step: integer("step").notNull(),
    position: integer("position").notNull(),
    tool: text("tool").notNull(),
    input: text("input").notNull(),
    status: text("status").$type<ToolRunStatus>().notNull(),
    output: text("output").notNull().default(""),
    /** The owner who approved or denied it, or the asker who confirmed it. */
    decidedBy: text("decided_by"),
  },
  (table) => [index("tool_runs_by_task").on(table.task)],
);

/** The model's turns that called tools, kept while the task is open so that a restart repeats none of them. */
export const loopSteps = sqliteTable(
  "loop_steps",
  {
    task: text("task")
      .notNull()
      .references(() => tasks.id, { onDelete: "cascade" }),
    loop: text("loop").notNull(),
    step: integer("step").notNull(),
    message: text("message", { mode: "json" }).$type<AssistantMessage>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.task, table.loop, table.step] })],
);
