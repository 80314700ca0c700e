import { z } from "zod";

const text = z.string().trim().min(1);

/** Keys joined by dots. Where a key holds a list, the path goes on through each of its items. */
const path = text.regex(/^[\w-]+(\.[\w-]+)*$/, "expected keys joined by dots, such as data.results");

/** Within one result. The first that holds any text is used. */
const paths = (...usual: string[]): z.ZodType<string[]> =>
  z.preprocess((value) => (typeof value === "string" ? [value] : value), z.array(path)).default(usual);

/** How to ask a search provider, and where its reply has what. */
export const searchFields = {
  needs_key: z.boolean().default(true),
  method: z.enum(["POST", "GET"]).default("POST"),
  path: text.regex(/^\/[^\s?#]*$/, "expected a path that starts with /, with no query"),
  /** The JSON body, or a GET's parameters. `{query}` and `{model}` are filled in. */
  request: z
    .record(z.string(), z.json())
    .refine((request) => JSON.stringify(request).includes("{query}"), 'expected "{query}" in one of its values'),
  /** For `{model}`; by default the provider's `fast_model`. */
  model: text.optional(),
  /** In characters. A longer query is cut. */
  query_length: z.int().min(1).optional(),
  seconds: z.number().min(1).max(60).default(12),
  reply: z.strictObject({
    results: path,
    title: paths("title"),
    url: paths("url"),
    date: paths("date"),
    text: paths("snippet"),
    /** What the model that searched wrote of the results. */
    summary: path.optional(),
    /** How many searches were billed; otherwise one. */
    searches: path.optional(),
  }),
  /** Yuan for one search. A model's tokens are added at its own price. */
  price: z.number().nonnegative().optional(),
  free_when_empty: z.boolean().default(false),
  /** Added for the operator when the provider refuses for a reason that only they can mend. */
  remedy: z.strictObject({ en: text, zh: text }).optional(),
};
