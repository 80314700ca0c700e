import { index, integer, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { Language, Phrase } from "../../support/language.ts";

/** Where a source's newest sync stands. It is stored data: add only optional fields. */
export interface Sync {
  /** Counts the source's syncs. A page that the listing did not stamp with it is gone. */
  serial: number;
  stage: "listing" | "dropping" | "confirming" | "reading" | "ended";
  startedAt: number;
  /** The top of the source has been listed, and what is left is under its pages. */
  isTopListed?: true;
  /** Where the list in hand goes on. */
  cursor?: { parent?: string; pageToken: string };
  /** The listing stopped at its limit. */
  isCutShort?: true;
  /** The source itself was deleted, or closed to the bot. */
  isGone?: true;
  found: number;
  listingCalls: number;
  /** What the listing took the time before. */
  expectedListingCalls?: number;
  toRead: number;
  read: number;
  dropped: number;
  /** Failures of the call in hand. */
  failures: number;
  pagesFailedInARow: number;
  /** Why it is held up. It goes on from here later. */
  problem?: Phrase;
}

/** A wiki space, a wiki page with what is under it, or a document, attached to a chat. */
export const knowledgeSources = sqliteTable(
  "knowledge_sources",
  {
    id: text("id").primaryKey(),
    chat: text("chat").notNull(),
    kind: text("kind", { enum: ["space", "wiki", "docx"] }).notNull(),
    token: text("token").notNull(),
    /** Empty for a document. */
    space: text("space").notNull(),
    url: text("url").notNull(),
    title: text("title").notNull(),
    addedBy: text("added_by").notNull(),
    addedAt: integer("added_at").notNull(),
    /** Whether Feishu showed that `addedBy` may read it. */
    isAccessProven: integer("is_access_proven", { mode: "boolean" }).notNull(),
    /** How many of its pages can be searched. */
    pages: integer("pages").notNull().default(0),
    /** When the last sync that ended had begun. */
    syncedAt: integer("synced_at"),
    sync: text("sync", { mode: "json" }).$type<Sync>().notNull(),
    /** The post that shows the sync. One that nobody asked for has none. */
    card: text("card"),
    language: text("language").$type<Language>().notNull(),
    /** When it next needs work. Null while it waits for an owner, or the bot is out of its chat. */
    dueAt: integer("due_at"),
    /** The earliest time to which a search may bring the next sync forward. */
    freshUntil: integer("fresh_until"),
    /** Nobody sees it any more, and its pages are being deleted. */
    isRemoved: integer("is_removed", { mode: "boolean" }).notNull().default(false),
  },
  (table) => [index("knowledge_sources_by_chat").on(table.chat), index("knowledge_sources_by_due").on(table.dueAt)],
);

/** Why a page cannot be searched as it is now. One that is `cut` can be in part, and one that `failed` as it was. */
export const GAPS = ["other_type", "shortcut", "over_limit", "closed", "too_large", "cut", "failed"] as const;

export const knowledgePages = sqliteTable(
  "knowledge_pages",
  {
    seq: integer("seq").primaryKey({ autoIncrement: true }),
    source: text("source")
      .notNull()
      .references(() => knowledgeSources.id),
    /** As in its link. */
    token: text("token").notNull(),
    /** The token by which its content is read. */
    document: text("document").notNull(),
    title: text("title").notNull(),
    editedAt: integer("edited_at"),
    /** Changes when the page does. */
    version: text("version").notNull(),
    indexedVersion: text("indexed_version"),
    state: text("state", { enum: ["unread", "read", ...GAPS] }).notNull(),
    /** The serial of the last sync that listed it. */
    listedIn: integer("listed_in").notNull(),
    hasUnlistedChildren: integer("has_unlisted_children", { mode: "boolean" }).notNull(),
  },
  (table) => [
    uniqueIndex("knowledge_pages_by_token").on(table.source, table.token),
    index("knowledge_pages_by_state").on(table.source, table.state),
    index("knowledge_pages_by_listing").on(table.source, table.listedIn, table.hasUnlistedChildren),
  ],
);

export interface Passage {
  /** The headings above it, outermost first. */
  heading: string;
  text: string;
}

/** A few passages of a page, redacted. Searched through `knowledge_index`, an FTS5 table whose rowid is `seq`. */
export const knowledgeParts = sqliteTable(
  "knowledge_parts",
  {
    seq: integer("seq").primaryKey({ autoIncrement: true }),
    page: integer("page")
      .notNull()
      .references(() => knowledgePages.seq),
    passages: text("passages", { mode: "json" }).$type<Passage[]>().notNull(),
  },
  (table) => [index("knowledge_parts_by_page").on(table.page)],
);
