const WHOLE_WIKI = ["wiki:wiki:readonly", "wiki:wiki"];

/** What `/knowledge` needs beyond the scopes of `read_feishu_doc`. */
export const KNOWLEDGE_SCOPES = {
  markdown: { scope: "docs:document.content:read", without: "/knowledge can read no page." },
  children: { scope: "wiki:node:retrieve", or: WHOLE_WIKI, without: "/knowledge cannot list a wiki's pages." },
  space: { scope: "wiki:space:read", or: WHOLE_WIKI, without: "/knowledge cannot attach a whole wiki space." },
};
