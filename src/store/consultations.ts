import { and, asc, desc, eq } from "drizzle-orm";
import { type Marker, rewrites } from "../protocol/markers.ts";
import type { Database } from "./database.ts";
import { atMost, given, prepared, preparedInsert, preparedUpdate } from "./prepared.ts";
import { consultations, exchanges, markers } from "./schema/consultations.ts";

export type Consultation = typeof consultations.$inferSelect;
export type StoredMarker = typeof markers.$inferSelect;
export type Exchange = typeof exchanges.$inferSelect;

/** Reached only through a task, which its caller has already found in its own chat. */
export interface Consultations {
  create(consultation: typeof consultations.$inferInsert): void;
  ofTask(task: string): Consultation[];
  save(consultation: Consultation): void;
  mark(entry: Omit<StoredMarker, "seq">): void;
  markersOf(task: string): StoredMarker[];
  /** An exchange that is done again replaces its answer. */
  keep(exchange: Exchange): void;
  exchangesOf(consultation: string): Exchange[];
}

const insertConsultation = preparedInsert(consultations, (db, consultation) =>
  db.insert(consultations).values(consultation),
);
const updateConsultation = preparedUpdate(consultations, consultations.id);
const insertMarker = preparedInsert(markers, (db, entry) => db.insert(markers).values(entry));
const deleteMarker = prepared((db) => db.delete(markers).where(eq(markers.seq, given("seq"))));
const keepExchange = preparedInsert(exchanges, (db, exchange) =>
  db
    .insert(exchanges)
    .values(exchange)
    .onConflictDoUpdate({ target: [exchanges.consultation, exchanges.number], set: { answer: exchange.answer } }),
);

const task = given("task");
const consultationsOf = prepared((db) =>
  db.select().from(consultations).where(eq(consultations.task, task)).orderBy(asc(consultations.seq)),
);
const markersOf = prepared((db) => db.select().from(markers).where(eq(markers.task, task)).orderBy(asc(markers.seq)));
const lastMarker = prepared((db) =>
  db
    .select()
    .from(markers)
    .where(and(eq(markers.task, task), eq(markers.consultation, given("consultation"))))
    .orderBy(desc(markers.seq))
    .limit(atMost(1)),
);
const exchangesOf = prepared((db) =>
  db
    .select()
    .from(exchanges)
    .where(eq(exchanges.consultation, given("consultation")))
    .orderBy(asc(exchanges.number)),
);

export function createConsultations(db: Database): Consultations {
  function dropRewritten(entry: { task: string; consultation: string | null; marker: Marker }): void {
    const last =
      "poll" in entry.marker ? lastMarker(db).get({ task: entry.task, consultation: entry.consultation }) : undefined;
    if (last && rewrites(entry.marker, last.marker)) deleteMarker(db).run({ seq: last.seq });
  }

  return {
    create: (consultation) => void insertConsultation(db, consultation),
    ofTask: (task) => consultationsOf(db).all({ task }),
    save: ({ id, state, notes, startedAt }) => updateConsultation(db, id, { state, notes, startedAt }),
    mark(entry) {
      dropRewritten(entry);
      insertMarker(db, entry);
    },
    markersOf: (task) => markersOf(db).all({ task }),
    keep: (exchange) => void keepExchange(db, exchange),
    exchangesOf: (consultation) => exchangesOf(db).all({ consultation }),
  };
}
