import { sql } from "drizzle-orm";
import { index, integer, primaryKey, real, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { TaskOutcome } from "../../vocabulary/outcomes.ts";
import type { Rating, Standing, TaskStatus, Trigger } from "../../vocabulary/reasoning.ts";

export const advisorHealth = sqliteTable("advisor_health", {
  advisor: text("advisor").primaryKey(),
  failuresInARow: integer("failures_in_a_row").notNull(),
  failedAt: integer("failed_at").notNull(),
  authFailedAt: integer("auth_failed_at").notNull(),
  neededHumanAt: integer("needed_human_at").notNull(),
  limitedUntil: integer("limited_until").notNull(),
});

/** One row for each paid model call. */
export const spend = sqliteTable(
  "spend",
  {
    seq: integer("seq").primaryKey(),
    at: integer("at").notNull(),
    chat: text("chat"),
    user: text("user"),
    task: text("task"),
    purpose: text("purpose").notNull(),
    provider: text("provider").notNull(),
    model: text("model").notNull(),
    inputTokens: integer("input_tokens").notNull(),
    outputTokens: integer("output_tokens").notNull(),
    yuan: real("yuan"),
    estimated: integer("estimated", { mode: "boolean" }).notNull().default(false),
  },
  (table) => [index("spend_by_task").on(table.task)],
);

/** The calls summed by day, in the bot's zone. An account is `all`, `chat:ID` or `user:ID`. */
export const dailySpend = sqliteTable(
  "daily_spend",
  {
    account: text("account").notNull(),
    day: text("day").notNull(),
    provider: text("provider").notNull(),
    model: text("model").notNull(),
    calls: integer("calls").notNull(),
    unpricedCalls: integer("unpriced_calls").notNull(),
    inputTokens: integer("input_tokens").notNull(),
    outputTokens: integer("output_tokens").notNull(),
    yuan: real("yuan").notNull(),
    estimatedCalls: integer("estimated_calls").notNull().default(0),
  },
  (table) => [
    primaryKey({ columns: [table.account, table.day, table.provider, table.model] }),
    index("daily_spend_by_day").on(table.day),
  ],
);

export const taskIndex = sqliteTable(
  "task_index",
  {
    seq: integer("seq").primaryKey(),
    task: text("task").notNull().unique(),
    chat: text("chat"),
    startedAt: integer("started_at").notNull(),
    /** Rises with every record written to any task; 0 while this task has none. */
    touched: integer("touched").notNull().default(0),
    /** The number of the newest assessment, whose standing is the task's; 0 before the first. */
    assessmentNumber: integer("round").notNull().default(0),
    subject: text("subject").notNull().default(""),
    standing: text("standing").$type<Standing>().notNull().default("open"),
    triggers: text("triggers", { mode: "json" }).$type<Trigger[]>().notNull().default([]),
    confidence: real("confidence"),
    /** Written by an earlier release, and no longer read: it took a challenged answer for a wrong one. */
    fared: text("fared").notNull().default("unknown"),
    status: text("status").$type<TaskStatus>(),
    asker: text("asker"),
    words: text("words").notNull().default(""),
    outcome: text("outcome").$type<TaskOutcome>(),
    /** Its chat may know better than the last three columns, and is asked when the cockpit is opened. */
    isStale: integer("is_stale", { mode: "boolean" }).notNull().default(true),
  },
  (table) => [
    index("task_index_by_touch").on(table.touched),
    index("task_index_stale").on(table.seq).where(sql`is_stale = 1 and chat is not null`),
  ],
);

/** Counts by Beijing day, so that charts never read the records. They hold no text and outlive a forgotten task. */
export const tallies = sqliteTable(
  "tallies",
  {
    day: text("day").notNull(),
    chart: text("chart", { enum: ["trigger", "advisor", "confidence", "rating", "verdict"] }).notNull(),
    item: text("item").notNull(),
    outcome: text("outcome").notNull(),
    count: integer("count").notNull(),
    timed: integer("timed").notNull(),
    totalMs: real("total_ms").notNull(),
  },
  (table) => [primaryKey({ columns: [table.day, table.chart, table.item, table.outcome] })],
);

/** The rating under which a task is tallied, so that later news can move it. */
export const ratings = sqliteTable("ratings", {
  task: text("task").primaryKey(),
  rating: text("rating").$type<Rating>().notNull(),
});

export const incidents = sqliteTable("incidents", {
  key: text("key").primaryKey(),
  openedAt: integer("opened_at").notNull(),
});
