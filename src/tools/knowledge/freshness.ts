// When a source is synced without being asked. Feishu meters calls, and a free tenant has 10,000 a month for everything.
import type { KnowledgeSource } from "../../store/knowledge/sources.ts";
import type { Sync } from "../../store/schema/knowledge.ts";
import { DAY } from "../../support/clock.ts";

const CALLS_A_DAY = 10;
const LONGEST_MS = 30 * DAY;

/** Reading more pages than this waits for an owner's word. */
export const READS_UNASKED = 1000;

export function nextSync({ sync, card }: KnowledgeSource, now: number): Pick<KnowledgeSource, "freshUntil" | "dueAt"> {
  // What an owner chose to spend on reading says nothing about what the next sync will cost.
  const calls = sync.listingCalls + (card ? 0 : sync.read);
  return { freshUntil: now + Math.min(Math.max(calls / CALLS_A_DAY, 1) * DAY, LONGEST_MS), dueAt: now + LONGEST_MS };
}

export function freshSync(now: number, last?: Sync): Sync {
  return {
    serial: (last?.serial ?? 0) + 1,
    stage: "listing",
    startedAt: now,
    expectedListingCalls: last?.stage === "listing" ? last.expectedListingCalls : last?.listingCalls,
    ...{ found: 0, listingCalls: 0, toRead: 0, read: 0, dropped: 0, failures: 0, pagesFailedInARow: 0 },
  };
}
