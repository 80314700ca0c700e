import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Person } from "../../chat/events.ts";
import type { Language } from "../../support/language.ts";

/** What the bot is to do later. A schedule belongs to no task, so forgetting one leaves it. */
export const schedules = sqliteTable(
  "schedules",
  {
    seq: integer("seq").primaryKey(),
    id: text("id").notNull(),
    chat: text("chat").notNull(),
    /** The chat is its author's direct one, which the allow-lists treat differently. */
    direct: integer("direct", { mode: "boolean" }).notNull(),
    author: text("author").notNull(),
    language: text("language").$type<Language>().notNull(),
    createdAt: integer("created_at").notNull(),
    /** The task whose card confirms it. */
    madeBy: text("made_by").notNull(),
    kind: text("kind", { enum: ["reminder", "question"] }).notNull(),
    text: text("text").notNull(),
    /** The names in it, to be left out of what advisors see. */
    people: text("people", { mode: "json" }).$type<string[]>().notNull(),
    /** Whom a reminder mentions. Null for its author alone. */
    reminds: text("reminds", { mode: "json" }).$type<Person[]>(),
    /** Null for a schedule that runs once. */
    cron: text("cron"),
    /** The same in its author's language, so that showing it needs no library. */
    ruleInWords: text("rule_in_words"),
    /** The bot's zone when it was made: its times were confirmed in that. */
    timeZone: text("time_zone").notNull(),
    /** One that has `ended` has run its last, and is kept only until that run must have arrived. */
    status: text("status", { enum: ["active", "paused", "ended"] }).notNull(),
    pausedFor: text("paused_for", { enum: ["failures", "undelivered", "left", "not_allowed"] }),
    dueAt: integer("due_at").notNull(),
    /** The newest run's id, and when it began. */
    run: text("run"),
    runAt: integer("run_at"),
    /** When the newest run that is known to have succeeded began. */
    succeededAt: integer("succeeded_at"),
    /** The runs that have failed since then, and the newest of them. */
    failures: integer("failures").notNull().default(0),
    failedRun: text("failed_run"),
  },
  (table) => [index("schedules_by_chat").on(table.chat), index("schedules_by_time").on(table.status, table.dueAt)],
);
