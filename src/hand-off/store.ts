import { and, between, count, eq, lt } from "drizzle-orm";
import type { Database } from "../store/database.ts";
import { helpCards, withheldEvents } from "../store/schema/hand-off.ts";
import { type Clock, DAY, MINUTE } from "../support/clock.ts";

export type CardRow = typeof helpCards.$inferSelect;

/** What a hand-off needs after a restart: which cards are open, and which events were kept from the inbox. */
export class HandOffStore {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
  ) {}

  openCards(): CardRow[] {
    return this.db.select().from(helpCards).all();
  }

  /** Runs `post` in the same transaction, so that no card is sent that a restart would not know of. */
  recordCard(card: CardRow, isOpen: boolean, post: () => void): void {
    this.db.transaction(() => {
      if (isOpen) this.db.insert(helpCards).values(card).onConflictDoNothing().run();
      else this.db.delete(helpCards).where(eq(helpCards.id, card.id)).run();
      post();
    });
  }

  wasWithheld(id: string): boolean {
    return this.db.select().from(withheldEvents).where(eq(withheldEvents.id, id)).get() !== undefined;
  }

  /** Returns how many of the sender's events were withheld in the last minute, this one included. */
  withhold({ id, sender }: { id: string; sender: string }): number {
    const now = this.clock.now();
    return this.db.transaction(() => {
      // The platform stops redelivering an event within hours, so older ids are not needed.
      this.db
        .delete(withheldEvents)
        .where(lt(withheldEvents.receivedAt, now - DAY))
        .run();
      this.db.insert(withheldEvents).values({ id, sender, receivedAt: now }).run();
      const recent = and(between(withheldEvents.receivedAt, now - MINUTE + 1, now), eq(withheldEvents.sender, sender));
      return this.db.select({ events: count() }).from(withheldEvents).where(recent).get()?.events ?? 0;
    });
  }
}
