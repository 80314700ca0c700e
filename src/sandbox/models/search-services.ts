// What each search provider accepts and answers. Written from their documentation, apart from the catalogue, so that a
// mistake in either shows.
import { z } from "zod";
import type { Source } from "../../support/source.ts";

interface SearchService {
  method: "GET" | "POST";
  path: string;
  /** From the body, or a GET's parameters, to the query. */
  request: z.ZodType<string>;
  reply(pages: Source[]): object;
}

const query = z.string().min(1);
const upTo = (most: number): z.ZodType => z.int().min(1).max(most).optional();

/** Without the tool a model answers from memory. */
const modelRequest = (tool: z.ZodRawShape, fields: z.ZodRawShape): z.ZodType<string> =>
  z
    .strictObject({
      ...fields,
      model: z.string().min(1),
      input: query,
      tools: z.tuple([z.strictObject({ type: z.literal("web_search"), ...tool })]),
      store: z.boolean().optional(),
    })
    .transform(({ input }) => input.split("\n\n").at(-1) ?? input);

const message = (text: string, annotations: object[]): object => ({
  type: "message",
  role: "assistant",
  content: [{ type: "output_text", text, annotations }],
});

const TOKENS = { input_tokens: 4000, output_tokens: 200 };

/** Each is served under `/NAME`. A vendor that also has models is named as its speaker is. */
export const SEARCH_SERVICES = {
  deepseek: {
    method: "POST",
    path: "/v1/tools/search",
    request: z
      .strictObject({
        query: query.refine((text) => [...text].length <= 128, "at most 128 characters"),
        count: upTo(50),
        need_content: z.boolean().optional(),
      })
      .transform((body) => body.query),
    reply: (pages) => ({
      results: pages.map(({ text, date = "", ...page }) => ({
        ...page,
        date,
        snippet: text,
        summary: text,
        content: "",
      })),
    }),
  },
  kimi: {
    method: "POST",
    path: "/v1/tools/search",
    request: z
      .strictObject({ text_query: query, limit: upTo(20), timeout_seconds: z.int().optional() })
      .transform((body) => body.text_query),
    reply: (pages) => ({ search_results: pages.map(({ text, ...page }) => ({ ...page, snippet: text })) }),
  },
  doubao: {
    method: "POST",
    path: "/v1/responses",
    request: modelRequest(
      { limit: upTo(50), max_keyword: upTo(50) },
      { thinking: z.strictObject({ type: z.enum(["enabled", "disabled", "auto"]) }).optional() },
    ),
    reply: (pages) => ({
      error: null,
      output: [
        { type: "web_search_call", status: "completed", action: { type: "search" } },
        message(
          pages.map(({ text }, index) => `${text} [${index + 1}]`).join("\n"),
          pages.map(({ text, date, ...page }) => ({
            type: "url_citation",
            ...page,
            summary: text,
            publish_time: date,
          })),
        ),
      ],
      usage: { ...TOKENS, tool_usage: { web_search: 1 } },
    }),
  },
  qwen: {
    method: "POST",
    path: "/v1/responses",
    request: modelRequest({}, { reasoning: z.strictObject({ effort: z.string() }).optional() }),
    reply: (pages) => ({
      output: [
        {
          type: "web_search_call",
          action: { type: "search", sources: pages.map(({ url }) => ({ type: "url", url })) },
        },
        message(pages.map(({ text, url }) => `${text} ${url}`).join("\n"), []),
      ],
      usage: { ...TOKENS, x_tools: { web_search: { count: 1 } } },
    }),
  },
  bocha: {
    method: "POST",
    path: "/v1/web-search",
    request: z
      .strictObject({ query, count: upTo(50), summary: z.boolean().optional(), freshness: z.string().optional() })
      .transform((body) => body.query),
    reply(pages) {
      const value = pages.map(({ title, url, text, date }) => ({
        name: title,
        url,
        snippet: text,
        datePublished: date,
      }));
      return { code: 200, msg: null, data: { webPages: { value } } };
    },
  },
  tavily: {
    method: "POST",
    path: "/search",
    request: z
      .strictObject({
        query: query.max(400),
        max_results: upTo(20),
        search_depth: z.enum(["basic", "advanced"]).optional(),
      })
      .transform((body) => body.query),
    reply: (pages) => ({
      results: pages.map(({ text, date, ...page }) => ({
        ...page,
        content: text,
        published_date: date && new Date(date).toUTCString(),
      })),
    }),
  },
  searxng: {
    method: "GET",
    path: "/search",
    request: z.object({ q: query, format: z.literal("json") }).transform(({ q }) => q),
    reply: (pages) => ({
      results: pages.map(({ text, date, ...page }) => ({
        ...page,
        content: text,
        publishedDate: date ? `${date}T00:00:00` : null,
      })),
    }),
  },
} satisfies Record<string, SearchService>;

export type Searcher = keyof typeof SEARCH_SERVICES;
