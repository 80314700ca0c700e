import { SECOND } from "../../../support/clock.ts";
import type { ApiRequest, Route } from "../route.ts";
import { ALICE, APP, type Tenant } from "../tenant.ts";

/** A few of the 35 or so. */
const TEMPLATE_SCOPES = ["application:bot.menu:write", "docx:document:write_only", "offline_access"];

const oauthError = (error: string, more = {}): Response =>
  Response.json({ error, error_description: error, ...more }, { status: 400 });

const isLark = (url: string): boolean => new URL(url).hostname.endsWith(".larksuite.com");

async function keepsTemplate(addons: string | null): Promise<boolean> {
  if (!addons) return true;
  const json = new Blob([Buffer.from(addons, "base64url")]).stream().pipeThrough(new DecompressionStream("gzip"));
  return JSON.parse(await new Response(json).text()).preset !== false;
}

/** The device flow that creates an app by QR code, and the person who scans it. */
export class Registration {
  /** The seconds between polls that the flow asks for. */
  intervalSeconds = 5;
  /** The name under which a code's lifetime comes. Both have been seen. */
  lifetimeField: "expires_in" | "expire_in" = "expires_in";
  lifetimeSeconds = 600;
  /** Feishu is still rolling out the link's `addons`, and may ignore them. */
  readsAddons = true;
  readonly #tenant: Tenant;
  /** The user codes that a page accepts. Lark's host hands out codes too, but no page takes them. */
  readonly #liveCodes = new Set<string | null>();
  readonly #expiries = new Map<unknown, number>();
  #outcome: string | { open_id: string; tenant_brand: string } = "authorization_pending";

  constructor(tenant: Tenant) {
    this.#tenant = tenant;
  }

  approve(by: string = ALICE, brand: "feishu" | "lark" = "feishu"): void {
    this.#outcome = { open_id: by, tenant_brand: brand };
  }

  /** Opens the link as a person does, and approves unless the page calls it expired. */
  async scan(link: string, by: string = ALICE): Promise<"approved" | "link expired"> {
    const { pathname, searchParams } = new URL(link);
    const losesCode = isLark(link) && pathname !== "/page/cli";
    if (losesCode || !this.#liveCodes.has(searchParams.get("user_code"))) return "link expired";
    if (!this.readsAddons || (await keepsTemplate(searchParams.get("addons")))) {
      const granted = TEMPLATE_SCOPES.map((scope_name) => ({ scope_name, grant_status: 1 as const }));
      this.#tenant.switches.alsoListedScopes.push(...granted);
    }
    this.approve(by, isLark(link) ? "lark" : "feishu");
    return "approved";
  }

  refuse(error: "access_denied" | "slow_down" | "expired_token" | "invalid_grant" = "access_denied"): void {
    this.#outcome = error;
  }

  readonly route: Route = {
    name: "registration",
    method: "POST",
    path: "/oauth/v1/app/registration",
    open: true,
    handle: (request) => (request.body.action === "poll" ? this.#poll(request) : this.#begin(request)),
  };

  #begin({ body, origin }: ApiRequest): Response {
    if (body.action !== "begin" || body.archetype !== "PersonalAgent" || body.auth_method !== "client_secret") {
      return oauthError("invalid_request");
    }
    const code = this.#tenant.newId("device_");
    this.#expiries.set(code, this.#tenant.clock.now() + this.lifetimeSeconds * SECOND);
    if (!isLark(origin)) this.#liveCodes.add(code.slice(-8));
    const page = `${origin.replace("//accounts.", "//open.")}/page/launcher`;
    return Response.json({
      device_code: code,
      user_code: code.slice(-8),
      verification_uri: page,
      verification_uri_complete: `${page}?user_code=${code.slice(-8)}`,
      interval: this.intervalSeconds,
      [this.lifetimeField]: this.lifetimeSeconds,
    });
  }

  #poll({ body, origin }: ApiRequest): Response {
    if ((this.#expiries.get(body.device_code) ?? 0) <= this.#tenant.clock.now()) return oauthError("expired_token");
    if (typeof this.#outcome === "string") return oauthError(this.#outcome);
    // Feishu's host only says that the scanner is on Lark. The credentials are at Lark's.
    if (this.#outcome.tenant_brand === "lark" && origin === "https://accounts.feishu.cn") {
      return oauthError("authorization_pending", { user_info: { tenant_brand: "lark" } });
    }
    return Response.json({ client_id: APP.id, client_secret: APP.secret, user_info: this.#outcome });
  }
}
