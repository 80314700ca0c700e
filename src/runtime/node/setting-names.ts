import type { Catalogue } from "../../catalogue/schema.ts";
import { SETTING_NAMES } from "../../settings/settings.ts";

export const settingsOfProvider = (prefix: string): string[] =>
  ["API_KEY", "BASE_URL", "MODEL"].map((suffix) => `${prefix}_${suffix}`);

/** The names of the program's own settings, and of those that the catalogue adds. */
export const settingNames = ({ providers, search }: Catalogue): string[] => [
  ...SETTING_NAMES,
  ...providers.flatMap(({ settings }) => (settings ? settingsOfProvider(settings) : [])),
  ...search.flatMap(({ settings }) => (settings ? [`${settings}_API_KEY`, `${settings}_BASE_URL`] : [])),
];
