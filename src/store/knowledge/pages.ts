import { and, count, eq, isNull, lt, sql } from "drizzle-orm";
import { integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Database } from "../database.ts";
import { preparedInsert, preparedUpdate } from "../prepared.ts";
import { knowledgePages as pages, knowledgeParts as parts, knowledgeSources as sources } from "../schema/knowledge.ts";
import type { KnowledgeSource } from "./sources.ts";
import type { IndexedPart } from "./tokens.ts";

export type KnowledgePage = typeof pages.$inferSelect;

export interface ListedPage extends Pick<KnowledgePage, "token" | "document" | "title" | "editedAt" | "version"> {
  /** Absent for a document outside a wiki. */
  space?: string;
  hasChildren: boolean;
  unreadable?: "other_type" | "shortcut";
}

/** Deleted rows leave the index when it is merged. This many of its pages take a few milliseconds. */
const MERGED_AT_ONCE = 200;

// Declared here and not in the schema, because Drizzle cannot make a virtual table.
const knowledgeIndex = sqliteTable("knowledge_index", { rowid: integer("rowid"), tokens: text("tokens") });

const addToIndex = preparedInsert(knowledgeIndex, (db, row) => db.insert(knowledgeIndex).values(row));
const addPart = preparedInsert(parts, (db, row) => db.insert(parts).values(row).returning({ seq: parts.seq }));
const addPage = preparedInsert(pages, (db, row) => db.insert(pages).values(row));
const update = preparedUpdate(pages, pages.seq);

function stateOnListing(listed: ListedPage, known: KnowledgePage | undefined): KnowledgePage["state"] {
  if (listed.unreadable) return listed.unreadable;
  if (known?.indexedVersion !== listed.version) return "unread";
  return known.state === "cut" ? "cut" : "read";
}

/** Reached only through a source, which its caller has found in its own chat. Every write belongs in a transaction. */
export class KnowledgePages {
  constructor(private readonly db: Database) {}

  /** False if the source's present sync has listed it already. */
  noteListed({ id: source, sync }: KnowledgeSource, listed: ListedPage): boolean {
    const { token, document, title, editedAt, version, hasChildren } = listed;
    const page = { token, document, title, editedAt, version };
    const known = this.db
      .select()
      .from(pages)
      .where(and(eq(pages.source, source), eq(pages.token, page.token)))
      .get();
    if (known?.listedIn === sync.serial) return false;
    const state = stateOnListing(listed, known);
    const row = { ...page, source, state, listedIn: sync.serial, hasUnlistedChildren: hasChildren };
    if (known) update(this.db, known.seq, row);
    else addPage(this.db, row);
    return true;
  }

  nextParent({ id, sync }: KnowledgeSource): KnowledgePage | undefined {
    const isWaiting = and(eq(pages.listedIn, sync.serial), eq(pages.hasUnlistedChildren, true));
    return this.db
      .select()
      .from(pages)
      .where(and(eq(pages.source, id), isWaiting))
      .limit(1)
      .get();
  }

  noteChildrenListed({ seq }: KnowledgePage): void {
    update(this.db, seq, { hasUnlistedChildren: false });
  }

  nextUnread({ id }: KnowledgeSource): KnowledgePage | undefined {
    return this.db
      .select()
      .from(pages)
      .where(and(eq(pages.source, id), eq(pages.state, "unread")))
      .limit(1)
      .get();
  }

  countUnread({ id }: KnowledgeSource): { changed: number; added: number } {
    const { all = 0, changed = 0 } =
      this.db
        .select({ all: count(), changed: count(pages.indexedVersion) })
        .from(pages)
        .where(and(eq(pages.source, id), eq(pages.state, "unread")))
        .get() ?? {};
    return { changed, added: all - changed };
  }

  /** Leaves out every unread page that the index does not hold yet. */
  noteFull({ id }: KnowledgeSource): void {
    const isNew = and(eq(pages.source, id), eq(pages.state, "unread"), isNull(pages.indexedVersion));
    this.db.update(pages).set({ state: "over_limit" }).where(isNew).run();
  }

  /** What the index held of the page stays. */
  noteFailed({ seq }: KnowledgePage): void {
    update(this.db, seq, { state: "failed" });
  }

  index(page: KnowledgePage, indexed: IndexedPart[], state: "read" | "cut"): void {
    this.unindex(page, state);
    for (const { passages, tokens } of indexed) {
      const [added] = addPart(this.db, { page: page.seq, passages });
      addToIndex(this.db, { rowid: added?.seq, tokens });
    }
    update(this.db, page.seq, { indexedVersion: page.version });
    this.#count(page, 1);
  }

  unindex(page: KnowledgePage, state: KnowledgePage["state"]): void {
    update(this.db, page.seq, { state, indexedVersion: null });
    if (page.indexedVersion === null) return;
    for (const { seq } of this.db.delete(parts).where(eq(parts.page, page.seq)).returning({ seq: parts.seq }).all())
      this.db.delete(knowledgeIndex).where(eq(knowledgeIndex.rowid, seq)).run();
    this.#count(page, -1);
  }

  /** Deletes some of the pages that no sync from `serial` on has listed, and returns them. */
  dropUnlisted({ id }: KnowledgeSource, serial: number, most: number): KnowledgePage[] {
    const isUnlisted = and(eq(pages.source, id), lt(pages.listedIn, serial));
    const gone = this.db.select().from(pages).where(isUnlisted).limit(most).all();
    for (const page of gone) {
      this.unindex(page, page.state);
      this.db.delete(pages).where(eq(pages.seq, page.seq)).run();
    }
    if (gone.length > 0)
      this.db.run(sql`insert into knowledge_index (knowledge_index, rank) values ('merge', ${MERGED_AT_ONCE})`);
    return gone;
  }

  #count({ source }: KnowledgePage, change: number): void {
    this.db
      .update(sources)
      .set({ pages: sql`${sources.pages} + ${change}` })
      .where(eq(sources.id, source))
      .run();
  }
}
