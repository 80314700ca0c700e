/** The ASCII part of a web address. Brackets, quotes and Markdown's own marks end it. */
export const BARE_ADDRESS = /https?:\/\/[a-z\d][\w\-.~:/?#@!$&+,;=%()]{0,2000}/gi;

const FURTHER_PART = /^\p{L}[\p{L}\p{N}_\-.~/?#&+=%]*/u;
const LONGEST_FURTHER_PART = 300;

/** Feishu ends a link at `_` or a bracket, and reads `&reg` in `&region=` as ®. */
const MISREAD = /[_&~()]|[^ -~]/;
const NOT_ASCII = /[^\s -~]/;

const count = (text: string, character: string): number => text.split(character).length - 1;

/** Without the sentence's punctuation, and without a closing bracket that the address did not open. */
function withoutPunctuation(address: string): string {
  let unopened = count(address, ")") - count(address, "(");
  let end = address.length;
  while (/[.,;:!?_~(]/.test(address.charAt(end - 1)) || (address[end - 1] === ")" && unopened-- > 0)) end--;
  const kept = address.slice(0, end);
  return count(kept, "(") > count(kept, ")") ? kept.slice(0, kept.lastIndexOf("(")) : kept;
}

/**
 * The whole address whose ASCII part `found` is at `at`, if Feishu would not link just that by itself. Chinese after it
 * counts as part of it in a query's value, or in a path if the writer set the address off from the words before it.
 */
export function misreadAddress(line: string, at: number, found: string): string | undefined {
  const before = line.charAt(at - 1);
  const endsInPath = count(found, "/") > 3 ? /[/#_-]$/.test(found) : count(found, "/") === 3 && /[#_-]$/.test(found);
  const mayGoOn = found.endsWith("=") || (endsInPath && !/\p{L}/u.test(before));
  const after = line.slice(at + found.length, at + found.length + LONGEST_FURTHER_PART);
  const address = withoutPunctuation(found + ((mayGoOn && FURTHER_PART.exec(after)?.[0]) || ""));
  const neighbours = before + line.slice(at + address.length, at + Math.max(address.length, found.length) + 1);
  return MISREAD.test(address) || NOT_ASCII.test(neighbours) ? address : undefined;
}

/** An address as the target of a Markdown link. */
export const targetOf = (address: string): string =>
  address.replace(/[()]|\p{L}|\p{N}/gu, (character) => ({ "(": "%28", ")": "%29" })[character] ?? encodeURI(character));
