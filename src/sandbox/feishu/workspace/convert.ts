// Markdown to blocks, with the real converter's known awkwardness: read-only fields, and no order but the list of ids.
import { Marked, type MarkedToken, type Token, type Tokens } from "marked";
import { type Element, type Kind, TYPES } from "./blocks.ts";

type Style = Element["text_run"]["text_element_style"];

const marked = new Marked();

function elementsOf(tokens: Token[], style: Style = {}): Element[] {
  return (tokens as MarkedToken[]).flatMap((token): Element[] => {
    const run = (content: string, more?: Style): Element[] => [
      { text_run: { content, text_element_style: { ...style, ...more } } },
    ];
    const inner = (more?: Style): Element[] =>
      "tokens" in token && token.tokens
        ? elementsOf(token.tokens, { ...style, ...more })
        : run("text" in token ? token.text : "\n");
    if (token.type === "image" || token.type === "checkbox") return [];
    if (token.type === "codespan") return run(token.text, { inline_code: true });
    if (token.type === "link") return inner({ link: { url: encodeURIComponent(token.href.replace(/\p{Cs}/gu, "")) } });
    const marks: Record<string, Style> = { strong: { bold: true }, em: { italic: true }, del: { strikethrough: true } };
    return inner(marks[token.type]);
  });
}

class Conversion {
  readonly blocks: object[] = [];
  readonly pictures: { block_id: string; image_url: string }[] = [];

  #add(kind: Kind, content: object, children: string[] = []): string {
    const block_id = crypto.randomUUID();
    const nested = children.length > 0 && { children };
    this.blocks.push({ block_id, parent_id: "", block_type: TYPES[kind], [kind]: content, ...nested });
    return block_id;
  }

  /** The words, then each picture among them. */
  #line(kind: Kind, tokens: Token[], children: string[] = [], style: object = {}): string[] {
    const elements = elementsOf(tokens);
    const ids = elements.length > 0 || kind !== "text" ? [this.#add(kind, { elements, style }, children)] : [];
    marked.walkTokens(tokens, (token) => {
      if (token.type !== "image") return;
      const block_id = this.#add("image", {});
      this.pictures.push({ block_id, image_url: token.href });
      ids.push(block_id);
    });
    return ids;
  }

  #item({ tokens, task, checked }: Tokens.ListItem, ordered: boolean): string[] {
    const all = tokens.filter(({ type }) => type !== "checkbox");
    const own = all.splice(0, ["text", "paragraph"].includes(all[0]?.type ?? "") ? 1 : 0);
    return this.#line(task ? "todo" : ordered ? "ordered" : "bullet", own, this.all(all), { done: checked });
  }

  #table({ header, rows }: Tokens.Table): string {
    const cells = [header, ...rows].flat().map(({ tokens }) => this.#add("table_cell", {}, this.#line("text", tokens)));
    const property = {
      row_size: rows.length + 1,
      column_size: header.length,
      column_width: header.map(() => 120),
      merge_info: cells.map(() => ({ row_span: 1, col_span: 1 })),
    };
    return this.#add("table", { cells, property }, cells);
  }

  all(tokens: Token[]): string[] {
    return (tokens as MarkedToken[]).flatMap((token) => {
      if (token.type === "space" || token.type === "def") return [];
      if (token.type === "hr") return this.#add("divider", {});
      if (token.type === "code") return this.#add("code", { elements: [{ text_run: { content: token.text } }] });
      if (token.type === "blockquote") return this.#add("quote_container", {}, this.all(token.tokens));
      if (token.type === "list") return token.items.flatMap((item) => this.#item(item, token.ordered));
      if (token.type === "table") return this.#table(token);
      return this.#line(token.type === "heading" ? (`heading${token.depth}` as Kind) : "text", [token]);
    });
  }
}

export function convert(markdown: string): object {
  const conversion = new Conversion();
  const first_level_block_ids = conversion.all(marked.lexer(markdown));
  return { first_level_block_ids, blocks: conversion.blocks.reverse(), block_id_to_image_urls: conversion.pictures };
}
