// Reads a provider's JSON by the paths in its catalogue entry.
import type { SearchEntry } from "../../catalogue/schema.ts";
import { beijingDay } from "../../support/clock.ts";
import { SOURCE_CHARACTERS, type Source, webUrl } from "../../support/source.ts";
import { clip, excerpt } from "../../support/text.ts";
import type { Spend } from "../model.ts";
import type { SearchAccount } from "./accounts.ts";
import type { Found } from "./search.ts";

const MOST_RESULTS = 8;
const SUMMARY_CHARACTERS = 3000;
const MILLION = 1_000_000;

/** The value at each end of `path`. An empty list there is one value, which tells "no results" from "no such key". */
function valuesAt(root: unknown, path: string | undefined): unknown[] {
  if (!path) return [];
  const step = (values: unknown[], key: string): unknown[] =>
    values.flat().map((value) => (typeof value === "object" && value ? Reflect.get(value, key) : undefined));
  return path
    .split(".")
    .reduce(step, [root])
    .filter((value) => value !== undefined && value !== null);
}

const textsAt = (root: unknown, path: string | undefined): string[] =>
  valuesAt(root, path).filter((value): value is string => typeof value === "string" && value.trim() !== "");

function countAt(root: unknown, path: string | undefined): number | undefined {
  const [count] = valuesAt(root, path);
  return typeof count === "number" && Number.isSafeInteger(count) && count >= 0 ? count : undefined;
}

/** Providers write `2026-01-31T08:00:00+08:00`, `2026年1月31日 08:00` or `Sat, 31 Jan 2026 08:00:00 GMT`. */
function dayOf(written: string): string | undefined {
  const parts = /^\s*([12]\d{3})[-/.年](\d\d?)[-/.月](\d\d?)/.exec(written)?.slice(1);
  // The start of Unix time stands for "unknown".
  if (parts?.[0] === "1970") return undefined;
  if (parts) return parts.map((part) => part.padStart(2, "0")).join("-");
  const at = /\b[12]\d{3}\b/.test(written) && /[a-z]{3}/i.test(written) ? Date.parse(written) : Number.NaN;
  return Number.isNaN(at) ? undefined : beijingDay(at);
}

function sourceOf(result: unknown, paths: SearchEntry["reply"]): Source[] {
  const field = (name: Exclude<keyof Source, "isKnowledge">): string =>
    paths[name].map((path) => textsAt(result, path).join(" ")).find(Boolean) ?? "";
  const url = webUrl(field("url"));
  if (!url || url.href.length > SOURCE_CHARACTERS.url) return [];
  const title = excerpt(field("title"), SOURCE_CHARACTERS.title) || url.hostname;
  return [{ title, url: url.href, date: dayOf(field("date")), text: excerpt(field("text"), SOURCE_CHARACTERS.text) }];
}

/** For a provider that gives only addresses: the paragraph or list item in which its model names this one. */
function retold(url: string, summary: string): string {
  const passage = summary.split(/\n(?=\n|\d+[.)] |[-*] )/).find((part) => part.includes(url));
  return passage ? `Retold by a model: ${excerpt(passage, SOURCE_CHARACTERS.text)}` : "";
}

/** Undefined for a reply that is not a list of results, or in which no result has a web address. */
export function foundIn(reply: unknown, paths: SearchEntry["reply"]): Found | undefined {
  const lists = valuesAt(reply, paths.results);
  const results = lists.flat().slice(0, 100);
  const all = results.flatMap((result) => sourceOf(result, paths));
  // A model that names no page may have answered from memory.
  const isEmpty = lists.length > 0 && results.length === 0 && !paths.summary;
  if (all.length === 0 && !isEmpty) return undefined;
  // The model's own footnote numbers would be taken for the task's.
  const summary = textsAt(reply, paths.summary)
    .join("\n")
    .replace(/\[(ref_|\^)?\d{1,3}\]/g, "");
  const sources = all
    .filter((source) => source === all.find(({ url }) => url === source.url))
    .sort((a, b) => Number(summary.includes(b.url)) - Number(summary.includes(a.url)))
    .slice(0, MOST_RESULTS)
    .map((source) => ({ ...source, text: source.text || retold(source.url, summary) }));
  return { sources, summary: clip(summary.trim(), SUMMARY_CHARACTERS) || undefined };
}

/** What a reply cost: the searches, and the tokens of a model that made them. */
export function spendOf(reply: unknown, found: Found | undefined, { entry, provider, model }: SearchAccount): Spend {
  const isFree = entry.free_when_empty && !found?.sources.length;
  const searches = isFree ? 0 : (countAt(reply, entry.reply.searches) ?? 1);
  const inputTokens = countAt(reply, "usage.input_tokens") ?? 0;
  const outputTokens = countAt(reply, "usage.output_tokens") ?? 0;
  const { input = 0, output = 0 } = model.price ?? {};
  const forTokens = (inputTokens * input + outputTokens * output) / MILLION;
  const yuan = entry.price === undefined ? undefined : searches * entry.price + forTokens;
  return { provider: provider.id, model: "web-search", inputTokens, outputTokens, yuan };
}
