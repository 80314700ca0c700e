// How often a working card is written. Feishu meters calls, and types out what each brings, so few look live enough.
import { SECOND } from "../../support/clock.ts";
import type { Step } from "./plan.ts";

export const WRITE_EVERY_MS = SECOND;

/** Too short to notice. It gathers a few words, and an answer that ends meanwhile costs no call for them. */
export const FIRST_WORDS_MS = 40;

const GAP_GROWTH_MS = 600;
const LONGEST_GAP_MS = 4 * SECOND;

/** The time from a card's last write to this one. While only its text grows, each gap is longer than the last. */
export function gapBefore({ message, page }: Step): number {
  const onlyGrows = page.kind === "card" && page.live !== undefined && page.frame === message.frame;
  if (!onlyGrows) return WRITE_EVERY_MS;
  return Math.min(WRITE_EVERY_MS + GAP_GROWTH_MS * Math.max(0, message.sequence - 1), LONGEST_GAP_MS);
}
