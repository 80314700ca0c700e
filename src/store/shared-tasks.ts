import { and, desc, eq, gt, lt, sql } from "drizzle-orm";
import type { RecordNote } from "../reasoning/note.ts";
import { beijingDay } from "../support/clock.ts";
import type { TaskOutcome } from "../vocabulary/outcomes.ts";
import type { Standing, TaskStatus, Trigger } from "../vocabulary/reasoning.ts";
import type { Database } from "./database.ts";
import { wantNames } from "./names.ts";
import { atMost, given, prepared, preparedInsert, preparedUpdate } from "./prepared.ts";
import { taskIndex } from "./schema/shared.ts";
import { tallyTask } from "./shared-statistics.ts";

/** Subject, triggers and confidence are those of the first assessment; the standing is that of the newest. */
export interface TaskSummary {
  task: string;
  /** Null for a task that an API caller made, which has no `status` either. */
  chat: string | null;
  startedAt: number;
  subject: string;
  standing: Standing;
  triggers: Trigger[];
  confidence: number | null;
  status: TaskStatus | null;
}

/** What a task's chat says of it, whenever its status changes. */
export interface TaskEntry {
  task: string;
  chat: string;
  asker: string;
  startedAt: number;
  status: TaskStatus;
  words: string;
  outcome: TaskOutcome;
  /** Blanks the subject that the records gave. */
  subject?: "";
}

/** A row whose chat should be asked for its entry. */
export interface StaleTask {
  seq: number;
  task: string;
  chat: string;
  touched: number;
}

export interface PageRequest {
  /** The `next` of the page before. */
  cursor?: number;
  limit: number;
}

export interface TaskPage {
  tasks: TaskSummary[];
  /** Absent on the last page. */
  next?: number;
}

type Row = typeof taskIndex.$inferSelect;

function summaryOf(row: Row): TaskSummary {
  const { task, chat, startedAt, subject, standing, triggers, confidence, status } = row;
  return { task, chat, startedAt, subject, standing, triggers, confidence, status };
}

const byTask = prepared((db) =>
  db
    .select()
    .from(taskIndex)
    .where(eq(taskIndex.task, given("task"))),
);

const progressOf = prepared((db) =>
  db
    .select({
      startedAt: taskIndex.startedAt,
      assessmentNumber: taskIndex.assessmentNumber,
      standing: taskIndex.standing,
      isStale: taskIndex.isStale,
    })
    .from(taskIndex)
    .where(eq(taskIndex.task, given("task"))),
);

const byTouch = prepared((db) =>
  db
    .select({ task: taskIndex.task, touched: taskIndex.touched })
    .from(taskIndex)
    .where(gt(taskIndex.touched, 0))
    .orderBy(desc(taskIndex.touched))
    .limit(atMost(1)),
);

const update = preparedUpdate(taskIndex, taskIndex.task);

/** A task that is known keeps its chat and its start. */
const upsert = preparedInsert(taskIndex, (db, { task, chat, startedAt, ...set }) =>
  db
    .insert(taskIndex)
    .values({ task, chat, startedAt, ...set })
    .onConflictDoUpdate({ target: taskIndex.task, set }),
);

const findRow = (db: Database, task: string): Row | undefined => byTask(db).get({ task });

export function findTask(db: Database, task: string): TaskSummary | undefined {
  const row = findRow(db, task);
  return row && summaryOf(row);
}

export const lastTouched = (db: Database): { task: string; touched: number } | undefined => byTouch(db).get();

/** In order of creation, so that a task written to meanwhile is neither skipped nor listed twice. */
export function pageOfTasks(db: Database, { cursor, limit }: PageRequest): TaskPage {
  // The plus keeps SQLite from reading every task through the index on `touched` and then sorting them.
  const hasRecords = sql`+${taskIndex.touched} > 0`;
  const rows = db
    .select()
    .from(taskIndex)
    .where(and(hasRecords, cursor === undefined ? undefined : lt(taskIndex.seq, cursor)))
    .orderBy(desc(taskIndex.seq))
    .limit(limit + 1)
    .all();
  const page = rows.slice(0, limit);
  return { tasks: page.map(summaryOf), next: rows.length > limit ? page.at(-1)?.seq : undefined };
}

export function noteRecord(db: Database, note: RecordNote, now: number): void {
  const { task, chat, assessmentNumber, standing, subject, triggers, confidence = null } = note;
  const row = progressOf(db).get({ task });
  const touched = (lastTouched(db)?.touched ?? 0) + 1;
  if (row && row.assessmentNumber > 0) {
    update(db, task, { touched, ...(assessmentNumber >= row.assessmentNumber && { assessmentNumber, standing }) });
  } else {
    const startedAt = row?.startedAt ?? now;
    upsert(db, { task, chat, startedAt, touched, assessmentNumber, standing, subject, triggers, confidence });
    if (!row) tallyTask(db, beijingDay(startedAt));
  }
  // A validation, or a record from an API caller, can change the outcome and leave the status as it is.
  if (row && !row.isStale && standing !== row.standing) update(db, task, { isStale: true });
}

/** An open task stays stale, so that its ending shows even if the news of it is lost. */
const isOpen = ({ status }: TaskEntry): boolean => status === "running" || status === "waiting_user";

export function noteTask(db: Database, entry: TaskEntry): void {
  if (!progressOf(db).get({ task: entry.task })) tallyTask(db, beijingDay(entry.startedAt));
  upsert(db, { ...entry, isStale: isOpen(entry) });
  wantNames(db, entry.chat, entry.asker);
}

/** Newest first. */
export const staleTasks = (db: Database, { cursor, limit }: PageRequest): StaleTask[] =>
  db
    .select({ seq: taskIndex.seq, task: taskIndex.task, chat: sql<string>`chat`, touched: taskIndex.touched })
    .from(taskIndex)
    .where(and(sql`is_stale = 1 and chat is not null`, cursor === undefined ? undefined : lt(taskIndex.seq, cursor)))
    .orderBy(desc(taskIndex.seq))
    .limit(limit)
    .all();

/** Leaves alone a row that was written to or forgotten while its chat was being asked. */
export function refreshTasks(db: Database, stale: StaleTask[], entries: TaskEntry[]): void {
  const entryByTask = new Map(entries.map((entry) => [entry.task, entry]));
  for (const { task, touched } of stale) {
    const [row, entry] = [findRow(db, task), entryByTask.get(task)];
    if (!row?.isStale || row.touched !== touched) continue;
    if (entry) noteTask(db, entry);
    else update(db, task, { isStale: false });
  }
}

export function forgetTask(db: Database, task: string, chat: string): void {
  db.delete(taskIndex)
    .where(and(eq(taskIndex.task, task), eq(taskIndex.chat, chat)))
    .run();
}
