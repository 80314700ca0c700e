import type { Wording } from "../../support/language.ts";

const en = {
  sources: "Sources",
  searchFailed: "The web search failed, so this was not checked online.",
  wikiHasNothing: "Nothing on this was found in this chat's wiki. /knowledge shows what it holds.",
  wikiUncited: "This chat's wiki was searched, and the answer cites no page of it.",
};

const zh: typeof en = {
  sources: "来源",
  searchFailed: "联网搜索没有成功，以上内容未经联网核实。",
  wikiHasNothing: "本会话的知识库里没有找到相关内容。/knowledge 可以查看收录了什么。",
  wikiUncited: "已查过本会话的知识库，以上回答没有引用其中的页面。",
};

export const SOURCES_WORDING: Wording<typeof en> = { en, zh };
