import { isNotNull } from "drizzle-orm";
import { index, integer, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { Body, Kind } from "../../reasoning/records.ts";

export const records = sqliteTable(
  "records",
  {
    /** The order of writing, across tasks. */
    seq: integer("seq").primaryKey(),
    task: text("task").notNull(),
    number: integer("number").notNull(),
    /** Null for a task that an API caller made. */
    chat: text("chat"),
    /** The number of the assessment that the record is about, else its own. */
    assessmentNumber: integer("thread").notNull(),
    kind: text("kind").$type<Kind>().notNull(),
    supersedes: text("supersedes"),
    recordedAt: integer("recorded_at").notNull(),
    redacted: text("redacted", { mode: "json" }).$type<string[]>().notNull(),
    body: text("body", { mode: "json" }).$type<Body>().notNull(),
    /** For a plan: the digest of the two lists that are empty in its body. Null if the body holds them itself. */
    advisorLists: text("advisor_lists"),
  },
  (table) => [
    uniqueIndex("records_by_id").on(table.task, table.number),
    index("records_by_thread").on(table.task, table.assessmentNumber),
    index("records_by_superseded").on(table.supersedes).where(isNotNull(table.supersedes)),
    index("records_by_advisor_lists").on(table.advisorLists).where(isNotNull(table.advisorLists)),
  ],
);

/** A plan's `availability` and `excluded`, which most plans share. A trigger deletes a row with its last record. */
export const advisorLists = sqliteTable("advisor_lists", {
  digest: text("digest").primaryKey(),
  json: text("json").notNull(),
});

/** The conclusions that stand and are validated, by subject: what a plan may reuse. */
export const reusableConclusions = sqliteTable(
  "reusable_conclusions",
  {
    conclusion: text("conclusion").primaryKey(),
    task: text("task").notNull(),
    chat: text("chat"),
    subject: text("subject").notNull(),
    concludedAt: integer("concluded_at").notNull(),
  },
  (table) => [
    index("reusable_by_subject").on(table.chat, table.subject, table.concludedAt),
    index("reusable_by_task").on(table.task),
  ],
);
