import { INLINE_FORMULA, isFormula } from "./formulas.ts";
import { BARE_ADDRESS, misreadAddress, targetOf } from "./links.ts";

const entity = (character: string): string => `&#${character.charCodeAt(0)};`;

export const entities = (text: string): string => Array.from(text, entity).join("");

export const decodeEntities = (text: string): string =>
  text.replace(/&#(\d{1,5});/g, (_, code: string) => (code === "160" ? " " : String.fromCharCode(Number(code))));

/** The first colon of `:DONE:`, but not of `14:05:09`. */
const EMOJI_CODE = /:(?!\d\d?:)(?=\w{1,32}:)/g;
const INLINE_SYNTAX = /[\\`*~[\]<]|&(?=#?\w{1,32};|[a-zA-Z]{2})|!$|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu;

const escapeInline = (text: string): string => text.replace(INLINE_SYNTAX, entity).replace(EMOJI_CODE, entity);

const linkTo = (address: string): string => `[${escapeInline(address)}](${targetOf(address)})`;

/** A part of a line that has its own Markdown, and the length of the text that it stands for. */
type Special = { markdown: string; length: number } | undefined;

/** The line with what `special` makes of the matches of `pattern`, and what `ordinary` makes of the text between. */
function rewrite(
  line: string,
  pattern: RegExp,
  special: (found: string, at: number) => Special,
  ordinary: (text: string) => string,
): string {
  // Most lines have no match, and `matchAll` would copy the pattern for each of them.
  if (line.search(pattern) < 0) return ordinary(line);
  let result = "";
  let from = 0;
  for (const { 0: found, index } of line.matchAll(pattern)) {
    const part = index < from ? undefined : special(found, index);
    if (!part) continue;
    // An exclamation mark before a link would make it a picture.
    result += ordinary(line.slice(from, index)).replace(/!$/, entity) + part.markdown;
    from = index + part.length;
  }
  return result + ordinary(line.slice(from));
}

function escapeText(text: string): string {
  const link = (found: string, at: number): Special => {
    const address = misreadAddress(text, at, found);
    return address ? { markdown: linkTo(address), length: address.length } : undefined;
  };
  return rewrite(text, BARE_ADDRESS, link, escapeInline);
}

/** One line of plain text as Markdown that shows exactly that text, wherever the line stands. */
export function escapeLine(line: string): string {
  return escapeText(line.trimEnd())
    .replace(/^[#>+=|:-]/, entity)
    .replace(/(?<=^\d{1,9})[.)](?=\s|$)/, entity)
    .replace(/^[ \t]+/, (margin) => margin.replaceAll("\t", "    ").replaceAll(" ", "&#160;"));
}

/** In a word such as `C:\new\.git` or `\d+\.\d+`, no backslash is meant as an escape. */
const keepBackslashes = (text: string): string =>
  text.includes("\\")
    ? text.replace(/[!-~]+/g, (word) => (/\\[a-z]/i.test(word) ? word.replace(/\\\|?/g, entities) : word))
    : text;

function makeInert(text: string, inTable: boolean): string {
  return (
    keepBackslashes(text)
      .replace(/\\([!-/:-@[-`{-~])/g, (_, character: string) => entity(character))
      .replace(/<(https?:\/\/[^\s<>()[\]]+)>/g, "[$1]($1)")
      // An image must be an uploaded key: an address fails the whole card.
      .replace(/!\[([^[\]]*)\]\((https?:\/\/[^\s()[\]]+)/g, (_, alt: string, url: string) => `[${alt || url}](${url}`)
      // Feishu reads `&reg` as ® even without a semicolon, except in a link's target.
      .replace(/\]\(https?:\/\/[^\s)]*|&(?=[a-z]{2})(?!\w{2,32};)/gi, (found) =>
        found === "&" ? entity(found) : found,
      )
      // Links that are not to the web, and link definitions, would vanish; they are shown as written.
      .replace(/[\\`]|~(?=~~)|!(?=\[)|\](?=:|\((?!https?:\/\/))/g, entity)
      .replace(inTable ? /<(?!br ?\/?>)/g : /</g, entity)
      .replace(EMOJI_CODE, entity)
  );
}

/** CommonMark neither opens nor closes bold between punctuation and a letter, which is common in Chinese. */
const spaceBold = (text: string): string =>
  text.replace(/\*\*([^*]{1,600})\*\*(?=(.?))/gu, (bold, inside: string, next: string, at: number) => {
    const before = inside.startsWith("[") && /\p{L}/u.test(text.charAt(at - 1)) ? " " : "";
    return before + bold + (/^[\p{L}\p{N}[].*\p{P}$/u.test(inside) && /\p{L}/u.test(next) ? " " : "");
  });

/** Links that are explicit already. They are matched so that the addresses in them are passed over. */
const EXPLICIT_LINK = /(?:\[[^[\]]{0,500})?\]\(https?:\/\/[^\s)]*|<https?:\/\/[^\s<>]*/;
const LINK_OR_FORMULA = new RegExp(
  [EXPLICIT_LINK, BARE_ADDRESS, INLINE_FORMULA].map(({ source }) => source).join("|"),
  "gi",
);

function sanitiseProse(text: string, inTable: boolean): string {
  function special(found: string, at: number): Special {
    if (/^[$\\]/.test(found)) {
      if (!isFormula(found) || (inTable && /\s\|\s/.test(found))) return undefined;
      return { markdown: escapeInline(found).replaceAll("|", entity), length: found.length };
    }
    const address = /^h/i.test(found) ? misreadAddress(text, at, found) : undefined;
    return address ? { markdown: linkTo(address.replaceAll("&amp;", "&")), length: address.length } : undefined;
  }
  return spaceBold(rewrite(text, LINK_OR_FORMULA, special, (ordinary) => makeInert(ordinary, inTable)));
}

/** Tags that Feishu might act on even inside a code span, all the more if a table cell or a page cuts the span. */
const LIVE_IN_SPAN = /<\s?\/?(?:at|person|a|link|font|text_tag|number_tag|local_datetime|raw|br|hr)\b|!\[|```|~~~/i;

/** One line of Markdown with its formatting kept, and everything that Feishu would act on or refuse made inert. */
export function sanitiseLine(line: string, inTable = false): string {
  const delimiters = [...line.matchAll(/`+/g)];
  const closers = new Map<RegExpExecArray, RegExpExecArray | undefined>();
  const nearest = new Map<number, RegExpExecArray>();
  for (const delimiter of delimiters.toReversed()) {
    closers.set(delimiter, nearest.get(delimiter[0].length));
    nearest.set(delimiter[0].length, delimiter);
  }
  let result = "";
  let from = 0;
  for (const delimiter of delimiters) {
    const closer = closers.get(delimiter);
    if (delimiter.index < from || !closer || line[delimiter.index - 1] === "\\") continue;
    const end = closer.index + closer[0].length;
    const span = line.slice(delimiter.index, end);
    result += sanitiseProse(line.slice(from, delimiter.index), inTable);
    result += LIVE_IN_SPAN.test(span) ? escapeInline(span.slice(delimiter[0].length, -delimiter[0].length)) : span;
    from = end;
  }
  return result + sanitiseProse(line.slice(from), inTable);
}
