// The operator's search of the task index. It reads the rows themselves, so that an answer pays for no word index.
import { and, asc, between, count, desc, eq, gte, inArray, lte, max, min, or, type SQL, sql } from "drizzle-orm";
import type { SQLiteColumn } from "drizzle-orm/sqlite-core";
import { type Clock, sleep } from "../support/clock.ts";
import { OUTCOME_OF_STANDING, OUTCOME_OF_STATUS, type TaskOutcome } from "../vocabulary/outcomes.ts";
import type { Trigger } from "../vocabulary/reasoning.ts";
import type { Database } from "./database.ts";
import { fold } from "./memory-terms.ts";
import { names } from "./schema/names.ts";
import { taskIndex } from "./schema/shared.ts";

/** With this many, a statement stays within a Durable Object's 100 parameters. */
export const MOST_TERMS = 6;

export interface TaskFilter {
  /** Each must be in the words, the subject, the asker's or the chat's name, or an id. */
  terms?: string[];
  chat?: string;
  outcome?: TaskOutcome;
  /** Of the task's start, both included. */
  since?: number;
  until?: number;
}

export interface ListedTask {
  /** Its place in the order of creation. */
  seq: number;
  task: string;
  /** Null for a task that an API caller made. */
  chat: string | null;
  asker: string | null;
  startedAt: number;
  /** The start of what the user wrote. */
  words: string;
  subject: string;
  triggers: Trigger[];
  confidence: number | null;
  outcome: TaskOutcome;
}

/** The newest tasks, or those next to a task's `seq`. */
export interface Place {
  olderThan?: number;
  newerThan?: number;
  limit: number;
}

export interface Found {
  /** Newest first. */
  tasks: ListedTask[];
  hasOlder: boolean;
  hasNewer: boolean;
}

export interface TaskCount {
  chat: string | null;
  outcome: TaskOutcome;
  count: number;
  lastAt: number;
}

export interface TaskSearch {
  /** Every task, also one that ended before its first record. */
  findTasks(filter: TaskFilter, place: Place): Promise<Found>;
  countTasks(filter: TaskFilter): Promise<TaskCount[]>;
  listedTask(task: string): Promise<ListedTask | undefined>;
}

const ROWS_AT_ONCE = 2000;

// Fewer characters are in many ids by chance.
const SHORTEST_PART_OF_ID = 4;

const branches = (outcomes: Record<string, TaskOutcome>): SQL =>
  sql.raw(
    Object.entries(outcomes)
      .map(([value, outcome]) => `when '${value}' then '${outcome}'`)
      .join(" "),
  );

/** An API caller's task has no entry, and neither has an earlier version's until its chat has been asked. */
const outcome = sql<TaskOutcome>`coalesce(${taskIndex.outcome},
  case ${taskIndex.status} ${branches(OUTCOME_OF_STATUS)} end,
  case ${taskIndex.standing} ${branches(OUTCOME_OF_STANDING)} end)`;

const { seq, task, chat, asker, startedAt, words, subject, triggers, confidence } = taskIndex;
const LISTED = { seq, task, chat, asker, startedAt, words, subject, triggers, confidence, outcome };

function matching(db: Database, typed: string): SQL | undefined {
  // A Chinese keyboard may have made either the term or the text full width.
  const forms = [...new Set([typed.replace(/[A-Z]/g, (letter) => letter.toLowerCase()), fold(typed)])];
  const holds = (column: SQLiteColumn | SQL): SQL | undefined =>
    or(...forms.map((form) => sql`instr(lower(${column}), ${form}) > 0`));
  const named = db.select({ id: names.id }).from(names).where(holds(names.name));

  return or(
    holds(sql`${words} || ' ' || ${subject}`),
    inArray(asker, named),
    inArray(chat, named),
    typed.length < SHORTEST_PART_OF_ID ? eq(task, typed) : holds(task),
    sql`${typed} in (${asker}, ${chat})`,
  );
}

const whereOf = (db: Database, filter: TaskFilter): SQL | undefined =>
  and(
    filter.chat === undefined ? undefined : eq(chat, filter.chat),
    filter.outcome && eq(outcome, filter.outcome),
    filter.since === undefined ? undefined : gte(startedAt, filter.since),
    filter.until === undefined ? undefined : lte(startedAt, filter.until),
    ...(filter.terms ?? []).map((term) => matching(db, term)),
  );

export function createTaskSearch(db: Database, clock: Clock): TaskSearch {
  const end = (which: typeof min): number =>
    Number(
      db
        .select({ seq: which(seq) })
        .from(taskIndex)
        .get()?.seq ?? 0,
    );

  /** The index beyond `from`, a stretch at a time, with a pause between them in which messages are answered. */
  async function* stretches(towards: "older" | "newer", from?: number): AsyncGenerator<SQL> {
    const [first, last] = [end(min), end(max)];
    const step = towards === "older" ? -1 : 1;
    let near = towards === "older" ? Math.min(last, (from ?? last + 1) - 1) : Math.max(first, (from ?? 0) + 1);
    while (near >= first && near <= last) {
      const far = near + step * (ROWS_AT_ONCE - 1);
      yield between(seq, Math.min(near, far), Math.max(near, far));
      near = far + step;
      if (near >= first && near <= last) await sleep(clock, 0);
    }
  }

  /** Nearest first. */
  async function nextTo(filter: TaskFilter, towards: "older" | "newer", from: number | undefined, limit: number) {
    const found: ListedTask[] = [];
    for await (const stretch of stretches(towards, from)) {
      const rows = db
        .select(LISTED)
        .from(taskIndex)
        .where(and(stretch, whereOf(db, filter)));
      found.push(
        ...rows
          .orderBy((towards === "older" ? desc : asc)(seq))
          .limit(limit - found.length)
          .all(),
      );
      if (found.length === limit) break;
    }
    return found;
  }

  async function findTasks(filter: TaskFilter, { olderThan, newerThan, limit }: Place): Promise<Found> {
    if (newerThan !== undefined) {
      const newer = await nextTo(filter, "newer", newerThan, limit + 1);
      // The newest page is always a full one, however it was reached.
      if (newer.length <= limit) return findTasks(filter, { limit });
      const hasOlder = (await nextTo(filter, "older", newerThan + 1, 1)).length > 0;
      return { tasks: newer.slice(0, limit).reverse(), hasOlder, hasNewer: true };
    }
    const older = await nextTo(filter, "older", olderThan, limit + 1);
    const hasNewer = olderThan !== undefined && (await nextTo(filter, "newer", olderThan - 1, 1)).length > 0;
    return { tasks: older.slice(0, limit), hasOlder: older.length > limit, hasNewer };
  }

  async function countTasks(filter: TaskFilter): Promise<TaskCount[]> {
    const counts = new Map<string, TaskCount>();
    for await (const stretch of stretches("older")) {
      const rows = db
        .select({ chat, outcome, count: count(), lastAt: sql<number>`max(${startedAt})` })
        .from(taskIndex)
        .where(and(stretch, whereOf(db, filter)))
        .groupBy(chat, outcome)
        .all();
      for (const row of rows) {
        const key = `${row.chat} ${row.outcome}`;
        const { count = 0, lastAt = 0 } = counts.get(key) ?? {};
        counts.set(key, { ...row, count: count + row.count, lastAt: Math.max(lastAt, row.lastAt) });
      }
    }
    return [...counts.values()];
  }

  return {
    findTasks,
    countTasks,
    listedTask: async (id) => db.select(LISTED).from(taskIndex).where(eq(task, id)).get(),
  };
}
