// A plan lists every advisor twice, in words that seldom change. Those lists are stored once, and put back on reading.
import { eq } from "drizzle-orm";
import type { Body } from "../reasoning/records.ts";
import { digestOf } from "../support/digest.ts";
import type { Database } from "./database.ts";
import { given, prepared, preparedInsert } from "./prepared.ts";
import { advisorLists, type records } from "./schema/records.ts";

type StoredBody = Pick<typeof records.$inferSelect, "body" | "advisorLists">;
type Lists = Pick<Body<"plan">, "availability"> & Pick<Body<"plan">["plan"], "excluded">;

const MOST_PARSED = 32;

/** A digest means the same in every database, so this is never out of date. Records share the lists: they are frozen. */
const parsed = new Map<string, Lists>();

const insert = preparedInsert(advisorLists, (db, row) => db.insert(advisorLists).values(row).onConflictDoNothing());
const byDigest = prepared((db) =>
  db
    .select()
    .from(advisorLists)
    .where(eq(advisorLists.digest, given("digest"))),
);

function listsOf(db: Database, digest: string): Lists {
  const known = parsed.get(digest);
  if (known) return known;
  const row = byDigest(db).get({ digest });
  if (!row) throw new Error(`A plan's advisor lists (${digest}) are missing from the database; restore a backup.`);
  const lists: Lists = JSON.parse(row.json, (_, value) => Object.freeze(value));
  if (parsed.size >= MOST_PARSED) parsed.clear();
  parsed.set(digest, lists);
  return lists;
}

/** Belongs inside the transaction that inserts the record. */
export function storeListsApart(db: Database, body: Body): StoredBody {
  if (body.kind !== "plan") return { body, advisorLists: null };
  const json = JSON.stringify({ availability: body.availability, excluded: body.plan.excluded });
  const digest = digestOf(json);
  insert(db, { digest, json });
  return { body: { ...body, plan: { ...body.plan, excluded: [] }, availability: [] }, advisorLists: digest };
}

/** Fills in a row that has just been read. */
export function withWholeBody<Row extends StoredBody>(db: Database, row: Row): Row {
  if (row.advisorLists === null || row.body.kind !== "plan") return row;
  const { availability, excluded } = listsOf(db, row.advisorLists);
  row.body.availability = availability;
  row.body.plan.excluded = excluded;
  return row;
}
