import type { KnowledgeSource } from "../../store/knowledge/sources.ts";
import { webUrl } from "../../support/source.ts";

export type Link = Pick<KnowledgeSource, "kind" | "token" | "url">;

const PATHS: [Link["kind"], RegExp, string][] = [
  ["space", /^\/wiki\/(?:space|settings)\/(\d{1,30})(?:\/|$)/, "wiki/space"],
  ["wiki", /^\/wiki\/(?!space|settings)([a-z\d]{1,60})\/?$/i, "wiki"],
  ["docx", /^\/docx\/([a-z\d]{1,60})\/?$/i, "docx"],
];

/** The addresses in a text, each once. A pasted link may arrive as Markdown, with the address in both halves. */
export const addressesIn = (text: string): string[] => [...new Set(text.match(/https?:\/\/[\w\-.~:/?#@&+=%]+/g))];

/** The address is only shown to people. The bot calls Feishu with the token. */
export function parseLink(address: string): Link | undefined {
  const url = webUrl(address.replace(/\.$/, ""));
  if (!url) return undefined;
  for (const [kind, pattern, folder] of PATHS) {
    const token = pattern.exec(url.pathname)?.[1];
    if (token) return { kind, token, url: `${url.origin}/${folder}/${token}` };
  }
  return undefined;
}
