import type { Wording } from "../../support/language.ts";

const en = {
  failed: (provider: string, detail: string): string => `Searching with ${provider} failed (${detail}).`,
  tooSlow: (provider: string): string => `Searching with ${provider} took too long.`,
  check: (settings: string): string =>
    `Check ${settings} and the account's balance, or name another provider in XIAREN_SEARCH.`,
};

const zh: typeof en = {
  failed: (provider, detail) => `用 ${provider} 搜索失败（${detail}）。`,
  tooSlow: (provider) => `用 ${provider} 搜索超时。`,
  check: (settings) => `请检查 ${settings} 和账户余额，或用 XIAREN_SEARCH 换一家。`,
};

export const SEARCH_WORDING: Wording<typeof en> = { en, zh };
