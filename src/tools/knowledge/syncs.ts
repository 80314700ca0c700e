import type { Platform } from "../../chat/platform.ts";
import { type Database, unsynced } from "../../store/database.ts";
import { KnowledgePages } from "../../store/knowledge/pages.ts";
import type { KnowledgeSource, KnowledgeSources } from "../../store/knowledge/sources.ts";
import type { Sync } from "../../store/schema/knowledge.ts";
import { type Clock, ENDED, HOUR, MINUTE, onAbort, sleep } from "../../support/clock.ts";
import { phraseOf } from "../../support/language.ts";
import type { Logger } from "../../support/log.ts";
import type { Redactor } from "../../support/redact/redactor.ts";
import { messageOf } from "../../support/result.ts";
import { DROPPED_AT_ONCE, heldUp, type Outcome, type StepParts, step } from "./sync-steps.ts";
import { Wiki } from "./wiki.ts";
import { WIKI_WORDING } from "./wording.ts";

interface SyncParts {
  db: Database;
  sources: KnowledgeSources;
  platform: Platform;
  clock: Clock;
  redact: Redactor;
  log: Logger;
  /** Called inside the transaction that changed what the source's card should say. */
  show(source: KnowledgeSource): void;
}

/** A card's update is a metered call too, so there is at most one for this many others, and ten while reading. */
const CALLS_PER_UPDATE = 50;
const UPDATES_WHILE_READING = 10;

/** Changes when a sync has come far enough for its card to say so. */
function milestoneOf({ stage, problem, listingCalls, read, toRead }: Sync): string {
  if (stage === "listing" || stage === "dropping")
    return `${Boolean(problem)} ${Math.floor(listingCalls / CALLS_PER_UPDATE)}`;
  return `${Boolean(problem)} ${stage} ${Math.floor(read / Math.max(CALLS_PER_UPDATE, toRead / UPDATES_WHILE_READING))}`;
}

/** Works through every chat's sources, one step at a time and in turn. All that it goes by is stored. */
export class Syncs {
  readonly wiki: Wiki;
  readonly #steps: StepParts;
  #rest = new AbortController();

  constructor(private readonly parts: SyncParts) {
    this.wiki = new Wiki(parts);
    this.#steps = { ...parts, wiki: this.wiki, pages: new KnowledgePages(parts.db) };
    parts.sources.onDue = () => this.#rest.abort(ENDED);
  }

  start(signal: AbortSignal): void {
    onAbort(signal, () => this.#rest.abort(ENDED));
    void this.#keepWorking(signal);
  }

  nextDue(): number | undefined {
    return this.parts.sources.firstDue()?.dueAt ?? undefined;
  }

  async #keepWorking(signal: AbortSignal): Promise<void> {
    const { sources, clock, log } = this.parts;
    while (!signal.aborted) {
      try {
        const source = sources.firstDue();
        const waitMs = source && (source.dueAt ?? 0) - clock.now();
        if (source && Number(waitMs) <= 0) {
          await this.#work(source, signal);
          await sleep(clock, 0, signal);
        } else await this.#restFor(waitMs);
      } catch (error) {
        log.error({ error: messageOf(error) }, "the store failed; syncs wait");
        await sleep(clock, MINUTE, signal);
      }
    }
  }

  /** It looks again each hour, since the clock may be set meanwhile. */
  #restFor(ms: number | undefined): Promise<unknown> {
    this.#rest = new AbortController();
    const { signal } = this.#rest;
    if (ms === undefined) return new Promise<void>((resolve) => onAbort(signal, resolve));
    return sleep(this.parts.clock, Math.min(ms, HOUR), signal);
  }

  async #work(source: KnowledgeSource, signal: AbortSignal): Promise<void> {
    const { clock, log } = this.parts;
    if (source.isRemoved) return this.#clearAway(source);
    try {
      const outcome = await step(this.#steps, source, signal);
      if (!signal.aborted) this.#store(source, outcome);
    } catch (error) {
      if (signal.aborted) return;
      log.error({ source: source.id, error: messageOf(error) }, "a sync could not go on");
      const broken = phraseOf(WIKI_WORDING, (say) => say.broken);
      this.#store(source, () => heldUp(source.sync, broken, clock.now()));
    }
  }

  #clearAway(source: KnowledgeSource): void {
    const { db, sources, clock } = this.parts;
    db.transaction(() => {
      const gone = this.#steps.pages.dropUnlisted(source, source.sync.serial + 1, DROPPED_AT_ONCE);
      if (gone.length > 0) sources.change(source, { dueAt: clock.now() });
      else sources.delete(source);
    });
  }

  #store(before: KnowledgeSource, outcome: Outcome): void {
    const { db, sources, clock, show } = this.parts;
    // A step that a power cut loses is only made again.
    unsynced(db, () =>
      db.transaction(() => {
        const now = sources.get(before.chat, before.id);
        if (!now || now.isRemoved || now.dueAt === null || now.sync.serial !== before.sync.serial) return;
        const change = outcome();
        sources.change(now, { dueAt: clock.now(), ...change });
        if (change.card !== null && milestoneOf(change.sync) !== milestoneOf(before.sync)) show(now);
      }),
    );
  }
}
