// What the index holds. Changing any of it needs a migration that has every page read again.

import { endsBatch, type Gradual } from "../../support/gradual.ts";
import { packed } from "../../support/packed.ts";
import { everyTermOf, tokenOf } from "../memory-terms.ts";
import type { Passage } from "../schema/knowledge.ts";

/**
 * How much a part is about a term, most first. Each has a posting list of its own, so that a search can take the best
 * matches of a common word without reading the rest.
 */
export const PROMINENCES = ["title", "often", "mention"] as const;

/** One part in so many is listed a second time. That tells how common a word is without reading its whole list. */
export const SAMPLED_ONE_IN = 16;

type List = (typeof PROMINENCES)[number] | "sample";

export const listToken = (chat: string, list: List, term: string): string => tokenOf(chat, `${list} ${term}`);

/** A search reads whole parts, so their size bounds its time however long the pages are. */
const PART_CHARACTERS = 3000;
const OFTEN = 3;

export interface IndexedPart {
  passages: Passage[];
  tokens: string;
}

const lengthOf = ({ heading, text }: Passage): number => heading.length + text.length;

function* tokensOf(chat: string, title: string, passages: Passage[]): Gradual<string> {
  const counts = new Map<string, number>();
  const tally = (text: string, weight: number): void => {
    for (const term of everyTermOf(text)) counts.set(term, (counts.get(term) ?? 0) + weight);
  };
  tally(title, Number.POSITIVE_INFINITY);
  for (const { heading, text } of passages) {
    tally(heading, OFTEN);
    tally(text, 1);
    yield;
  }
  const listFor = (count: number): List => (Number.isFinite(count) ? (count >= OFTEN ? "often" : "mention") : "title");
  const isSampled = Number.parseInt(tokenOf(title, passages[0]?.text ?? ""), 36) % SAMPLED_ONE_IN === 0;
  const tokens: string[] = [];
  for (const [at, [term, count]] of [...counts].entries()) {
    tokens.push(listToken(chat, listFor(count), term));
    if (isSampled) tokens.push(listToken(chat, "sample", term));
    if (endsBatch(at)) yield;
  }
  return tokens.join(" ");
}

export function* partsOf(chat: string, title: string, passages: Passage[]): Gradual<IndexedPart[]> {
  const parts: IndexedPart[] = [];
  for (const part of packed(passages, PART_CHARACTERS, lengthOf))
    parts.push({ passages: part, tokens: yield* tokensOf(chat, title, part) });
  return parts;
}
