import { and, eq, gt, lt, lte, min, ne } from "drizzle-orm";
import { newId } from "../support/ids.ts";
import type { Database, Scope } from "./database.ts";
import { atMost, given, prepared } from "./prepared.ts";
import { schedules } from "./schema/schedules.ts";

export type Schedule = typeof schedules.$inferSelect;
export type NewSchedule = Omit<typeof schedules.$inferInsert, "seq" | "id" | "status">;
export type PauseReason = NonNullable<Schedule["pausedFor"]>;
type Key = Pick<Schedule, "chat" | "id">;

export interface Schedules {
  /** Those that are active or paused, oldest first. */
  list(scope: Scope): Schedule[];
  /** Whether `list` would give any. */
  hasAny(chat: string): boolean;
  /** Also finds one that has ended. */
  get(key: Key): Schedule | undefined;
  add(schedule: NewSchedule): Schedule;
  update(key: Key, change: Partial<Omit<Schedule, "seq" | keyof Key>>): void;
  delete(key: Key): void;

  // These are for the timers, which are the operator's.
  nextDue(): number | undefined;
  /** The longest overdue first. */
  due(now: number): Schedule[];
  /** Active ones that were made by `now`, and yet last ran after `after`. */
  ranAhead(now: number, after: number): Schedule[];
  /** Deletes those that ended before that time. */
  prune(before: number): void;
}

const ID_LENGTH = 6;

const isActive = eq(schedules.status, "active");
const hasKey = ({ chat, id }: Key) => and(eq(schedules.chat, chat), eq(schedules.id, id));

const earliest = prepared((db) =>
  db
    .select({ at: min(schedules.dueAt) })
    .from(schedules)
    .where(isActive),
);
const oneIn = prepared((db) =>
  db
    .select({ id: schedules.id })
    .from(schedules)
    .where(and(eq(schedules.chat, given("chat")), ne(schedules.status, "ended")))
    .limit(atMost(1)),
);
const dueBy = prepared((db) =>
  db
    .select()
    .from(schedules)
    .where(and(isActive, lte(schedules.dueAt, given("now"))))
    .orderBy(schedules.dueAt, schedules.seq),
);
const ranAfter = prepared((db) =>
  db
    .select()
    .from(schedules)
    .where(and(isActive, lte(schedules.createdAt, given("now")), gt(schedules.runAt, given("after")))),
);

/** Those that are active or paused, oldest first. It only reads, and its rows are plain data. */
export const listSchedules = (db: Database, scope: Scope): Schedule[] =>
  db
    .select()
    .from(schedules)
    .where(and(scope === "operator" ? undefined : eq(schedules.chat, scope.chat), ne(schedules.status, "ended")))
    .orderBy(schedules.seq)
    .all();

export const createSchedules = (db: Database): Schedules => ({
  list: (scope) => listSchedules(db, scope),
  hasAny: (chat) => oneIn(db).get({ chat }) !== undefined,
  get: (key) => db.select().from(schedules).where(hasKey(key)).get(),
  add: (schedule) =>
    db
      .insert(schedules)
      .values({ ...schedule, id: newId("s", ID_LENGTH), status: "active" })
      .returning()
      .get(),
  update: (key, change) => void db.update(schedules).set(change).where(hasKey(key)).run(),
  delete: (key) => void db.delete(schedules).where(hasKey(key)).run(),
  nextDue: () => earliest(db).get()?.at ?? undefined,
  due: (now) => dueBy(db).all({ now }),
  ranAhead: (now, after) => ranAfter(db).all({ now, after }),
  prune: (before) =>
    void db
      .delete(schedules)
      .where(and(eq(schedules.status, "ended"), lt(schedules.runAt, before)))
      .run(),
});
