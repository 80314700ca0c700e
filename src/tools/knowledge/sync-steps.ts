// A sync lists the source, drops what the whole listing no longer held, and reads what changed. Each step makes at
// most one call, and gives a function that stores what came of it.
import type { KnowledgePage, KnowledgePages, ListedPage } from "../../store/knowledge/pages.ts";
import type { KnowledgeSource, KnowledgeSources } from "../../store/knowledge/sources.ts";
import { partsOf } from "../../store/knowledge/tokens.ts";
import type { Sync } from "../../store/schema/knowledge.ts";
import { type Clock, HOUR, SECOND } from "../../support/clock.ts";
import { gradually } from "../../support/gradual.ts";
import type { Phrase } from "../../support/language.ts";
import { LIMITS } from "../../support/limits.ts";
import type { Redactor } from "../../support/redact/redactor.ts";
import { ok, type Result } from "../../support/result.ts";
import { freshSync, nextSync, READS_UNASKED } from "./freshness.ts";
import { passagesOf } from "./passages.ts";
import type { Wiki, WikiFailure } from "./wiki.ts";

export interface StepParts {
  sources: KnowledgeSources;
  pages: KnowledgePages;
  wiki: Wiki;
  clock: Clock;
  redact: Redactor;
}

/** Without `dueAt`, the next step follows at once. */
export type Change = Partial<KnowledgeSource> & { sync: Sync };

/** Runs inside a transaction, and only if nobody has changed the source meanwhile. */
export type Outcome = () => Change;

export const DROPPED_AT_ONCE = 10;

const RETRY_MS = [2 * SECOND, 10 * SECOND, 30 * SECOND];
const RATE_WAIT_MS = 30 * SECOND;
/** Feishu does not meter calls that fail. */
const HELD_UP_MS = HOUR;
/** So many pages that fail one after another are an outage, and not the pages' fault. */
const PAGES_FAILING = 3;

/** A page token may not last, so the list in hand starts over. */
export const heldUp = (sync: Sync, problem: Phrase, now: number): Change => ({
  sync: { ...sync, problem, failures: 0, pagesFailedInARow: 0, cursor: undefined },
  dueAt: now + HELD_UP_MS,
});

function afterFailure(sync: Sync, { kind, explanation }: WikiFailure, now: number): Change {
  if (kind === "rate") return { sync, dueAt: now + RATE_WAIT_MS };
  const waitMs = kind === "setup" ? undefined : RETRY_MS[sync.failures];
  if (waitMs === undefined) return heldUp(sync, explanation, now);
  return { sync: { ...sync, failures: sync.failures + 1 }, dueAt: now + waitMs };
}

const goingOn = (sync: Sync): Sync => ({ ...sync, failures: 0, problem: undefined });

type Listing = Result<{ pages: ListedPage[]; next?: string }, WikiFailure>;

async function listTop(wiki: Wiki, source: KnowledgeSource, signal: AbortSignal): Promise<Listing> {
  const { kind, token, sync } = source;
  if (kind === "space") return wiki.children(token, { pageToken: sync.cursor?.pageToken }, signal);
  const top = await (kind === "wiki" ? wiki.node(token, signal) : wiki.document(token, signal));
  return top.ok ? ok({ pages: [top.value] }) : top;
}

async function list({ pages, wiki, clock }: StepParts, source: KnowledgeSource, signal: AbortSignal): Promise<Outcome> {
  const { sync } = source;
  const parent = sync.isTopListed && pages.nextParent(source);
  if (sync.isTopListed && !parent) return () => ({ sync: { ...sync, stage: "dropping" } });
  if (sync.found >= LIMITS.knowledgePagesListed)
    return () => ({ sync: { ...sync, stage: "dropping", isCutShort: true } });
  const pageToken = sync.cursor?.parent === parent?.token ? sync.cursor?.pageToken : undefined;
  const listing = await (parent
    ? wiki.children(source.space, { parent: parent.token, pageToken }, signal)
    : listTop(wiki, source, signal));
  return () => {
    if (!listing.ok && listing.error.kind !== "gone") return afterFailure(sync, listing.error, clock.now());
    if (!listing.ok && !parent)
      return { sync: { ...sync, stage: "dropping", isGone: true, problem: listing.error.explanation } };
    const { pages: listed = [], next = undefined } = listing.ok ? listing.value : {};
    const found = sync.found + listed.filter((page) => pages.noteListed(source, page)).length;
    if (parent && !next) pages.noteChildrenListed(parent);
    // The page that was attached may have been renamed, or moved to another space.
    const top = parent || source.kind === "space" ? undefined : listed[0];
    return {
      title: top?.title,
      space: top?.space,
      sync: {
        ...goingOn(sync),
        found,
        listingCalls: sync.listingCalls + 1,
        isTopListed: parent || !next ? true : undefined,
        cursor: next ? { parent: parent?.token, pageToken: next } : undefined,
      },
    };
  };
}

