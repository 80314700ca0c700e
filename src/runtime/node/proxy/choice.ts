import ipaddr from "ipaddr.js";
import type { ProxyServer, ProxySettings } from "../../../settings/proxy.ts";

export const bare = (host: string): string => host.replace(/^\[|\]$|\.$/g, "");

export const portOf = (url: URL): number => Number(url.port) || (url.protocol === "https:" ? 443 : 80);

const isLoopback = (host: string): boolean =>
  ipaddr.isValid(host) ? ipaddr.process(host).range() === "loopback" : /(^|\.)localhost$/.test(host);

function exceptionOf(entry: string): { pattern: string; port?: number } {
  const text = entry.replace(/^https?:\/\/|\/$/g, "");
  const [, host = text, port] = /^(\[.*\]|[^:]*):(\d+)$/.exec(text) ?? [];
  return { pattern: bare(host), port: port ? Number(port) : undefined };
}

function matches(pattern: string, host: string): boolean {
  if (pattern === "*") return true;
  if (!ipaddr.isValid(host)) return `.${host}`.endsWith(`.${pattern.replace(/^\*?\./, "")}`);
  if (pattern.endsWith(".*")) return host.startsWith(pattern.replace(/(\.\*)+$/, "."));
  const address = ipaddr.parse(host);
  const range = pattern.includes("/") ? pattern : `${pattern}/${address.kind() === "ipv4" ? 32 : 128}`;
  if (!ipaddr.isValidCIDR(range)) return false;
  const [network, bits] = ipaddr.parseCIDR(range);
  return network.kind() === address.kind() && address.match(network, bits);
}

/** The proxy for an address, or undefined if it is reached directly. */
export function proxyFor(url: URL, proxy: ProxySettings): ProxyServer | undefined {
  const host = bare(url.hostname);
  const exceptions = proxy.exceptions.map(exceptionOf);
  // A proxy elsewhere cannot reach a local model, so this machine is exempt unless NO_PROXY picks among its ports.
  if (isLoopback(host) && !exceptions.some(({ pattern, port }) => port && isLoopback(pattern))) return undefined;
  if (exceptions.some(({ pattern, port = portOf(url) }) => port === portOf(url) && matches(pattern, host)))
    return undefined;
  return url.protocol === "https:" ? proxy.https : proxy.http;
}
