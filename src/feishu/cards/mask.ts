import type { Block, View } from "../../chat/view.ts";
import { FEISHU_WORDING } from "../wording.ts";
import { languageOfView } from "./render.ts";

const SHOWN_FIELDS = new Set(["text", "title", "excerpt", "preview", "alt", "lines"]);

const maskContacts = (text: string): string =>
  text
    .replace(/(?<![\w.+-])([\w.+-])[\w.+-]*@(?=[\w-]{1,63}\.[a-z\d])/gi, "$1•••＠")
    .replace(
      /(?<!\d)(?:(?:86)?1[3-9]\d[ -]?\d{4}[ -]?|0\d{2,3}-\d{3,4}|\+\d[\d -]{4,12}|\(?\d{3}\)?[ -]\d{3}-)(?=\d{4}(?!\d))/g,
      (start) => start.replace(/(?<=.{3})\d/g, "•"),
    );

const LONG_NUMBER = /\p{Nd}(?:[ .-]?\p{Nd}){4,40}/gu;
const DATE_OR_DECIMAL = /^(?:(?:19|20)\d\d[.-][01]?\d[.-][0-3]?\d(?: \d\d?)?|\d{1,4}\.\d{1,4})$/;

/** An audit's rules are the tenant's own, and may cover identity, bank card, order and five-digit service numbers. */
const maskNumbers = (text: string): string =>
  text.replace(LONG_NUMBER, (number) => {
    if (DATE_OR_DECIMAL.test(number)) return number;
    const digits = [...number];
    const end = digits.length < 8 ? digits.length : digits.length - 2;
    return digits.map((digit, at) => (at < 2 || at >= end ? digit : digit.replace(/\p{Nd}/u, "•"))).join("");
  });

function masked(value: unknown, field: string, mask: (text: string) => string): unknown {
  if (typeof value === "string") return SHOWN_FIELDS.has(field) ? mask(value) : value;
  if (Array.isArray(value)) return value.map((item) => masked(item, field, mask));
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, masked(inner, key, mask)]));
}

/** The view as a tenant's data-loss audit admits it, with a note that says what was done. */
export function maskedView(view: View, hidesNumbers: boolean): View {
  const copy = masked(view, "", (text) =>
    hidesNumbers ? maskNumbers(maskContacts(text)) : maskContacts(text),
  ) as View;
  const { card } = FEISHU_WORDING[languageOfView(view)];
  const note: Block = { kind: "text", style: "note", text: hidesNumbers ? card.numbersMasked : card.masked };
  return { ...copy, blocks: [...copy.blocks, note] };
}