const roomIn = (sources: KnowledgeSources, { chat }: KnowledgeSource): number =>
  Math.max(0, LIMITS.knowledgePagesPerChat - sources.pagesIn(chat));

function drop({ sources, pages }: StepParts, source: KnowledgeSource): Change {
  const { sync } = source;
  const gone = pages.dropUnlisted(source, sync.serial + (sync.isGone ? 1 : 0), DROPPED_AT_ONCE);
  const dropped = sync.dropped + gone.filter(({ indexedVersion }) => indexedVersion !== null).length;
  if (gone.length > 0) return { sync: { ...sync, dropped } };
  const { changed, added } = pages.countUnread(source);
  const toRead = changed + Math.min(added, roomIn(sources, source));
  if (toRead > READS_UNASKED) return { sync: { ...sync, toRead, stage: "confirming" }, dueAt: null };
  return { sync: { ...sync, toRead, stage: "reading" } };
}

function notRead({ pages, clock }: StepParts, sync: Sync, page: KnowledgePage, failure: WikiFailure): Change {
  const next = { ...goingOn(sync), toRead: sync.toRead - 1 };
  if (failure.kind === "gone" || failure.kind === "too_large") {
    pages.unindex(page, failure.kind === "gone" ? "closed" : "too_large");
    return { sync: { ...next, dropped: sync.dropped + (page.indexedVersion === null ? 0 : 1) } };
  }
  if (failure.kind !== "page" || sync.failures < RETRY_MS.length) return afterFailure(sync, failure, clock.now());
  pages.noteFailed(page);
  const pagesFailedInARow = sync.pagesFailedInARow + 1;
  if (pagesFailedInARow >= PAGES_FAILING) return heldUp(next, failure.explanation, clock.now());
  return { sync: { ...next, pagesFailedInARow } };
}

async function read(parts: StepParts, source: KnowledgeSource, signal: AbortSignal): Promise<Outcome> {
  const { sources, pages, wiki, clock, redact } = parts;
  const { sync, chat } = source;
  const page = pages.nextUnread(source);
  if (!page)
    return () => ({
      sync: { ...(sync.isGone ? sync : goingOn(sync)), stage: "ended" },
      syncedAt: sync.startedAt,
      ...nextSync(source, clock.now()),
    });
  if (page.indexedVersion === null && roomIn(sources, source) === 0)
    return () => {
      pages.noteFull(source);
      return { sync };
    };
  const markdown = await wiki.markdown(page.document, signal);
  if (!markdown.ok) return () => notRead(parts, sync, page, markdown.error);
  const { passages, isCut } = await gradually(passagesOf(markdown.value, page.title, redact), clock);
  const indexed = await gradually(partsOf(chat, page.title, passages), clock);
  return () => {
    pages.index(page, indexed, isCut ? "cut" : "read");
    return { sync: { ...goingOn(sync), read: sync.read + 1, pagesFailedInARow: 0 } };
  };
}

/** The next step of a source that is due. */
export async function step(parts: StepParts, source: KnowledgeSource, signal: AbortSignal): Promise<Outcome> {
  const { sync } = source;
  switch (sync.stage) {
    case "listing":
      return list(parts, source, signal);
    case "dropping":
      return () => drop(parts, source);
    case "confirming":
      return () => ({ sync, dueAt: null });
    case "reading":
      return read(parts, source, signal);
    case "ended":
      return () => ({ sync: freshSync(parts.clock.now(), sync), card: null, freshUntil: null });
  }
}
