import {
  type AdvisorEntry,
  type Catalogue,
  type ModelEntry,
  type ProviderEntry,
  providerSchema,
} from "../catalogue/schema.ts";
import type { Alerts } from "../chat/alerts.ts";
import type { Settings } from "../settings/settings.ts";
import type { Clock } from "../support/clock.ts";
import type { Send } from "../support/http.ts";
import type { Logger } from "../support/log.ts";
import { fail, ok, type Result } from "../support/result.ts";
import type { Slots } from "../support/slots.ts";
import {
  ASSISTANT_SETTINGS,
  accessOf,
  awaitsOptIn,
  baseUrlOf,
  isDormant,
  isInDomainsOf,
  isThisMachine,
} from "./access.ts";

export interface ModelContext {
  catalogue: Catalogue;
  settings: Settings;
  clock: Clock;
  fetch: typeof fetch;
  send?: Send;
  giveWay?(): Promise<void>;
  log: Logger;
  alerts?: Alerts;
  /** Counts the requests in flight to each vendor. Without it there is no limit. */
  requestSlots?: Slots;
}

/** One model at one address. */
export interface Endpoint {
  provider: ProviderEntry;
  model: ModelEntry;
  baseUrl: string;
  apiKey?: string;
  /** Where an operator chooses another model: a setting, or a field of the catalogue. */
  chosenBy: string;
}

export const nameOfEndpoint = ({ provider, model }: Endpoint): string => `${provider.id}/${model.id}`;

/** A model that the catalogue does not know still works, but is sent no pictures. The operator's price comes first. */
export function modelEntry(
  { catalogue, settings }: Pick<ModelContext, "catalogue" | "settings">,
  provider: string,
  id: string,
): ModelEntry {
  const known = catalogue.models.find((model) => model.id === id && model.provider === provider);
  const price = settings.prices.get(id);
  return { ...(known ?? { id, provider, vision: false, fields: {} }), ...(price && { price }) };
}

/** The failure names the settings, or the catalogue fields, that are still to be set. */
export function advisorEndpoint(
  advisor: AdvisorEntry,
  catalogue: Catalogue,
  settings: Settings,
): Result<Endpoint, string[]> {
  if (awaitsOptIn(advisor, settings)) return fail(["XIAREN_ENABLE"]);
  const provider = catalogue.providers.find(({ id }) => id === advisor.provider);
  if (!provider) return fail([`providers[${advisor.provider}]`]);
  const { baseUrl, apiKey, model: chosen } = accessOf(provider, settings.environment);
  // `_MODEL` is for the provider's first advisor: one that was added with a model of its own keeps it.
  const first = catalogue.advisors.find(
    (other) => other.provider === provider.id && other.transport === "api" && !awaitsOptIn(other, settings),
  );
  const hasOwnModel = first?.id !== advisor.id && advisor.model !== undefined;
  const model = hasOwnModel ? advisor.model : (chosen ?? advisor.model);
  const name = (suffix: string, field: string): string =>
    provider.settings ? `${provider.settings}_${suffix}` : field;
  const modelField = `advisors[${advisor.id}].model`;
  const chosenBy = hasOwnModel ? modelField : name("MODEL", modelField);
  const lacksKey = !apiKey && !provider.self_hosted;
  if (baseUrl && model && !lacksKey) {
    return ok({ provider, model: modelEntry({ catalogue, settings }, provider.id, model), baseUrl, apiKey, chosenBy });
  }
  return fail([
    ...(lacksKey ? [name("API_KEY", `providers[${provider.id}].settings`)] : []),
    ...(baseUrl ? [] : [name("BASE_URL", `providers[${provider.id}].base_url`)]),
    ...(model ? [] : [chosenBy]),
  ]);
}

/** Only a self-hosted model counts: a vendor reached through a proxy on this machine is not local. */
export function isLocal({ provider, model, baseUrl }: Endpoint): boolean {
  const passedOn = provider.remote_models.some((ending) => model.id.endsWith(ending));
  return provider.self_hosted && isThisMachine(baseUrl) && !passedOn;
}

function canonical(baseUrl: string): string {
  const url = new URL(baseUrl);
  return `${isThisMachine(baseUrl) ? "localhost" : url.hostname}:${url.port}${url.pathname.replace(/(\/v1)?\/?$/, "")}`;
}

function serves(provider: ProviderEntry, baseUrl: string, catalogue: Catalogue, settings: Settings): boolean {
  const environment = isDormant(provider, catalogue, settings) ? {} : settings.environment;
  const addresses = [accessOf(provider, environment).baseUrl, baseUrlOf(provider.base_url)];
  return (
    addresses.some((address) => address && canonical(address) === canonical(baseUrl)) ||
    isInDomainsOf(provider, baseUrl)
  );
}

/**
 * The model that the operator named as the assistant. It is credited to the provider at its address, else to the
 * maker of its model, so that a review by the same provider is never counted as independent.
 */
export function assistantEndpoint(catalogue: Catalogue, settings: Settings): Endpoint | undefined {
  const baseUrl = baseUrlOf(settings.assistant?.baseUrl);
  if (!settings.assistant || !baseUrl) return undefined;
  const { model: id, apiKey } = settings.assistant;
  const maker = catalogue.models.find((model) => model.id === id)?.provider ?? "assistant";
  const serving = catalogue.providers.filter((provider) => serves(provider, baseUrl, catalogue, settings));
  const known = serving.find((provider) => provider.id === maker) ?? serving[0];
  const model = modelEntry({ catalogue, settings }, known?.id ?? maker, id);
  return {
    provider: { ...(known ?? providerSchema.parse({ id: maker })), settings: ASSISTANT_SETTINGS },
    // An unknown gateway may refuse the maker's own fields.
    model: known ? model : { ...model, thinking: undefined },
    baseUrl,
    apiKey,
    chosenBy: `${ASSISTANT_SETTINGS}_MODEL`,
  };
}
