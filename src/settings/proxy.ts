import { fail, ok, type Result } from "../support/result.ts";

export const PROXY_NAMES = ["HTTPS_PROXY", "HTTP_PROXY", "NO_PROXY"] as const;

export interface ProxyServer {
  /** The variable that names it, which is all that a message may say of it. */
  setting: string;
  /** Without the credentials. */
  origin: string;
  /** `user:password` in base64. */
  credentials?: string;
}

export interface ProxySettings {
  http?: ProxyServer;
  https?: ProxyServer;
  /** The entries of NO_PROXY. */
  exceptions: string[];
}

type Variables = Readonly<Record<string, string | undefined>>;

/** As in curl, the name in lower case wins. */
const spellingOf = (name: string, variables: Variables): string =>
  variables[name.toLowerCase()] ? name.toLowerCase() : name;

const base64Of = (text: string): string => btoa(String.fromCharCode(...new TextEncoder().encode(text)));

function serverOf(name: string, variables: Variables): Result<ProxyServer | undefined, string> {
  const setting = spellingOf(name, variables);
  const value = variables[setting];
  if (!value) return ok(undefined);
  try {
    const { protocol, host, username, password, pathname, href } = new URL(
      value.includes("://") ? value : `http://${value}`,
    );
    // An unencoded `/`, `?` or `#` in a password would turn the user's name into the host.
    if (/^(https?|socks|socks5h?):$/.test(protocol) && host && pathname.length <= 1 && !/[?#]/.test(href)) {
      const credentials = username || password ? base64Of(decodeURIComponent(`${username}:${password}`)) : undefined;
      return ok({ setting, origin: `${protocol}//${host}`, credentials });
    }
  } catch {
    // Reported below, without the value.
  }
  return fail(
    `${setting} must be an address such as http://host:8080, socks5://host:1080 or http://user:password@host:8080, with any / ? # % in the password percent-encoded.`,
  );
}

/** Undefined when no proxy is set. */
export function parseProxy(variables: Variables): Result<ProxySettings | undefined, string[]> {
  const [https, http] = [serverOf("HTTPS_PROXY", variables), serverOf("HTTP_PROXY", variables)];
  if (!https.ok || !http.ok) return fail([https, http].flatMap((server) => (server.ok ? [] : server.error)));
  if (!https.value && !http.value) return ok(undefined);
  const exceptions = variables[spellingOf("NO_PROXY", variables)]?.toLowerCase().match(/[^,;，\s]+/g) ?? [];
  return ok({ https: https.value, http: http.value, exceptions });
}

export const isSocks = ({ origin }: ProxyServer): boolean => origin.startsWith("socks");

export function loginOf(credentials: string): { user: string; password: string } {
  const pair = new TextDecoder().decode(Uint8Array.from(atob(credentials), (byte) => byte.charCodeAt(0)));
  const colon = pair.indexOf(":");
  return { user: pair.slice(0, colon), password: pair.slice(colon + 1) };
}

/** Each form in which a proxy's password could turn up. */
export function proxySecretsOf(proxy: ProxySettings | undefined): string[] {
  return [proxy?.https, proxy?.http].flatMap((server) => {
    if (!server?.credentials) return [];
    const { user, password } = loginOf(server.credentials);
    const secret = password || user;
    return [server.credentials, secret, encodeURIComponent(secret)];
  });
}
