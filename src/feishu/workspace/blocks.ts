// Turns what Feishu's converter gives into calls that Feishu takes. The two do not agree on their own.
import { z } from "zod";
import type { Adjustments, DocumentPart } from "../../chat/workspace.ts";
import { packed } from "../../support/packed.ts";

const BLOCKS_IN_A_CALL = 1000;
const COLUMNS = 100;
const TYPE = { text: 2, image: 27, cell: 32 };

const block = z.looseObject({
  block_id: z.string(),
  block_type: z.number(),
  children: z.array(z.string()).nullish(),
  table: z
    .object({
      property: z.looseObject({ column_size: z.int().min(1), column_width: z.array(z.number()).nullish() }),
    })
    .nullish(),
});

export const converted = z.object({
  first_level_block_ids: z.array(z.string()).nullish(),
  /** In no particular order. */
  blocks: z.array(block).nullish(),
  block_id_to_image_urls: z.array(z.object({ block_id: z.string(), image_url: z.string() })).nullish(),
});

interface Node {
  fields: Pick<z.infer<typeof block>, "block_type" | "table"> & Record<string, unknown>;
  children: Node[];
}

const sizeOf = (nodes: Node[]): number => nodes.reduce((sum, { children }) => sum + 1 + sizeOf(children), 0);

const paragraph = (content: string, style: object = {}): Node => ({
  fields: { block_type: TYPE.text, text: { elements: [{ text_run: { content, text_element_style: style } }] } },
  children: [],
});

/** A picture would have to be fetched from wherever the model says. Its address takes its place. */
const pictureAt = (address: string): Node =>
  /^https?:\/\//.test(address)
    ? paragraph(`🖼 ${address}`, { link: { url: encodeURIComponent(address.replace(/\p{Cs}/gu, "")) } })
    : paragraph(`🖼 ${address.slice(0, 100)}`);

/** A table goes in one call, with two blocks for each cell. A larger one becomes several, each with the first row. */
function tablesOf({ fields, children }: Node, table: NonNullable<Node["fields"]["table"]>): Node[] {
  const { merge_info: _readOnly, column_size: width, column_width: widths, ...property } = table.property;
  const rows = packed(children, width);
  return packed([...Array(width).keys()], COLUMNS).flatMap((columns) => {
    const cut = <Item>(row: Item[]): Item[] => row.slice(columns[0], (columns[0] ?? 0) + columns.length);
    const [head = [], ...body] = rows.map(cut);
    const pages = body.length > 0 ? packed(body, BLOCKS_IN_A_CALL - 1 - sizeOf(head), sizeOf) : [[]];
    return pages.map((page) => {
      const shape = { row_size: page.length + 1, column_size: columns.length, column_width: widths && cut(widths) };
      return {
        fields: { ...fields, table: { property: { ...property, ...shape } } },
        children: [head, ...page].flat(),
      };
    });
  });
}

/** Ids are given anew, since a repeated row may not repeat its own. */
function partOf(nodes: Node[]): DocumentPart {
  const blocks: object[] = [];
  function add({ fields, children }: Node): string {
    const added = { ...fields, block_id: `b${blocks.length}`, children: [] as string[] };
    blocks.push(added);
    added.children = children.map(add);
    return added.block_id;
  }
  return { top: nodes.map(add), blocks };
}

/** Undefined if a block is named and not given. */
export function partsOf(
  given: z.infer<typeof converted>,
): { parts: DocumentPart[]; adjusted: Adjustments } | undefined {
  const unused = new Map(given.blocks?.map((one) => [one.block_id, one]));
  const addresses = new Map(given.block_id_to_image_urls?.map((one) => [one.block_id, one.image_url]));
  const adjusted = { pictures: 0, splitTables: 0, flattened: 0 };
  let isWhole = true;

  function fitted(id: string): Node[] {
    const found = unused.get(id);
    isWhole &&= unused.delete(id);
    if (!found) return [];
    const { block_id: _id, parent_id: _parent, children: ids, ...fields } = found;
    if (fields.block_type === TYPE.image) {
      adjusted.pictures++;
      return [pictureAt(addresses.get(id) ?? "")];
    }
    const children = (ids ?? []).flatMap(fitted);
    if (fields.block_type === TYPE.cell)
      return [{ fields, children: children.length > 0 ? children : [paragraph("")] }];
    if (fields.table) {
      const tables = tablesOf({ fields, children }, fields.table);
      adjusted.splitTables += Number(tables.length > 1);
      return tables;
    }
    if (sizeOf(children) < BLOCKS_IN_A_CALL) return [{ fields, children }];
    adjusted.flattened++;
    // A quotation may not be empty, so the first child stays if it can.
    const kept = sizeOf(children.slice(0, 1)) < BLOCKS_IN_A_CALL ? 1 : 0;
    return [{ fields, children: children.slice(0, kept) }, ...children.slice(kept)];
  }

  const top = (given.first_level_block_ids ?? []).flatMap(fitted);
  const parts = packed(top, BLOCKS_IN_A_CALL, (node) => sizeOf([node])).map(partOf);
  return isWhole ? { parts, adjusted } : undefined;
}
