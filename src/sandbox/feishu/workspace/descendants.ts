// What Feishu checks when blocks are added to a document.
import { z } from "zod";
import { fields, Refusal } from "../route.ts";
import { content, kindOf, type StoredBlock } from "./blocks.ts";

const INVALID = 1770001;

const request = z.object({
  children_id: z.array(z.string()).min(1).max(1000),
  descendants: z
    .array(z.looseObject({ block_id: z.string(), block_type: z.int(), children: z.array(z.string()).default([]) }))
    .min(1)
    .max(1000),
});

function checkTable({ property, children }: StoredBlock): void {
  if (!property) throw new Refusal(INVALID, "invalid param");
  const { row_size: rows, column_size: columns, column_width: widths } = property;
  if (columns > 100) throw new Refusal(1770010, "too many table column");
  if (rows * columns > 2000) throw new Refusal(1770011, "too many table cell");
  if (widths && widths.length !== columns) throw new Refusal(INVALID, "invalid param");
  if (children.length !== rows * columns || children.some(({ kind }) => kind !== "table_cell"))
    throw new Refusal(1770006, "schema mismatch");
}

/** The blocks of a request as trees, under ids of the service's own. */
export function readDescendants(body: unknown, newId: () => string): StoredBlock[] {
  const { children_id, descendants } = fields(request, body);
  const unused = new Map(descendants.map((block) => [block.block_id, block]));
  if (unused.size < descendants.length) throw new Refusal(1770019, "repeated blockID in document");

  function take(id: string, parent?: string): StoredBlock {
    const given = unused.get(id);
    if (!given) throw new Refusal(1770006, "schema mismatch");
    unused.delete(id);
    const kind = kindOf(given.block_type);
    if (!kind) throw new Refusal(1770029, "block not support to create");
    if (kind === "table_cell" ? parent !== "table" : kind === "table" && parent === "table_cell")
      throw new Refusal(1770030, "invalid parent children relation");
    const children = given.children.map((child) => take(child, kind));
    const block = { ...fields(content, given[kind], INVALID), id: newId(), kind, children };
    if (kind === "table") checkTable(block);
    if (kind === "table_cell" && children.length === 0) throw new Refusal(1770006, "schema mismatch");
    return block;
  }

  const top = children_id.map((id) => take(id));
  if (unused.size > 0) throw new Refusal(1770006, "schema mismatch");
  return top;
}
