import ipaddr from "ipaddr.js";

const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");
// This looks public, but in one cloud it reaches the host agent from inside every virtual machine.
const HOST_AGENT = "168.63.129.16";

/** Mapped, translated and tunnelled forms are refused whole, whatever address they wrap. */
export function isPublicAddress(address: string): boolean {
  if (!ipaddr.isValid(address)) return false;
  const parsed = ipaddr.parse(address);
  if (parsed.range() !== "unicast") return false;
  return parsed.kind() === "ipv4" ? parsed.toString() !== HOST_AGENT : parsed.match(GLOBAL_IPV6);
}

/** The host, if it is an address. URL parsing has already turned forms such as `0x7f.1` into dotted decimal. */
export function literalAddressOf({ hostname }: URL): string | undefined {
  const host = hostname.replace(/^\[|\]$/g, "");
  return ipaddr.isValid(host) ? host : undefined;
}

/** What can be told without resolving the name. */
export function looksPublic(url: URL): boolean {
  const literal = literalAddressOf(url);
  if (literal) return isPublicAddress(literal);
  const labels = url.hostname.split(".").filter(Boolean);
  return labels.length > 1 && !["localhost", "local", "internal", "arpa"].includes(labels.at(-1) ?? "");
}
