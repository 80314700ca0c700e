import type { Context } from "hono";
import { deleteCookie, getSignedCookie, setSignedCookie } from "hono/cookie";
import { timingSafeEqual } from "hono/utils/buffer";
import type { CookieOptions } from "hono/utils/cookie";
import { type Clock, DAY, SECOND } from "../../support/clock.ts";
import { ROOT } from "./paths.ts";

const COOKIE = "xiaren_cockpit";
const SIGN_IN_LASTS_MS = 7 * DAY;

/** Lax rather than Strict: a link followed from a chat must arrive signed in, and no GET changes anything. */
export const cookieOptions = (c: Context, lastsMs: number): CookieOptions => ({
  path: ROOT,
  httpOnly: true,
  sameSite: "Lax",
  secure: c.req.url.startsWith("https:") || c.req.header("x-forwarded-proto") === "https",
  maxAge: lastsMs / SECOND,
});

/** The cookie is an expiry time signed with the token. It works only for the cockpit, until the token changes. */
export async function signIn(c: Context, offered: string, token: string, clock: Clock): Promise<boolean> {
  if (!(await timingSafeEqual(token, offered))) return false;
  await setSignedCookie(c, COOKIE, String(clock.now() + SIGN_IN_LASTS_MS), token, cookieOptions(c, SIGN_IN_LASTS_MS));
  return true;
}

export async function isSignedIn(c: Context, token: string, clock: Clock): Promise<boolean> {
  const [, bearer] = /^bearer +(\S+)$/i.exec(c.req.header("authorization") ?? "") ?? [];
  if (bearer) return timingSafeEqual(token, bearer);
  return Number(await getSignedCookie(c, token, COOKIE)) > clock.now();
}

export function signOut(c: Context): void {
  deleteCookie(c, COOKIE, cookieOptions(c, 0));
}
