import { and, desc, eq, inArray, ne, sql } from "drizzle-orm";
import { integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { abridge } from "../support/abridge.ts";
import type { Clock } from "../support/clock.ts";
import { excerpt } from "../support/text.ts";
import type { Database } from "./database.ts";
import { fold, queryTermsOf, termsOf, tokenOf, topicOf } from "./memory-terms.ts";
import { atMost, given, prepared, preparedInsert } from "./prepared.ts";
import { memories } from "./schema/memory.ts";

type Row = typeof memories.$inferSelect;

/** `source` is who said it. `subject` and `text` are already redacted. */
export type NewMemory = Omit<Row, "seq" | "at">;

export interface MemoryEntry extends Omit<Row, "seq"> {
  /** One line of `text`, around the first hit. */
  snippet: string;
}

export interface Memory {
  /** Does nothing if the chat has an entry with this id. */
  remember(entry: NewMemory): void;
  /** Entries with every word of `query`, newest first; if there are none, those relevant to it. */
  search(chat: string, query: string, limit: number): MemoryEntry[];
  /** Entries on the same topic as a sentence, best first, leaving out those of the task `besides`. */
  relevantTo(chat: string, question: string, limit: number, besides?: string): MemoryEntry[];
  recent(chat: string, limit: number): MemoryEntry[];
  /** Oldest first. */
  ofTask(chat: string, task: string): MemoryEntry[];
  forget(chat: string, task: string): void;
}

// Indexing is one step, in which nothing else runs. So a longer text is found only by its start and its end.
const INDEXED_CHARACTERS = 60_000;
const TERMS_PER_ENTRY = 30_000;
const QUERY_CHARACTERS = 500;
const TERMS_PER_QUERY = 32;
const POSTINGS_PER_TERM = 40;
const CANDIDATES = 24;
// A very long text holds most words by chance, so relevance is judged on its start.
const JUDGED_CHARACTERS = 4000;
const SNIPPET_LEAD = 30;
const SNIPPET_CHARACTERS = 160;
const KIND_BONUS: Record<Row["kind"], number> = { reply: 0, conclusion: 0.5, retrospective: 0.5 };

function tokensOf({ chat, subject, text }: NewMemory): string {
  const terms = [...termsOf(`${subject}\n${abridge(text, INDEXED_CHARACTERS)}`)].slice(0, TERMS_PER_ENTRY);
  return terms.map((term) => tokenOf(chat, term)).join(" ");
}

function entryOf({ seq: _, ...entry }: Row, sought: string[]): MemoryEntry {
  const folded = sought.length > 0 ? fold(entry.text) : "";
  const hit = sought.map((term) => folded.indexOf(term)).find((position) => position >= 0) ?? 0;
  const start = Math.max(0, hit - SNIPPET_LEAD);
  const line = excerpt(entry.text.slice(start).replace(/^[\udc00-\udfff]/, ""), SNIPPET_CHARACTERS);
  return { ...entry, snippet: start > 0 ? `…${line}` : line };
}

/** The share of `topic` that `terms` show. One word in common is chance, unless it is the whole topic. */
function coverage(topic: string[][], terms: Set<string>): number {
  const shown = topic.filter((part) => part.some((term) => terms.has(term))).length;
  return shown > 2 || (shown > 0 && shown === topic.length) ? shown / topic.length : 0;
}

/** Zero unless the entry covers half of the question, or the question most of the entry's subject. */
function relevance(row: Row, topic: string[][], questionTerms: Set<string>): number {
  const ofQuestion = coverage(topic, termsOf(`${row.subject}\n${row.text.slice(0, JUDGED_CHARACTERS)}`));
  const ofSubject = coverage(topicOf(row.subject.slice(0, QUERY_CHARACTERS)), questionTerms);
  return ofQuestion >= 0.5 || ofSubject >= 0.6 ? ofQuestion + ofSubject + KIND_BONUS[row.kind] : 0;
}

// In rowid order FTS5 stops at the limit; ranking by bm25 would read every posting of a common word.
const newestMatches = prepared((db) =>
  db
    .select({ seq: sql<number>`rowid` })
    .from(sql`memory_index`)
    .where(sql`memory_index match ${given("match")}`)
    .orderBy(sql`rowid desc`)
    .limit(atMost(given("limit"))),
);

// Tokens are hashes and may collide, so the chat is checked again here.
const listedInChat = prepared((db) =>
  db
    .select()
    .from(memories)
    .where(
      and(
        inArray(memories.seq, sql`(select value from json_each(${given("seqs")}))`),
        eq(memories.chat, given("chat")),
      ),
    )
    .orderBy(desc(memories.seq)),
);

const anyInChat = prepared((db) =>
  db
    .select({ seq: memories.seq })
    .from(memories)
    .where(and(eq(memories.chat, given("chat")), ne(memories.task, given("besides"))))
    .limit(atMost(1)),
);

const ofTask = prepared((db) =>
  db
    .select()
    .from(memories)
    .where(and(eq(memories.chat, given("chat")), eq(memories.task, given("task"))))
    .orderBy(memories.seq),
);

const insert = preparedInsert(memories, (db, entry) =>
  db.insert(memories).values(entry).onConflictDoNothing().returning({ seq: memories.seq }),
);

// Declared here and not in the schema, because a migration of its own makes this virtual table.
const memoryIndex = sqliteTable("memory_index", { rowid: integer("rowid"), tokens: text("tokens") });
const addToIndex = preparedInsert(memoryIndex, (db, row) => db.insert(memoryIndex).values(row));

export function createMemory({ db, clock }: { db: Database; clock: Clock }): Memory {
  function newestWith(chat: string, terms: string[], limit: number): number[] {
    const match = terms.map((term) => tokenOf(chat, term)).join(" ");
    return newestMatches(db)
      .all({ match, limit })
      .map(({ seq }) => seq);
  }

  const load = (chat: string, seqs: number[]): Row[] => listedInChat(db).all({ chat, seqs: JSON.stringify(seqs) });

  function candidates(chat: string, terms: string[]): Row[] {
    const votes = new Map<number, number>();
    for (const term of terms) {
      const seqs = newestWith(chat, [term], POSTINGS_PER_TERM);
      for (const seq of seqs) votes.set(seq, (votes.get(seq) ?? 0) + 1 / Math.sqrt(seqs.length));
    }
    const best = [...votes].sort(([seqA, a], [seqB, b]) => b - a || seqB - seqA).slice(0, CANDIDATES);
    return load(
      chat,
      best.map(([seq]) => seq),
    );
  }

  function relevantTo(chat: string, question: string, limit: number, besides = ""): MemoryEntry[] {
    if (!anyInChat(db).get({ chat, besides })) return [];
    const opening = question.slice(0, QUERY_CHARACTERS);
    const topic = topicOf(opening);
    const terms = [...new Set(topic.flat())].slice(0, TERMS_PER_QUERY);
    const questionTerms = termsOf(opening);
    return candidates(chat, terms)
      .filter(({ task }) => task !== besides)
      .map((row) => ({ row, score: relevance(row, topic, questionTerms) }))
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score)
      .slice(0, limit)
      .map(({ row }) => entryOf(row, terms));
  }

  return {
    relevantTo,

    remember(entry) {
      db.transaction(() => {
        const [added] = insert(db, { ...entry, at: clock.now() });
        if (added) addToIndex(db, { rowid: added.seq, tokens: tokensOf(entry) });
      });
    },

    search(chat, query, limit) {
      const opening = query.slice(0, QUERY_CHARACTERS).trim();
      const terms = queryTermsOf(opening).slice(0, TERMS_PER_QUERY);
      if (terms.length === 0) return [];
      const rows = load(chat, newestWith(chat, terms, limit));
      if (rows.length === 0) return relevantTo(chat, opening, limit);
      return rows.map((row) => entryOf(row, [fold(opening), ...terms]));
    },

    recent: (chat, limit) =>
      db
        .select()
        .from(memories)
        .where(eq(memories.chat, chat))
        .orderBy(desc(memories.seq))
        .limit(limit)
        .all()
        .map((row) => entryOf(row, [])),

    ofTask: (chat, task) =>
      ofTask(db)
        .all({ chat, task })
        .map((row) => entryOf(row, [])),

    forget(chat, task) {
      db.transaction(() => {
        const isOfTask = and(eq(memories.chat, chat), eq(memories.task, task));
        for (const row of db.delete(memories).where(isOfTask).returning().all()) {
          db.run(
            sql`insert into memory_index (memory_index, rowid, tokens) values ('delete', ${row.seq}, ${tokensOf(row)})`,
          );
        }
      });
    },
  };
}
