const encoder = new TextEncoder();

/** Most texts are short, and allocating for each costs more than encoding it. */
const scratch = new Uint8Array(48 * 1024);

export const byteLength = (text: string): number =>
  text.length * 3 <= scratch.length ? encoder.encodeInto(text, scratch).written : encoder.encode(text).length;

/** At most `length` UTF-16 units and an ellipsis, never half a surrogate pair. */
export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, length).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** The start of `text` on one line. */
export const excerpt = (text: string, length: number): string =>
  clip(
    text
      .trimStart()
      .slice(0, length * 4)
      .replace(/\s+/g, " ")
      .trim(),
    length,
  );

const FENCE = /^ {0,3}(?:```|~~~).*$/m;

// Code comes first, so that the marks inside it stay. A star within a word or a sum is no mark.
const INLINE =
  /`([^`\n]+)`|\*\*([^\n]+?)\*\*|(?<![\w*])\*([^\s*](?:[^*\n]*[^\s*])?)\*(?![\w*])|!?\[([^[\]\n]+)\]\((https?:[^\s()]+)\)/g;

const withoutInlineMarks = (text: string): string =>
  text.replace(
    INLINE,
    (_, code?: string, bold?: string, slanted?: string, label = "", url = "") =>
      code ?? withoutInlineMarks(bold ?? slanted ?? `${label} (${url})`),
  );

const withoutMarks = (prose: string): string =>
  withoutInlineMarks(
    prose
      .replace(/^ {0,3}(?:#{1,6} |(?:> ?)+)/gm, "")
      .replace(/^(?=.*---|.*\|)[ |:-]+$/gm, "")
      .replace(/^ *[-*+] +/gm, "• ")
      .replace(/^ *\|(.+)\| *$/gm, (_, cells: string) => `${cells.trim().replaceAll("|", "/")};`),
  );

/** An excerpt of Markdown, to be shown as plain text: its words and its code, without its marks. */
export function gist(markdown: string, length: number): string {
  const parts = clip(markdown.trimStart(), length * 4).split(FENCE);
  const plain = parts.map((part, index) => (index % 2 === 0 ? withoutMarks(part) : part)).join("");
  return excerpt(plain, length) || excerpt(markdown, length);
}

export const yuan = (amount: number): string => `¥${amount.toFixed(amount > 0 && amount < 0.1 ? 4 : 2)}`;
