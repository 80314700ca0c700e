import { and, count, eq, gt, isNotNull, sql } from "drizzle-orm";
import { newId } from "../../support/ids.ts";
import type { Phrase } from "../../support/language.ts";
import type { Database } from "../database.ts";
import { atMost, given, prepared, preparedUpdate } from "../prepared.ts";
import { GAPS, knowledgePages as pages, type Sync, knowledgeSources as sources } from "../schema/knowledge.ts";

export type KnowledgeSource = typeof sources.$inferSelect;

export type NewKnowledgeSource = Omit<typeof sources.$inferInsert, "id">;

/** The pages that cannot be searched as they are now, for one reason. */
export interface Gap {
  reason: (typeof GAPS)[number];
  count: number;
  /** The first few. */
  titles: string[];
}

/** Plain data, for showing. */
export interface KnowledgeSummary
  extends Pick<KnowledgeSource, "id" | "kind" | "title" | "url" | "addedBy" | "addedAt" | "pages" | "syncedAt"> {
  stage: Sync["stage"];
  problem?: Phrase;
  gaps: Gap[];
}

const ID_LENGTH = 6;
const TITLES_NAMED = 5;

const ofChat = prepared((db) =>
  db
    .select()
    .from(sources)
    .where(and(eq(sources.chat, given("chat")), eq(sources.isRemoved, false)))
    .orderBy(sql`rowid`),
);

const byId = prepared((db) =>
  db
    .select()
    .from(sources)
    .where(and(eq(sources.chat, given("chat")), eq(sources.id, given("id")))),
);

const firstDue = prepared((db) =>
  db.select().from(sources).where(isNotNull(sources.dueAt)).orderBy(sources.dueAt).limit(atMost(1)),
);

const update = preparedUpdate(sources, sources.id);

export class KnowledgeSources {
  /** Called when a source has become due sooner, perhaps inside a transaction. */
  onDue = (): void => {};

  constructor(private readonly db: Database) {}

  /** Oldest first. */
  ofChat(chat: string): KnowledgeSource[] {
    return ofChat(this.db).all({ chat });
  }

  /** Also one that is being removed. */
  get(chat: string, id: string): KnowledgeSource | undefined {
    return byId(this.db).get({ chat, id });
  }

  pagesIn(chat: string): number {
    return this.ofChat(chat).reduce((sum, source) => sum + source.pages, 0);
  }

  /** Of all chats, for the one loop that syncs them. */
  firstDue(): KnowledgeSource | undefined {
    return firstDue(this.db).get();
  }

  add(source: NewKnowledgeSource): KnowledgeSource {
    const row = { ...source, id: newId("k", ID_LENGTH) };
    this.onDue();
    return this.db.insert(sources).values(row).returning().get();
  }

  change({ id }: KnowledgeSource, change: Partial<KnowledgeSource>): void {
    update(this.db, id, change);
    this.onDue();
  }

  /** Its pages have to be gone. */
  delete({ id }: KnowledgeSource): void {
    this.db.delete(sources).where(eq(sources.id, id)).run();
  }

  /** For a chat that the bot has left. A source that is being removed is still cleared away. */
  pauseSyncs(chat: string): void {
    for (const source of this.ofChat(chat)) this.change(source, { dueAt: null });
  }

  resumeSyncs(chat: string, now: number): void {
    for (const source of this.ofChat(chat))
      if (source.dueAt === null && source.sync.stage !== "confirming") this.change(source, { dueAt: now });
  }

  /** A source that is searched is synced as soon as it is no longer fresh. */
  noteSearch(chat: string, now: number): void {
    // The event that the bot is back may be lost, or come before the one that it left.
    this.resumeSyncs(chat, now);
    const waitsLonger = and(eq(sources.chat, chat), gt(sources.dueAt, sources.freshUntil));
    this.db
      .update(sources)
      .set({ dueAt: sql`${sources.freshUntil}` })
      .where(waitsLonger)
      .run();
    this.onDue();
  }

  gapsOf({ id }: KnowledgeSource): Gap[] {
    return GAPS.flatMap((reason) => {
      const hasReason = and(eq(pages.source, id), eq(pages.state, reason));
      const first = this.db.select({ title: pages.title }).from(pages).where(hasReason).limit(TITLES_NAMED).all();
      if (first.length === 0) return [];
      const all = this.db.select({ count: count() }).from(pages).where(hasReason).get();
      return { reason, count: all?.count ?? 0, titles: first.map(({ title }) => title) };
    });
  }
}

/** A chat's sources, oldest first. It only reads. */
export function listKnowledge(db: Database, chat: string): KnowledgeSummary[] {
  const store = new KnowledgeSources(db);
  return store.ofChat(chat).map((source) => {
    const { id, kind, title, url, addedBy, addedAt, pages, syncedAt, sync } = source;
    const { stage, problem } = sync;
    return { id, kind, title, url, addedBy, addedAt, pages, syncedAt, stage, problem, gaps: store.gapsOf(source) };
  });
}
