// Which search providers the settings make usable.
import { type Catalogue, providerSchema, type SearchEntry } from "../../catalogue/schema.ts";
import type { Settings } from "../../settings/settings.ts";
import { fail, ok, type Result } from "../../support/result.ts";
import { accessOf } from "../access.ts";
import { assistantEndpoint, type Endpoint, modelEntry } from "../endpoint.ts";

const OFF = "off";

export interface SearchAccount extends Endpoint {
  entry: SearchEntry;
}

/** The failure names what is still to be set. */
function accountOf(entry: SearchEntry, catalogue: Catalogue, settings: Settings): Result<SearchAccount, string> {
  const shared = catalogue.providers.find(({ id }) => id === entry.provider);
  const provider = shared ?? providerSchema.parse({ id: entry.id, settings: entry.settings, base_url: entry.base_url });
  const own = accessOf(provider, settings.environment);
  // An unknown gateway that serves the provider's models has no `base_url` here, and is not taken for the provider.
  const assistant = shared && !own.apiKey ? assistantEndpoint(catalogue, settings) : undefined;
  const lender = assistant?.provider.id === provider.id && assistant.provider.base_url ? assistant : undefined;
  const { baseUrl, apiKey } = lender ?? own;
  if (!baseUrl || (entry.needs_key && !apiKey)) {
    const suffix = baseUrl ? "API_KEY" : "BASE_URL";
    return fail(provider.settings ? `${provider.settings}_${suffix}` : `search[${entry.id}].settings`);
  }
  return ok({
    entry,
    provider: { ...(lender?.provider ?? provider), errors: [...entry.errors, ...provider.errors] },
    model: modelEntry({ catalogue, settings }, provider.id, entry.model ?? provider.fast_model ?? ""),
    baseUrl,
    apiKey,
    chosenBy: `search[${entry.id}].model`,
  });
}

/** The one that the operator named, or else all that are configured. */
export function searchAccounts(catalogue: Catalogue, settings: Settings): SearchAccount[] {
  return catalogue.search.flatMap((entry) => {
    if (settings.search === OFF || (settings.search && settings.search !== entry.id)) return [];
    const account = accountOf(entry, catalogue, settings);
    return account.ok ? account.value : [];
  });
}

/** A sentence for a bad `XIAREN_SEARCH`. It never repeats an unknown value, which may be a misplaced secret. */
export function searchProblems(catalogue: Catalogue, settings: Settings): string[] {
  if (!settings.search || settings.search === OFF) return [];
  const entry = catalogue.search.find(({ id }) => id === settings.search);
  if (!entry) return [`XIAREN_SEARCH must be one of ${[...catalogue.search.map(({ id }) => id), OFF].join(", ")}.`];
  const account = accountOf(entry, catalogue, settings);
  return account.ok ? [] : [`XIAREN_SEARCH is ${entry.id}, which needs ${account.error}. Set it, or choose another.`];
}
