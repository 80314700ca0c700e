// Orders the parts that the index proposed, by BM25 over their text.
import { everyTermOf, fold, topicOf } from "../memory-terms.ts";
import type { Passage } from "../schema/knowledge.ts";

export interface Term {
  text: string;
  /** Before its rarity is known. */
  weight: number;
  /** Without one of these a part does not match: a lone character or a word such as "how" is found by chance. */
  isTelling: boolean;
}

const QUERY_CHARACTERS = 400;
const TERMS_PER_QUERY = 96;
const CHANCE_WEIGHT = 0.4;
const TITLE_WEIGHT = 3;
const SATURATION = 1.2;
const LENGTH_EFFECT = 0.5;
const USUAL_CHARACTERS = { part: 1000, passage: 300 };

const SPACED = /^[\p{sc=Latin}\p{N}]/u;

export function termsOfQuery(query: string): Term[] {
  const opening = query.slice(0, QUERY_CHARACTERS);
  const topic = new Set(topicOf(opening).flat());
  // What the asker set apart as a word counts, even if it begins with a character that is mostly filler: 请假, 在职.
  const words = new Set(fold(opening).split(/[\s\p{P}]+/u));
  const terms = [...new Set(everyTermOf(opening))].flatMap((text): Term[] => {
    const isSpaced = SPACED.test(text);
    if (isSpaced && !topic.has(text)) return [];
    const isTelling = topic.has(text) || words.has(text);
    return [{ text, isTelling, weight: isTelling ? 1 : CHANCE_WEIGHT }];
  });
  return terms.sort((a, b) => b.weight - a.weight).slice(0, TERMS_PER_QUERY);
}

export const rarity = (holding: number, all: number): number =>
  Math.log(1 + (Math.max(all, holding) - holding + 0.5) / (holding + 0.5));

const isInWord = (character: string): boolean => /[a-z\d]/.test(character);
const ENDING = /^(?:ing|ed|es|s|e)?(?![a-z\d])/;

function occurrences(folded: string, term: string): number {
  const isWord = isInWord(term.charAt(0));
  let count = 0;
  for (let at = folded.indexOf(term); at >= 0; at = folded.indexOf(term, at + term.length)) {
    const end = at + term.length;
    if (!isWord || (!isInWord(folded.charAt(at - 1)) && ENDING.test(folded.slice(end, end + 4)))) count++;
  }
  return count;
}

function scoreOf(terms: Term[], counts: number[], relativeLength: number): number {
  const damping = SATURATION * (1 - LENGTH_EFFECT + LENGTH_EFFECT * relativeLength);
  return counts.reduce((sum, count, at) => sum + ((terms[at]?.weight ?? 0) * count) / (count + damping), 0);
}

export interface Ranked {
  /** Zero if the part does not match. */
  score: number;
  passages: (Passage & { score: number })[];
}

/** A part scores as a whole and by its best passage, so that words which stand together count for more. */
export function rank(terms: Term[], title: string, passages: Passage[]): Ranked {
  const countsIn = (text: string): number[] => {
    const folded = fold(text);
    return terms.map((term) => occurrences(folded, term.text));
  };
  const inTitle = countsIn(title);
  const inPart = inTitle.map((count) => count * TITLE_WEIGHT);
  let characters = 0;
  const scored = passages.map((passage) => {
    const counts = countsIn(`${passage.heading}\n${passage.text}`);
    counts.forEach((count, at) => {
      inPart[at] = (inPart[at] ?? 0) + count;
    });
    characters += passage.text.length;
    const withTitle = counts.map((count, at) => count + (inTitle[at] ?? 0));
    return { ...passage, score: scoreOf(terms, withTitle, passage.text.length / USUAL_CHARACTERS.passage) };
  });
  if (!terms.some(({ isTelling }, at) => isTelling && inPart[at])) return { score: 0, passages: [] };
  const best = Math.max(0, ...scored.map(({ score }) => score));
  return { score: scoreOf(terms, inPart, characters / USUAL_CHARACTERS.part) + best, passages: scored };
}
