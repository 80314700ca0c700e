import { z } from "zod";
import type { Source } from "../../support/source.ts";
import { unlessAborted } from "../listen.ts";
import { SEARCH_SERVICES, type Searcher } from "./search-services.ts";

export interface SearchCall {
  who: Searcher;
  query: string;
}

/** The pages to find, or a response to send as it is. While a promise is pending, the provider hangs. */
export type SearchScript = (call: SearchCall) => Source[] | Response | Promise<Source[] | Response>;

type Refuse = (status: number, reason: string) => Response;

const SEARCHERS = Object.keys(SEARCH_SERVICES) as Searcher[];

/** Every search provider, finding whatever its script says. Nothing is looked up. */
export class ScriptedSearch {
  script: SearchScript = () => [];
  readonly calls: SearchCall[] = [];

  constructor(
    private readonly keyOf: (who: Searcher) => string,
    private readonly refuse: Refuse,
  ) {}

  /** The settings for a provider that has no models. */
  environment(url: string, who: "bocha" | "tavily" | "searxng"): Record<string, string> {
    const prefix = who.toUpperCase();
    const key = who === "searxng" ? {} : { [`${prefix}_API_KEY`]: this.keyOf(who) };
    return { [`${prefix}_BASE_URL`]: `${url}/${who}`, ...key };
  }

  /** Undefined for a request that is not a search. */
  handle(request: Request, signal: AbortSignal): Promise<Response> | undefined {
    const { pathname } = new URL(request.url);
    const who = SEARCHERS.find((name) => pathname === `/${name}${SEARCH_SERVICES[name].path}`);
    return who && this.#answer(who, request, signal);
  }

  async #answer(who: Searcher, request: Request, signal: AbortSignal): Promise<Response> {
    const service = SEARCH_SERVICES[who];
    if (request.method !== service.method) return this.refuse(405, `${who} takes only ${service.method}`);
    if (who !== "searxng" && request.headers.get("authorization") !== `Bearer ${this.keyOf(who)}`) {
      return this.refuse(401, `the API key for ${who} is wrong`);
    }
    const fields =
      service.method === "GET"
        ? Object.fromEntries(new URL(request.url).searchParams)
        : await request.json().catch(() => undefined);
    const query = service.request.safeParse(fields);
    if (!query.success) return this.refuse(400, z.prettifyError(query.error));
    const call = { who, query: query.data };
    this.calls.push(call);
    const found = (await unlessAborted(this.script(call), signal)) ?? [];
    signal.throwIfAborted();
    return found instanceof Response ? found : Response.json(service.reply(found));
  }
}
