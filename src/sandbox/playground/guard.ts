import type { Context, MiddlewareHandler } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";

const LOOPBACK = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i;

export const refuse = (c: Context, status: ContentfulStatusCode, code: string, message: string): Response =>
  c.json({ error: { code, message } }, status);

/**
 * The page has no login and may spend real keys, so no other site may use it. Checking Host stops DNS rebinding;
 * Origin and Sec-Fetch-Site stop a form, a script or an embed on another page, even one on another local port.
 */
export const ownPageOnly: MiddlewareHandler = async (c, next) => {
  const host = c.req.header("host") ?? "";
  if (!LOOPBACK.test(host)) return refuse(c, 403, "forbidden", "Open the sandbox as localhost or 127.0.0.1.");
  const { origin = `http://${host}`, "sec-fetch-site": site = "none", "sec-fetch-dest": destination } = c.req.header();
  const followsLink = c.req.method === "GET" && destination === "document";
  if (origin !== `http://${host}` || !(followsLink || site === "none" || site === "same-origin")) {
    return refuse(c, 403, "forbidden", "Only the sandbox's own page may use it.");
  }
  return next();
};
