import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Marker } from "../../protocol/markers.ts";
import type { ConsultationState } from "../../protocol/state.ts";
import type { Stance } from "../../vocabulary/reasoning.ts";
import { renamedJson } from "./renamed-json.ts";
import { tasks } from "./tasks.ts";

/** What the assistant made of an advisor's conversation so far. */
export interface Opinion {
  by: "model" | "rules";
  summary?: string;
  /** The advice as it now stands, worded for the user. */
  forUser?: string;
  stance: Stance;
  risks: string[];
  actions: string[];
}

/** A consultation's facts beside the protocol's own state. */
export interface ConsultationNotes {
  /** A few words of each attempt that the question listed, in order. Advisors refer to them by letter. */
  attempts?: string[];
  resume?: string;
  provider?: string;
  usage?: { input_tokens: number; output_tokens: number };
  opinion?: Opinion;
  /** Once ended: the consultation record, and for a failure the reason in the asker's language. */
  record?: string;
  reason?: string;
}

/** One consultation with one advisor. */
export const consultations = sqliteTable(
  "runs",
  {
    seq: integer("seq").primaryKey(),
    id: text("id").notNull().unique(),
    task: text("task")
      .notNull()
      .references(() => tasks.id, { onDelete: "cascade" }),
    assessment: text("assessment").notNull(),
    plan: text("plan").notNull(),
    advisor: text("advisor").notNull(),
    title: text("title").notNull(),
    startedAt: integer("started_at").notNull(),
    state: renamedJson<ConsultationState>("state", { exchange: "round", planExchange: "validRound" }).notNull(),
    notes: text("notes", { mode: "json" }).$type<ConsultationNotes>().notNull(),
  },
  (table) => [index("runs_by_task").on(table.task)],
);

export const markers = sqliteTable(
  "markers",
  {
    seq: integer("seq").primaryKey(),
    task: text("task")
      .notNull()
      .references(() => tasks.id, { onDelete: "cascade" }),
    assessment: text("assessment").notNull(),
    /** Absent on the closing marker, which belongs to the assessment. */
    consultation: text("run"),
    marker: renamedJson<Marker>("marker", { number: "round" }).notNull(),
  },
  (table) => [index("markers_by_task").on(table.task)],
);

export const exchanges = sqliteTable(
  "exchanges",
  {
    consultation: text("run")
      .notNull()
      .references(() => consultations.id, { onDelete: "cascade" }),
    /** 0 is the first question, then each follow-up. */
    number: integer("round").notNull(),
    question: text("question").notNull(),
    answer: text("answer").notNull(),
  },
  (table) => [primaryKey({ columns: [table.consultation, table.number] })],
);
