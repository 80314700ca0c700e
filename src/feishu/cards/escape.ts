const entity = (character: string): string => `&#${character.charCodeAt(0)};`;

export const entities = (text: string): string => Array.from(text, entity).join("");

export const decodeEntities = (text: string): string =>
  text.replace(/&#(\d{1,5});/g, (_, code: string) => (code === "160" ? " " : String.fromCharCode(Number(code))));

/** The first colon of `:DONE:`, but not of `14:05:09`. */
const EMOJI_CODE = /:(?!\d\d?:)(?=\w{1,32}:)/g;
const INLINE_SYNTAX = /[\\`*~[\]<]|&(?=#?\w{1,32};)|!$|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu;

const escapeInline = (text: string): string => text.replace(INLINE_SYNTAX, entity).replace(EMOJI_CODE, entity);

/** One line of plain text as Markdown that shows exactly that text, wherever the line stands. */
export function escapeLine(line: string): string {
  return escapeInline(line.trimEnd())
    .replace(/^[#>+=|:-]/, entity)
    .replace(/(?<=^\d{1,9})[.)](?=\s|$)/, entity)
    .replace(/^[ \t]+/, (margin) => margin.replaceAll("\t", "    ").replaceAll(" ", "&#160;"));
}

function sanitiseProse(text: string, inTable: boolean): string {
  return (
    text
      .replace(/\\([!-/:-@[-`{-~])/g, (_, character: string) => entity(character))
      .replace(/<(https?:\/\/[^\s<>()[\]]+)>/g, "[$1]($1)")
      // An image must be an uploaded key: an address fails the whole card.
      .replace(/!\[([^[\]]*)\]\((https?:\/\/[^\s()[\]]+)/g, (_, alt: string, url: string) => `[${alt || url}](${url}`)
      // Links that are not to the web, and link definitions, would vanish; they are shown as written.
      .replace(/[\\`]|~(?=~~)|!(?=\[)|\](?=:|\((?!https?:\/\/))/g, entity)
      .replace(inTable ? /<(?!br ?\/?>)/g : /</g, entity)
      .replace(EMOJI_CODE, entity)
      // CommonMark does not close bold between punctuation and a letter, which is common in Chinese, as it has no
      // spaces.
      .replace(/\*\*([^*]{1,200})\*\*(?=(.?))/gu, (bold, inside: string, next: string) =>
        /^[\p{L}\p{N}].*\p{P}$/u.test(inside) && /\p{L}/u.test(next) ? `${bold} ` : bold,
      )
  );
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
