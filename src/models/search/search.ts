import type { Phrase } from "../../support/language.ts";
import type { Result } from "../../support/result.ts";
import type { Source } from "../../support/source.ts";
import type { Fault } from "../../vocabulary/calls.ts";
import type { ModelFailureKind } from "../../vocabulary/exchanges.ts";
import type { Spend } from "../model.ts";

export interface Found {
  sources: Source[];
  /** Where a model did the searching: what it wrote of the pages. */
  summary?: string;
}

export interface SearchFailure {
  provider: string;
  kind: ModelFailureKind | "timeout";
  detail: string;
  /** The cause, and the remedy if there is one. */
  explanation: Phrase;
}

export interface WebSearch {
  /** The ids of the providers in use, in order of priority. */
  readonly providers: string[];
  /** The yuan to set aside for a search. */
  readonly quote: number;
  /** Never rejects, and ends by itself. The failure has an item for each provider that was tried. */
  search(
    query: string,
    onSpend: (spend: Spend) => void,
    signal: AbortSignal,
    onTried?: (provider: string, fault?: Fault) => void,
  ): Promise<Result<Found & { provider: string }, SearchFailure[]>>;
}
