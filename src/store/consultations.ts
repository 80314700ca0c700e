import { and, asc, desc, eq } from "drizzle-orm";
import { type Marker, rewrites } from "../protocol/markers.ts";
import type { Database } from "./database.ts";
import { given, prepared, preparedInsert, preparedUpdate } from "./prepared.ts";
import { exchanges, markers, runs } from "./schema/consultations.ts";

export type Consultation = typeof runs.$inferSelect;
export type StoredMarker = typeof markers.$inferSelect;
export type Exchange = typeof exchanges.$inferSelect;

/** Reached only through a task, which its caller has already found in its own chat. */
export interface Consultations {
  create(run: typeof runs.$inferInsert): void;
  ofTask(task: string): Consultation[];
  save(run: Consultation): void;
  mark(entry: Omit<StoredMarker, "seq">): void;
  markersOf(task: string): StoredMarker[];
  /** A round that is done again replaces its exchange. */
  keep(exchange: Exchange): void;
  exchangesOf(run: string): Exchange[];
}

const insertRun = preparedInsert(runs, (db, run) => db.insert(runs).values(run));
const updateRun = preparedUpdate(runs, runs.id);
const insertMarker = preparedInsert(markers, (db, entry) => db.insert(markers).values(entry));
const deleteMarker = prepared((db) => db.delete(markers).where(eq(markers.seq, given("seq"))));
const keepExchange = preparedInsert(exchanges, (db, exchange) =>
  db
    .insert(exchanges)
    .values(exchange)
    .onConflictDoUpdate({ target: [exchanges.run, exchanges.round], set: { answer: exchange.answer } }),
);

export function createConsultations(db: Database): Consultations {
  const task = given("task");
  const runsOf = db.select().from(runs).where(eq(runs.task, task)).orderBy(asc(runs.seq)).prepare();
  const markersOf = db.select().from(markers).where(eq(markers.task, task)).orderBy(asc(markers.seq)).prepare();
  const lastMarker = db
    .select()
    .from(markers)
    .where(and(eq(markers.task, task), eq(markers.run, given("run"))))
    .orderBy(desc(markers.seq))
    .limit(1)
    .prepare();
  const exchangesOf = db
    .select()
    .from(exchanges)
    .where(eq(exchanges.run, given("run")))
    .orderBy(asc(exchanges.round))
    .prepare();

  function dropRewritten(entry: { task: string; run: string | null; marker: Marker }): void {
    const last = "poll" in entry.marker ? lastMarker.get({ task: entry.task, run: entry.run }) : undefined;
    if (last && rewrites(entry.marker, last.marker)) deleteMarker(db).run({ seq: last.seq });
  }

  return {
    create: (run) => void insertRun(db, run),
    ofTask: (task) => runsOf.all({ task }),
    save: ({ id, state, notes, startedAt }) => updateRun(db, id, { state, notes, startedAt }),
    mark(entry) {
      dropRewritten(entry);
      insertMarker(db, entry);
    },
    markersOf: (task) => markersOf.all({ task }),
    keep: (exchange) => void keepExchange(db, exchange),
    exchangesOf: (run) => exchangesOf.all({ run }),
  };
}
