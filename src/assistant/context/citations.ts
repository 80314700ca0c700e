// Finds a text's references to numbered sources: [1], [1, 3], [2-4], 【1】 and [^1].

const CODE = /(?:```|~~~)[\s\S]*?(?:```|~~~|$)|`[^`\n]*`/;
const CITATION = /[[【]\^?(\d{1,3}(?: ?[,，、–-] ?\d{1,3}){0,20})[\]】](\(https?:[^\s)]{1,2000}\))?/;
/** Code is matched too, so that the `[1]` of `argv[1]` is passed over with it. */
const CODE_OR_CITATION = new RegExp(`${CODE.source}|${CITATION.source}`, "g");

const numbersIn = (list: string): number[] =>
  list.split(/[,，、]/).flatMap((part) => {
    const [from = 0, to = from] = part.split(/[–-]/).map(Number);
    return Array.from({ length: to - from + 1 }, (_, index) => from + index);
  });

/** A citation includes an address that the writer linked it to. One for which `replace` gives nothing stays. */
export const replaceCitations = (text: string, replace: (numbers: number[]) => string | undefined): string =>
  text.replace(CODE_OR_CITATION, (whole, list?: string) => (list && replace(numbersIn(list))) ?? whole);

export const unlinkCitations = (text: string): string =>
  text.replace(CODE_OR_CITATION, (whole, _list, link?: string) => (link ? whole.slice(0, -link.length) : whole));

export const citationsIn = (text: string): number[][] =>
  [...text.matchAll(CODE_OR_CITATION)].flatMap(([, list]) => (list ? [numbersIn(list)] : []));
