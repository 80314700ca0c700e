import type { Context } from "hono";
import { getCookie, setCookie } from "hono/cookie";
import { parseAccept } from "hono/utils/accept";
import { DAY } from "../../support/clock.ts";
import type { Language } from "../../support/language.ts";
import { LANGUAGES } from "../../support/language.ts";
import { cookieOptions } from "./access.ts";

const COOKIE = "xiaren_language";

const isLanguage = (name: string | undefined): name is Language => LANGUAGES.some((language) => language === name);

/** `?lang=`, which is remembered; else the browser's preference; else Chinese. */
export function languageFor(c: Context): Language {
  const chosen = c.req.query("lang");
  if (isLanguage(chosen)) setCookie(c, COOKIE, chosen, cookieOptions(c, 365 * DAY));
  const preferred = parseAccept(c.req.header("accept-language") ?? "").map(({ type }) =>
    type.slice(0, 2).toLowerCase(),
  );
  return [chosen, getCookie(c, COOKIE), ...preferred].find(isLanguage) ?? "zh";
}
