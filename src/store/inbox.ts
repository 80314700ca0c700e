import { and, asc, eq, isNotNull, isNull, lt, sql } from "drizzle-orm";
import type { ChatEvent } from "../chat/events.ts";
import type { Database } from "./database.ts";
import { given, prepared, preparedInsert } from "./prepared.ts";
import { inbox } from "./schema/inbox.ts";

/** Any event may have been the cause of these. From then on an entry is handled alone, and only such tries count. */
export const RESTARTS_IN_COMPANY = 2;

export interface InboxEntry {
  seq: number;
  receivedAt: number;
  event: ChatEvent;
  /** Starts of the process with this entry unhandled, up to `RESTARTS_IN_COMPANY`, plus its tries alone. */
  restarts: number;
}

export interface Inbox {
  /** Undefined for an event that has come before. */
  add(event: ChatEvent, at: number): InboxEntry | undefined;
  has(type: ChatEvent["type"], id: string): boolean;
  settle(seq: number): void;
  /** What an earlier process left unhandled, oldest first. Counts the restart. */
  recover(): InboxEntry[];
  countTry(entry: InboxEntry): void;
  prune(before: number): void;
}

const keyOf = (type: string, id: string): string => `${type}:${id}`;

const insert = preparedInsert(inbox, (db, entry) =>
  db.insert(inbox).values(entry).onConflictDoNothing().returning({ seq: inbox.seq }),
);
const settle = prepared((db) =>
  db
    .update(inbox)
    .set({ event: null })
    .where(eq(inbox.seq, given("seq"))),
);
const find = prepared((db) =>
  db
    .select({ seq: inbox.seq })
    .from(inbox)
    .where(eq(inbox.key, given("key"))),
);

export function createInbox(db: Database): Inbox {
  return {
    add(event, at) {
      const [row] = insert(db, { key: keyOf(event.type, event.id), receivedAt: at, event: JSON.stringify(event) });
      return row && { seq: row.seq, receivedAt: at, event, restarts: 0 };
    },
    has: (type, id) => find(db).get({ key: keyOf(type, id) }) !== undefined,
    settle: (seq) => void settle(db).run({ seq }),
    recover() {
      const unhandled = isNotNull(inbox.event);
      db.update(inbox)
        .set({ restarts: sql`${inbox.restarts} + 1` })
        .where(and(unhandled, lt(inbox.restarts, RESTARTS_IN_COMPANY)))
        .run();
      const rows = db.select().from(inbox).where(unhandled).orderBy(asc(inbox.seq)).all();
      return rows.map((row) => ({ ...row, event: JSON.parse(row.event ?? "") as ChatEvent }));
    },
    countTry({ seq, restarts }) {
      db.update(inbox)
        .set({ restarts: restarts + 1 })
        .where(eq(inbox.seq, seq))
        .run();
    },
    prune(before) {
      db.delete(inbox)
        .where(and(isNull(inbox.event), lt(inbox.receivedAt, before)))
        .run();
    },
  };
}
