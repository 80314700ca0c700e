// Finds a text's references to numbered sources: [1], [1, 3], [2-4], 【1】 and [^1].

const CODE = /(?:```|~~~)[\s\S]*?(?:```|~~~|$)|`[^`\n]*`/;
const CITATION = /[[【]\^?(\d{1,3}(?: ?[,，、–-] ?\d{1,3}){0,20})[\]】](\(https?:[^\s)]{1,2000}\))?/;
/** Code is matched too, so that the `[1]` of `argv[1]` is passed over with it. */
const CODE_OR_CITATION = new RegExp(`${CODE.source}|${CITATION.source}`, "g");

/** No answer has more, and each costs a look-up. What lies beyond them is plain text. */
const MOST_CITATIONS = 1000;
const MOST_NUMBERS = 50;

/** Nothing for a list that is too long to be a citation. */
function numbersIn(list: string): number[] {
  const numbers: number[] = [];
  for (const part of list.split(/[,，、]/)) {
    const [from = 0, to = from] = part.split(/[–-]/).map(Number);
    if (numbers.length + to - from >= MOST_NUMBERS) return [];
    for (let number = from; number <= to; number++) numbers.push(number);
  }
  return numbers;
}

/** A citation includes an address that the writer linked it to. One for which `replace` gives nothing stays. */
export function replaceCitations(text: string, replace: (numbers: number[]) => string | undefined): string {
  let seen = 0;
  return text.replace(
    CODE_OR_CITATION,
    (whole, list?: string) => (list && seen++ < MOST_CITATIONS ? replace(numbersIn(list)) : undefined) ?? whole,
  );
}

export const unlinkCitations = (text: string): string =>
  text.replace(CODE_OR_CITATION, (whole, _list, link?: string) => (link ? whole.slice(0, -link.length) : whole));

export function citationsIn(text: string): number[][] {
  const citations: number[][] = [];
  replaceCitations(text, (numbers) => void citations.push(numbers));
  return citations;
}
