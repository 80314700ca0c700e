import { abridge } from "../../support/abridge.ts";
import type { ContextItem } from "./item.ts";

const SHORTEST = 200;

/** Shortens the longest items to one length, so that all fit in `characters`. None is dropped. */
export function fitted(items: ContextItem[], characters: number): ContextItem[] {
  const lengths = items.map(({ text }) => text.length).sort((a, b) => a - b);
  let room = characters;
  for (const [index, length] of lengths.entries()) {
    const share = Math.floor(room / (lengths.length - index));
    if (length > share) return items.map((item) => ({ ...item, text: abridge(item.text, Math.max(share, SHORTEST)) }));
    room -= length;
  }
  return items;
}
