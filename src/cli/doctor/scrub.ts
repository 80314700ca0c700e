// A report is posted in public, so it loses more than a log does: also ids, private hosts and the user's folders.
import { homedir } from "node:os";
import { resolve } from "node:path";
import type { Catalogue } from "../../catalogue/schema.ts";
import { isThisMachine } from "../../models/access.ts";
import { type Environment, FEISHU_HOSTS } from "../../settings/settings.ts";
import { createRedactor } from "../../support/redact/redactor.ts";

const SECRET_NAME = /KEY|SECRET|TOKEN|PASSW|CREDENTIAL/i;
const ADDRESS_NAME = /_URL$|_DOMAIN$|_PEERS$|^(https?|all)_proxy$/i;
/** Removing a shorter value would only damage ordinary words. */
const SHORTEST = 4;

const ADDRESS = /\b[a-z][a-z\d+]{1,10}:\/\/[^\s"'`<>)]*[^\s"'`<>).,;:]/gi;
const ID = /\b(ou|on|oc|om|omt|cli|org|ak|proj)[_-][\w-]{3,}/g;
const PEER = /\bpeer-[a-z\d-]+/g;
const EMAIL = /[\w.+-]{1,64}@[\w-]{1,63}(\.[\w-]{1,63})+/g;
const IP = /\b(?!127\.)\d{1,3}(\.\d{1,3}){3}\b/g;
/** Vendors' errors name the account by its number. Error codes are shorter. */
const ACCOUNT_NUMBER = /\b\d{10,}\b(?!\.)/g;

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** The private parts of an address, in each form in which an error might repeat them. A proxy may lack its scheme. */
function privatePartsOf(address: string, isPublic: (url: URL) => boolean): string[] {
  const bare = address.replace(/^[\w+]+:\/\//, "");
  const at = bare.lastIndexOf("@");
  const login = bare.slice(0, Math.max(at, 0));
  const logins = [login, decoded(login)].flatMap((form) => [
    form,
    form.slice(form.indexOf(":") + 1),
    form.split(":")[0] ?? "",
    Buffer.from(form).toString("base64"),
  ]);
  const url = URL.parse(`http://${bare.slice(at + 1)}`);
  if (!url) return [...logins, bare];
  const place = isPublic(url) || isThisMachine(url.href) ? [] : [url.hostname];
  // A gateway may take its key in the path or the query. Shorter parts are words such as `compatible-mode`.
  const keys = [...url.pathname.split("/"), ...url.searchParams.values()].filter((part) => part.length >= 16);
  return [...logins, ...place, ...keys];
}

export function createScrubber(environment: Environment, catalogue?: Catalogue): (text: string) => string {
  // Whole hosts, not domains: a vendor may put the customer's workspace in a subdomain.
  const vendors = catalogue?.providers.flatMap((provider) => [provider.base_url, provider.international_url]) ?? [];
  const hosts = [...Object.values(FEISHU_HOSTS), ...vendors].map((address) => URL.parse(address ?? "")?.hostname);
  const isPublic = ({ hostname }: URL): boolean => hosts.includes(hostname);
  const values = Object.entries(environment).flatMap(([name, raw = ""]) => {
    const value = raw.trim().replace(/^["'“‘]|["'”’]$/g, "");
    if (SECRET_NAME.test(name)) return value;
    const isAddress = ADDRESS_NAME.test(name) && /[.:@]/.test(value);
    return isAddress ? value.split(/[,，\s]+/).flatMap((address) => privatePartsOf(address, isPublic)) : [];
  });
  const longestFirst = (texts: string[]): string[] =>
    texts.filter(({ length }) => length >= SHORTEST).sort((a, b) => b.length - a.length);
  const hidden = longestFirst(values);
  const folders = longestFirst([resolve(environment.XIAREN_HOME ?? "."), resolve("."), homedir()]);
  const redact = createRedactor(values);

  function shownAddress(address: string): string {
    const url = URL.parse(address);
    if (url && isPublic(url)) return url.origin + url.pathname;
    return url && isThisMachine(address) ? url.origin : "[address]";
  }

  return (text) => {
    let left = text.replace(ADDRESS, shownAddress).replace(PEER, "peer-[host]");
    for (const value of hidden) left = left.replaceAll(value, "[REDACTED]");
    for (const folder of folders) left = left.replaceAll(folder, "[folder]");
    return redact(left)
      .text.replace(ID, "$1_[id]")
      .replace(EMAIL, "[e-mail]")
      .replace(IP, "[address]")
      .replace(ACCOUNT_NUMBER, "[number]");
  };
}
