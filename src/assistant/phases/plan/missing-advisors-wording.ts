import type { Wording } from "../../../support/language.ts";

const en = {
  missing: (titles: string[]): string => `You asked for ${titles.join(", ")}, which I cannot ask at present`,
  instead: (titles: string[]): string => `, so I asked ${titles.join(", ")}. /advisors lists who can be asked.`,
  nobody: ", and no other AI answered; /advisors says why.",
};

const zh: typeof en = {
  missing: (titles) => `你点名的 ${titles.join("、")} 目前不可用`,
  instead: (titles) => `，这次请教的是 ${titles.join("、")}。/advisors 会列出可以请教谁。`,
  nobody: "，也没有请教到其他 AI，/advisors 会说明原因。",
};

export const MISSING_ADVISORS_WORDING: Wording<typeof en> = { en, zh };
