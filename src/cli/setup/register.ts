import { defaultHttpInstance, registerApp } from "@larksuiteoapi/node-sdk";
import { renderUnicodeCompact } from "uqr";
import { z } from "zod";
import { FEISHU_HOSTS } from "../../settings/settings.ts";
import { onAbort, SECOND, systemClock, withDeadline } from "../../support/clock.ts";
import { fail, messageOf, ok, type Result } from "../../support/result.ts";
import { CALLBACKS, EVENTS, SCOPES } from "../../surfaces/chat/commands/doctor/permissions.ts";
import { print } from "../terminal.ts";
import type { Session } from "./session.ts";

const registered = z.object({
  client_id: z.string().min(1),
  client_secret: z.string().min(1),
  user_info: z.object({ open_id: z.string().nullish() }).nullish(),
});

export interface Scanned {
  appId: string;
  secret: string;
  /** As FEISHU_DOMAIN names it. */
  domain: string;
  scanner?: string;
}

type Scanning = Pick<Session, "dialogue" | "fetch" | "signal" | "stopIfInterrupted">;

const positive = z.number().positive().optional().catch(undefined);

const EXPIRED = "The QR code has expired. Try again for a new one.";

const REFUSALS: Record<string, string> = {
  access_denied: "The request was declined in Feishu. Try again, or take an existing app.",
  expired_token: EXPIRED,
  invalid_grant: EXPIRED,
};

const brandOf = (domain: string): string | undefined =>
  /^(feishu|lark)$|^https:\/\/open\.(feishu|lark)(?:\.cn|suite\.com)\/?$/.exec(domain.toLowerCase())?.findLast(Boolean);

/** The scanner's organisation decides between Feishu and Lark, but never overrules an operator's own base URL. */
export const domainOfTenant = (domain: string, tenantBrand: string): string =>
  (brandOf(domain) && brandOf(tenantBrand)) ?? domain;

const begun = z.looseObject({
  device_code: z.string().min(1),
  user_code: z.string().min(1),
  verification_uri_complete: z.url().optional().catch(undefined),
  expire_in: positive,
  expires_in: positive,
  interval: positive,
});

/**
 * Lark's launcher page calls a live code expired, so Lark gets the page that the official command-line tool shows.
 * Feishu keeps the page that it names, the only one that is documented to take the scopes in the link.
 */
function withPage(answer: z.infer<typeof begun>, domain: string): object {
  const brand = brandOf(domain);
  const cliPage = `${brand ? FEISHU_HOSTS[brand] : domain}/page/cli?${new URLSearchParams({ user_code: answer.user_code })}`;
  return {
    ...answer,
    verification_uri_complete: brand === "lark" ? cliPage : (answer.verification_uri_complete ?? cliPage),
    // The SDK reads only the older spelling.
    expires_in: answer.expire_in ?? answer.expires_in,
  };
}

/** The SDK registers through its default axios, at fixed hosts, with no time-out, and gives up at one lost poll. */
function takeOverRequests(domain: string, { fetch, signal: parent }: Scanning, over: AbortSignal): void {
  const { defaults } = defaultHttpInstance;
  const { adapter } = defaults;
  onAbort(over, () => Object.assign(defaults, { adapter }));
  defaults.adapter = async (config) => {
    const url = brandOf(domain) ? (config.url ?? "") : domain + new URL(config.url ?? "").pathname;
    const body = new URLSearchParams(config.data);
    const begins = body.get("action") === "begin";
    if (begins) body.set("request_user_info", "open_id tenant_brand");
    const post = async (signal: AbortSignal): Promise<unknown> =>
      (await fetch(url, { method: "POST", body, signal })).json();
    const answer = await withDeadline(systemClock, 15 * SECOND, parent, post).catch((error: Error) => {
      if (!begins) return { error: "authorization_pending" };
      throw new Error(`${new URL(url).origin} does not answer (${messageOf(error.cause ?? error)})`);
    });
    const code = begins ? begun.safeParse(answer) : undefined;
    if (code?.error) throw new Error(`${new URL(url).origin} gave no QR code`);
    return { data: code ? withPage(code.data, domain) : answer, status: 200, statusText: "OK", headers: {}, config };
  };
}

/** A QR code that wraps or scrolls cannot be scanned, so it is drawn once the terminal is big enough, until `over`. */
function show(url: string, seconds: number, { dialogue }: Scanning, over: AbortSignal): void {
  dialogue.say(
    `Scan the QR code with Feishu or Lark within ${Math.round(seconds / 60)} minutes. If the app calls it expired, open this link in a browser:`,
  );
  print(url);
  const { stdout } = process;
  const lines = renderUnicodeCompact(url, { ecc: "L", border: 1 }).split("\n");
  const [width, height] = [lines[0]?.length ?? 0, lines.length + 1];
  function draw(): boolean {
    if (stdout.columns && (stdout.columns < width || stdout.rows < height)) return false;
    stdout.off("resize", draw);
    // White on black whatever the terminal's theme, since a scanner may not read an inverted code.
    print(lines.map((line) => (stdout.isTTY ? `\x1b[97;40m${line}\x1b[0m` : line)).join("\n"));
    return true;
  }
  if (draw()) return;
  dialogue.warn(`To see the code, enlarge the window or shrink the font: it needs ${width} × ${height}.`);
  stdout.on("resize", draw);
  onAbort(over, () => stdout.off("resize", draw));
}

/** Creates an app or, given its id, adds what the bot needs to one. Either way it learns who scanned. */
export async function scan(session: Scanning, domain: string, appId?: string): Promise<Result<Scanned, string>> {
  const over = new AbortController();
  takeOverRequests(domain.replace(/\/$/, ""), session, over.signal);
  let issuer = "feishu";
  try {
    const answer = await registerApp({
      // Lark refuses a code that was begun on its own host. The SDK moves there once a Lark user has scanned.
      domain: "accounts.feishu.cn",
      ...(appId ? { appId } : { createOnly: true, appPreset: { name: "虾仁" } }),
      addons: {
        // Otherwise the app also gets some 35 scopes of a template.
        preset: false,
        scopes: { tenant: SCOPES.map(({ scope }) => scope) },
        events: { items: { tenant: EVENTS } },
        callbacks: { items: CALLBACKS },
      },
      signal: session.signal,
      onStatusChange({ status }) {
        if (status === "domain_switched") issuer = "lark";
      },
      onQRCodeReady: ({ url, expireIn }) => show(url, expireIn, session, over.signal),
    });
    const { client_id, client_secret, user_info: user } = registered.parse(answer);
    const found = domainOfTenant(domain, issuer);
    return ok({ appId: client_id, secret: client_secret, domain: found, scanner: user?.open_id ?? undefined });
  } catch (error) {
    session.stopIfInterrupted();
    const { code = "", description = messageOf(error) } = error as { code?: string; description?: string };
    return fail(
      REFUSALS[code] ??
        `The QR set-up failed: ${description}. Check the network and FEISHU_DOMAIN, or create the app in the developer console and take it as an existing one.`,
    );
  } finally {
    over.abort();
  }
}
