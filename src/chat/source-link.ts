const escaped = (text: string): string => text.replace(/[\\`*_~[\]<>&!$|]/g, "\\$&");

const percentEncoded = (character: string): string => `%${character.charCodeAt(0).toString(16).toUpperCase()}`;

const hostOf = (url: string): string =>
  /^https?:\/\/\S+$/.test(url) && URL.canParse(url) ? new URL(url).hostname : "";

/** Markdown for a link. Without a web address it is the title alone. */
export const titledLink = (title: string, url: string): string =>
  hostOf(url) ? `[${escaped(title)}](${url.replace(/[()[\]<>`*\\|]/g, percentEncoded)})` : escaped(title);

/** A link to a stranger's page. The host stands beside it, since a title may claim to be any site. */
export function sourceLink(title: string, url: string): string {
  const [host, link] = [hostOf(url), titledLink(title, url)];
  return !host || title === host ? link : `${link} · ${escaped(host)}`;
}
