import type { AdvisorEntry, Catalogue, ProviderEntry } from "../catalogue/schema.ts";
import type { Environment, Settings } from "../settings/settings.ts";

export const ASSISTANT_SETTINGS = "XIAREN_ASSISTANT";
export const SPEECH_SETTINGS = "XIAREN_SPEECH";

export interface Access {
  baseUrl?: string;
  apiKey?: string;
  model?: string;
}

const isAddress = (value: string): boolean => /^https?:\/\//i.test(value);

function parseUrl(value: string): URL | undefined {
  return isAddress(value) && URL.canParse(value) ? new URL(value) : undefined;
}

/** Drops a trailing `/chat/completions`, which people paste from vendors' examples. */
export function baseUrlOf(value: string | undefined): string | undefined {
  const url = parseUrl(value ?? "");
  return url && url.origin + url.pathname.replace(/(\/chat\/completions)?\/?$/, "");
}

/** The provider's key, base URL and model from the settings. The base URL defaults to the catalogue's. */
export function accessOf(provider: ProviderEntry, environment: Environment): Access {
  const read = (suffix: string): string | undefined =>
    provider.settings && environment[`${provider.settings}_${suffix}`];
  const baseUrl = baseUrlOf(read("BASE_URL") ?? provider.base_url);
  // Self-hosted servers announce their address without the /v1 under which they speak this API.
  const lacksPath = provider.self_hosted && baseUrl && new URL(baseUrl).pathname === "/";
  return { baseUrl: lacksPath ? `${baseUrl}/v1` : baseUrl, apiKey: read("API_KEY"), model: read("MODEL") };
}

export const awaitsOptIn = (advisor: AdvisorEntry, { enable }: Settings): boolean =>
  advisor.opt_in && !enable.includes(advisor.id);

/** True while all of the provider's API advisors await opt-in. Its variables then belong to other programs. */
export function isDormant(provider: ProviderEntry, { advisors }: Catalogue, settings: Settings): boolean {
  const own = advisors.filter((advisor) => advisor.provider === provider.id && advisor.transport === "api");
  return own.length > 0 && own.every((advisor) => awaitsOptIn(advisor, settings));
}

export const isInDomainsOf = ({ domains }: ProviderEntry, baseUrl: string): boolean =>
  domains.some((domain) => `.${new URL(baseUrl).hostname}`.endsWith(`.${domain}`));

/** The vendor's address in its other region. There is none for a gateway, whose key is not the vendor's to see. */
export function otherRegionOf(provider: ProviderEntry, baseUrl: string): string | undefined {
  if (!provider.international_url || !isInDomainsOf(provider, baseUrl)) return undefined;
  const international = baseUrlOf(provider.international_url);
  const other = baseUrl === international ? baseUrlOf(provider.base_url) : international;
  return other && isInDomainsOf(provider, other) ? other : undefined;
}

export function isThisMachine(baseUrl: string): boolean {
  return /^(localhost|127\.\d+\.\d+\.\d+|\[::1\])$/.test(new URL(baseUrl).hostname);
}

export const isPrintable = (value: string): boolean => /^[\x21-\x7e]+$/.test(value);

function isBaseUrl(value: string): boolean {
  const url = parseUrl(value);
  return url !== undefined && !/[\s{}<>]/.test(value) && !(url.username || url.password || url.search || url.hash);
}

const RULES: [suffix: string, holds: (value: string) => boolean, expected: string][] = [
  ["API_KEY", (value) => isPrintable(value) && !isAddress(value), 'the key alone: ASCII, with no spaces or "Bearer"'],
  [
    "BASE_URL",
    isBaseUrl,
    "an http:// or https:// address with no password, query or placeholder, such as https://host/v1",
  ],
  [
    "MODEL",
    (value) => isPrintable(value) && !isAddress(value),
    "one model id as its provider spells it, with no spaces",
  ],
];

/** A sentence for each bad model setting. It never repeats a value, which may be a misplaced secret. */
export function accessProblems(catalogue: Catalogue, settings: Settings): string[] {
  const { environment } = settings;
  const providers = catalogue.providers.filter((provider) => !isDormant(provider, catalogue, settings));
  const prefixes = new Set([
    ASSISTANT_SETTINGS,
    SPEECH_SETTINGS,
    ...[...providers, ...catalogue.search].flatMap((entry) => entry.settings ?? []),
  ]);
  return [...prefixes].flatMap((prefix) =>
    RULES.flatMap(([suffix, holds, expected]) => {
      const value = environment[`${prefix}_${suffix}`];
      return value === undefined || holds(value) ? [] : [`${prefix}_${suffix} must be ${expected}.`];
    }),
  );
}
