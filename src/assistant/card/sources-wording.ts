import type { Wording } from "../../support/language.ts";

const en = {
  sources: "Sources",
  searchFailed: "The web search failed, so this was not checked online.",
};

const zh: typeof en = {
  sources: "来源",
  searchFailed: "联网搜索没有成功，以上内容未经联网核实。",
};

export const SOURCES_WORDING: Wording<typeof en> = { en, zh };
