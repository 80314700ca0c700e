// A search does a bounded amount of work for each term and then reads a fixed number of parts, whatever the index holds.
import { and, eq, sql } from "drizzle-orm";
import type { Database } from "../database.ts";
import { given, prepared } from "../prepared.ts";
import {
  type Passage,
  knowledgePages as pages,
  knowledgeParts as parts,
  knowledgeSources as sources,
} from "../schema/knowledge.ts";
import { type Ranked, rank, rarity, type Term, termsOfQuery } from "./ranking.ts";
import { KnowledgeSources } from "./sources.ts";
import { listToken, PROMINENCES, SAMPLED_ONE_IN } from "./tokens.ts";

export interface FoundPage {
  title: string;
  url: string;
  editedAt: number | null;
  /** Best first. */
  passages: Passage[];
}

const POSTINGS_PER_TERM = 120;
const CANDIDATES = 40;
const PASSAGES_PER_PAGE = 2;
const VOTES = { title: 1.6, often: 1.3, mention: 1 };

// FTS5 stops at the limit only in rowid order. One row of JSON costs less than a row for each posting.
const postings = prepared((db) =>
  db
    .select({ seqs: sql<string>`json_group_array(seq)` })
    .from(
      sql`(select rowid as seq from knowledge_index where knowledge_index match ${given("token")} limit ${given("limit")} + 0)`,
    ),
);

const sampled = prepared((db) =>
  db
    .select({ count: sql<number>`count(*)` })
    .from(sql`knowledge_index`)
    .where(sql`knowledge_index match ${given("token")}`),
);

// Tokens are hashes and may collide, so the chat is checked again here. Cross joins keep the tables in this order.
const listedInChat = prepared((db) =>
  db
    .select({
      passages: parts.passages,
      title: pages.title,
      token: pages.token,
      document: pages.document,
      editedAt: pages.editedAt,
      kind: sources.kind,
      sourceUrl: sources.url,
    })
    .from(parts)
    .crossJoin(pages)
    .crossJoin(sources)
    .where(
      and(
        sql`${parts.seq} in (select value from json_each(${given("seqs")}))`,
        eq(pages.seq, parts.page),
        eq(sources.id, pages.source),
        eq(sources.chat, given("chat")),
        eq(sources.isRemoved, false),
      ),
    ),
);

/** The terms that the chat's pages hold, weighted by their rarity, and the parts that hold most of them. */
function lookUp(db: Database, chat: string, terms: Term[]): { weighted: Term[]; candidates: number[] } {
  const all = new KnowledgeSources(db).pagesIn(chat);
  const votes = new Map<number, number>();
  const weighted = terms.flatMap((term) => {
    let holding = 0;
    const lists = PROMINENCES.map((prominence) => {
      const asked = { token: listToken(chat, prominence, term.text), limit: POSTINGS_PER_TERM - holding };
      const seqs: number[] = asked.limit > 0 ? JSON.parse(postings(db).get(asked)?.seqs ?? "[]") : [];
      holding += seqs.length;
      return { seqs, vote: VOTES[prominence] };
    });
    if (holding === 0) return [];
    if (holding === POSTINGS_PER_TERM) {
      const inSample = sampled(db).get({ token: listToken(chat, "sample", term.text) })?.count ?? 0;
      holding = Math.max(holding, inSample * SAMPLED_ONE_IN);
    }
    const weight = term.weight * rarity(holding, all);
    for (const { seqs, vote } of lists) for (const seq of seqs) votes.set(seq, (votes.get(seq) ?? 0) + weight * vote);
    return { ...term, weight };
  });
  const least = Float64Array.from(votes.values()).sort().at(-CANDIDATES) ?? 0;
  const best = [...votes].filter(([, vote]) => vote >= least).sort(([, a], [, b]) => b - a);
  return { weighted, candidates: best.slice(0, CANDIDATES).map(([seq]) => seq) };
}

/** The chat's pages that match `query`, best first. */
export function searchPages(db: Database, chat: string, query: string, limit: number): FoundPage[] {
  const { weighted, candidates } = lookUp(db, chat, termsOfQuery(query));
  const ranked = listedInChat(db)
    .all({ chat, seqs: JSON.stringify(candidates) })
    .map((part) => ({ ...part, ...rank(weighted, part.title, part.passages) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score);
  // By document, since two sources may hold the same page.
  const found = new Map<string, Omit<FoundPage, "passages"> & Pick<Ranked, "passages">>();
  for (const { document, title, token, kind, sourceUrl, editedAt, passages } of ranked) {
    const url = kind === "docx" ? sourceUrl : new URL(`/wiki/${token}`, sourceUrl).href;
    const page = found.get(document) ?? { title, url, editedAt, passages: [] };
    page.passages.push(...passages.filter(({ text }) => !page.passages.some((known) => known.text === text)));
    found.set(document, page);
  }
  return [...found.values()].slice(0, limit).map((page) => ({
    ...page,
    passages: page.passages
      .sort((a, b) => b.score - a.score)
      .slice(0, PASSAGES_PER_PAGE)
      .map(({ heading, text }) => ({ heading, text })),
  }));
}

/** All that the chat's index holds of the page that a search gave this address for. */
export function textOfPage(db: Database, chat: string, url: string): string {
  const isPage = and(eq(pages.source, sources.id), eq(pages.token, url.slice(url.lastIndexOf("/") + 1)));
  return db
    .select({ passages: parts.passages })
    .from(sources)
    .crossJoin(pages)
    .crossJoin(parts)
    .where(and(eq(sources.chat, chat), eq(sources.isRemoved, false), isPage, eq(parts.page, pages.seq)))
    .all()
    .flatMap(({ passages }) => passages.map(({ text }) => text))
    .join("\n");
}
