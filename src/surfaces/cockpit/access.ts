import type { Context } from "hono";
import { deleteCookie, getSignedCookie, setSignedCookie } from "hono/cookie";
import { timingSafeEqual } from "hono/utils/buffer";
import type { CookieOptions } from "hono/utils/cookie";
import type { SignOuts } from "../../store/sign-outs.ts";
import { type Clock, DAY, SECOND } from "../../support/clock.ts";
import { newId } from "../../support/ids.ts";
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

/** The cookie is an expiry time and a random id, signed with the token. It works only for the cockpit, until the token changes. */
export async function signIn(c: Context, offered: string, token: string, clock: Clock): Promise<boolean> {
  if (!(await timingSafeEqual(token, offered))) return false;
  const value = `${clock.now() + SIGN_IN_LASTS_MS}${newId("")}`;
  await setSignedCookie(c, COOKIE, value, token, cookieOptions(c, SIGN_IN_LASTS_MS));
  return true;
}

const expiryOf = (cookie: string): number => Number.parseInt(cookie, 10);

export async function isSignedIn(c: Context, token: string, clock: Clock, signOuts: SignOuts): Promise<boolean> {
  const [, bearer] = /^bearer +(\S+)$/i.exec(c.req.header("authorization") ?? "") ?? [];
  if (bearer) return timingSafeEqual(token, bearer);
  const cookie = await getSignedCookie(c, token, COOKIE);
  return !!cookie && expiryOf(cookie) > clock.now() && !(await signOuts.isSignedOut(cookie));
}

/** Ends the cookie itself, and so any copy of it. Other browsers stay signed in. */
export async function signOut(c: Context, token: string | undefined, signOuts: SignOuts): Promise<void> {
  const cookie = token && (await getSignedCookie(c, token, COOKIE));
  if (cookie) await signOuts.signOut(cookie, expiryOf(cookie));
  deleteCookie(c, COOKIE, cookieOptions(c, 0));
}
