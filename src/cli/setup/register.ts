import { defaultHttpInstance, registerApp } from "@larksuiteoapi/node-sdk";
import { renderUnicodeCompact } from "uqr";
import { z } from "zod";
import { fetchFor } from "../../runtime/node/outbound.ts";
import { onAbort, SECOND, systemClock, withDeadline } from "../../support/clock.ts";
import { fail, messageOf, ok, type Result } from "../../support/result.ts";
import { CALLBACKS, EVENTS, SCOPES } from "../../surfaces/chat/commands/doctor/permissions.ts";
import { print } from "../terminal.ts";
import type { Session } from "./session.ts";

const registered = z.object({
  client_id: z.string().min(1),
  client_secret: z.string().min(1),
  user_info: z.object({ open_id: z.string().nullish(), tenant_brand: z.string().nullish() }).nullish(),
});

export interface Scanned {
  appId: string;
  secret: string;
  /** As FEISHU_DOMAIN names it. */
  domain: string;
  scanner?: string;
}

const ACCOUNTS: Record<string, string> = { feishu: "accounts.feishu.cn", lark: "accounts.larksuite.com" };

const REFUSALS: Record<string, string> = {
  access_denied: "The request was declined in Feishu. Try again, or take an existing app.",
  expired_token: "The QR code has expired. Try again for a new one.",
};

const brandOf = (domain: string): string | undefined =>
  /^(feishu|lark)$|^https:\/\/open\.(feishu|lark)(?:\.cn|suite\.com)\/?$/.exec(domain.toLowerCase())?.findLast(Boolean);

/** The scanner's organisation decides between Feishu and Lark, but never overrules an operator's own base URL. */
export const domainOfTenant = (domain: string, tenantBrand: string): string =>
  (brandOf(domain) && brandOf(tenantBrand)) ?? domain;

/** The SDK registers through its default axios, at fixed hosts, with no time-out, and gives up at one lost poll. */
function takeOverRequests(baseUrl: string | undefined, { settings, signal: parent }: Session): void {
  const fetch = fetchFor(settings);
  defaultHttpInstance.defaults.adapter = async (config) => {
    const url = baseUrl ? baseUrl + new URL(config.url ?? "").pathname : (config.url ?? "");
    const body = new URLSearchParams(config.data);
    const post = async (signal: AbortSignal): Promise<unknown> =>
      (await fetch(url, { method: "POST", body, signal })).json();
    const data = await withDeadline(systemClock, 15 * SECOND, parent, post).catch((error: Error) => {
      if (body.get("action") === "poll") return { error: "authorization_pending" };
      throw new Error(`${new URL(url).origin} does not answer (${messageOf(error.cause ?? error)})`);
    });
    if (body.get("action") === "begin" && !z.object({ verification_uri_complete: z.url() }).safeParse(data).success) {
      throw new Error(`${new URL(url).origin} gave no QR code`);
    }
    return { data, status: 200, statusText: "OK", headers: {}, config };
  };
}

/** A QR code that wraps or scrolls cannot be scanned, so it is drawn once the terminal is big enough, until `over`. */
function show(url: string, seconds: number, { dialogue }: Session, over: AbortSignal): void {
  dialogue.say(`Scan the QR code with Feishu or Lark, or open this link, within ${Math.round(seconds / 60)} minutes:`);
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
export async function scan(session: Session, domain: string, appId?: string): Promise<Result<Scanned, string>> {
  const brand = brandOf(domain);
  takeOverRequests(brand ? undefined : domain.replace(/\/$/, ""), session);
  const over = new AbortController();
  try {
    const answer = await registerApp({
      domain: ACCOUNTS[brand ?? "feishu"],
      ...(appId ? { appId } : { createOnly: true, appPreset: { name: "虾仁" } }),
      addons: {
        scopes: { tenant: SCOPES.map(({ scope }) => scope) },
        events: { items: { tenant: EVENTS } },
        callbacks: { items: CALLBACKS },
      },
      signal: session.signal,
      onQRCodeReady: ({ url, expireIn }) => show(url, expireIn, session, over.signal),
    });
    const { client_id, client_secret, user_info: user } = registered.parse(answer);
    const found = domainOfTenant(domain, user?.tenant_brand ?? "");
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
