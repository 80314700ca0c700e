// A document's blocks, as Feishu's API writes them.
import { z } from "zod";

export const TYPES = {
  ...{ text: 2, heading1: 3, heading2: 4, heading3: 5, heading4: 6, heading5: 7, heading6: 8, bullet: 12, ordered: 13 },
  ...{ code: 14, todo: 17, divider: 22, image: 27, table: 31, table_cell: 32, quote_container: 34 },
};

export type Kind = keyof typeof TYPES;

export const kindOf = (type: number): Kind | undefined =>
  (Object.keys(TYPES) as Kind[]).find((kind) => TYPES[kind] === type);

const style = z.object({
  bold: z.boolean().optional(),
  italic: z.boolean().optional(),
  strikethrough: z.boolean().optional(),
  inline_code: z.boolean().optional(),
  link: z.object({ url: z.string().regex(/^[\w%.~!*'()-]+$/, "must be URL-encoded") }).optional(),
});

const element = z.object({ text_run: z.object({ content: z.string(), text_element_style: style.optional() }) });

export type Element = z.infer<typeof element>;

/** What stands under the key that is named after the block's kind. */
export const content = z.object({
  elements: z.array(element).optional(),
  style: z.object({ done: z.boolean().optional() }).optional(),
  property: z
    .object({
      row_size: z.int().min(1),
      column_size: z.int().min(1),
      column_width: z.array(z.number()).optional(),
      merge_info: z.undefined("is read-only").optional(),
    })
    .optional(),
});

export interface StoredBlock extends z.infer<typeof content> {
  id: string;
  kind: Kind;
  children: StoredBlock[];
}
