const escaped = (text: string): string => text.replace(/[\\`*_~[\]<>&!$|]/g, "\\$&");

const percentEncoded = (character: string): string => `%${character.charCodeAt(0).toString(16).toUpperCase()}`;

/** Markdown for a link to a stranger's page. The host stands beside it, since a title may claim to be any site. */
export function sourceLink(title: string, url: string): string {
  const host = URL.canParse(url) ? new URL(url).hostname : "";
  if (!host || !/^https?:\/\/\S+$/.test(url)) return escaped(title);
  const link = `[${escaped(title)}](${url.replace(/[()[\]<>`*\\|]/g, percentEncoded)})`;
  return title === host ? link : `${link} · ${escaped(host)}`;
}
