import type { Block, View } from "../../chat/view.ts";
import { FEISHU_WORDING } from "../wording.ts";
import { languageOfView } from "./render.ts";

const SHOWN_FIELDS = new Set(["text", "title", "excerpt", "preview", "alt", "lines"]);

const mask = (text: string): string =>
  text
    .replace(/(?<![\w.+-])([\w.+-])[\w.+-]*@(?=[\w-]{1,63}\.[a-z\d])/gi, "$1•••＠")
    .replace(
      /(?<!\d)(?:(?:86)?1[3-9]\d[ -]?\d{4}[ -]?|0\d{2,3}-\d{3,4}|\+\d[\d -]{4,12}|\(?\d{3}\)?[ -]\d{3}-)(?=\d{4}(?!\d))/g,
      (start) => start.replace(/(?<=.{3})\d/g, "•"),
    );

function masked(value: unknown, field: string): unknown {
  if (typeof value === "string") return SHOWN_FIELDS.has(field) ? mask(value) : value;
  if (Array.isArray(value)) return value.map((item) => masked(item, field));
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, masked(inner, key)]));
}

/** The view as a tenant's data-loss audit admits it, with a note that says what was done. */
export function withoutContactDetails(view: View): View {
  const copy = masked(view, "") as View;
  const note: Block = { kind: "text", style: "note", text: FEISHU_WORDING[languageOfView(view)].card.masked };
  return { ...copy, blocks: [...copy.blocks, note] };
}
