import { and, desc, eq, type SQL, sql } from "drizzle-orm";
import { parseRecordId, recordId } from "../reasoning/ids.ts";
import type { StoredRecord } from "../reasoning/records.ts";
import type { Database, Scope } from "./database.ts";
import { atMost, given, prepared } from "./prepared.ts";
import { storeListsApart, withWholeBody } from "./records-lists.ts";
import { records } from "./schema/records.ts";

/** With its whole body. */
export type Row = Omit<typeof records.$inferSelect, "advisorLists">;

/** A scope, or the tasks that belong to no chat. */
type Reach = Scope | { chat: string | null };

const within = (reach: Reach, { task, number }: { task: string; number?: number }): Record<string, unknown> =>
  reach === "operator" ? { task, number, everyChat: 1, chat: null } : { task, number, everyChat: 0, chat: reach.chat };

const inTask = (also?: SQL): SQL | undefined =>
  and(eq(records.task, given("task")), also, sql`(${given("everyChat")} or ${records.chat} is ${given("chat")})`);

const byNumber = prepared((db) =>
  db
    .select()
    .from(records)
    .where(inTask(eq(records.number, given("number")))),
);
const byAssessment = prepared((db) =>
  db
    .select()
    .from(records)
    .where(inTask(eq(records.assessmentNumber, given("number"))))
    .orderBy(records.seq),
);
const byTask = prepared((db) => db.select().from(records).where(inTask()).orderBy(records.number));

const lastOfTask = prepared((db) =>
  db
    .select({ chat: records.chat, number: records.number })
    .from(records)
    .where(eq(records.task, given("task")))
    .orderBy(desc(records.number))
    .limit(atMost(1)),
);

const insertion = prepared((db) =>
  db.insert(records).values({
    task: given("task"),
    number: given("number"),
    chat: given("chat"),
    assessmentNumber: given("assessmentNumber"),
    kind: given("kind"),
    supersedes: given("supersedes"),
    recordedAt: given("recordedAt"),
    redacted: given("redacted"),
    body: given("body"),
    advisorLists: given("advisorLists"),
  }),
);

export const toRecord = ({ task, number, recordedAt, redacted, body }: Omit<Row, "seq">): StoredRecord => ({
  id: recordId(task, number),
  task,
  recorded_at: new Date(recordedAt).toISOString(),
  redacted,
  body,
});

export function insertRow(db: Database, row: Omit<Row, "seq">): void {
  insertion(db).run({ ...row, ...storeListsApart(db, row.body) });
}

export function findRow(db: Database, reach: Reach, id: string): Row | undefined {
  const parsed = parseRecordId(id);
  const row = parsed && byNumber(db).get(within(reach, parsed));
  return row && withWholeBody(db, row);
}

export function findRecord(db: Database, reach: Reach, id: string): StoredRecord | undefined {
  const row = findRow(db, reach, id);
  return row && toRecord(row);
}

/** `head` is the id of the round's first record. */
export function roundRows(db: Database, reach: Reach, head: string): Row[] {
  const parsed = parseRecordId(head);
  const rows = parsed ? byAssessment(db).all(within(reach, parsed)) : [];
  return rows.map((row) => withWholeBody(db, row));
}

export const taskRows = (db: Database, reach: Reach, task: string): Row[] =>
  byTask(db)
    .all(within(reach, { task }))
    .map((row) => withWholeBody(db, row));

/** Whose the task is, and how far its numbers have come. */
export const endOfTask = (db: Database, task: string): Pick<Row, "chat" | "number"> | undefined =>
  lastOfTask(db).get({ task });

const anySuccessor = prepared((db) =>
  db
    .select({ seq: records.seq })
    .from(records)
    .where(eq(records.supersedes, given("conclusion")))
    .limit(atMost(1)),
);

export const isSuperseded = (db: Database, conclusion: string): boolean =>
  anySuccessor(db).get({ conclusion }) !== undefined;

const bySuperseded = prepared((db) =>
  db
    .select()
    .from(records)
    .where(and(eq(records.supersedes, given("conclusion")), eq(records.chat, given("chat"))))
    .orderBy(desc(records.seq))
    .limit(atMost(1)),
);

export function successorOf(db: Database, chat: string, conclusion: string): StoredRecord | undefined {
  const row = bySuperseded(db).get({ chat, conclusion });
  return row && toRecord(row);
}
