import { z } from "zod";
import { HOUR, MINUTE, SECOND } from "../../../support/clock.ts";
import { fields, Refusal, type Route } from "../route.ts";
import { APP, type Tenant } from "../tenant.ts";

const credentials = z.object({ app_id: z.string(), app_secret: z.string() });

function currentToken(tenant: Tenant): [token: string, expiry: number] {
  const now = tenant.clock.now();
  const fresh = [...tenant.tokens].find(([, expiry]) => expiry - now >= 30 * MINUTE);
  const token = fresh ?? [tenant.newId("t-"), now + 2 * HOUR];
  tenant.tokens.set(...token);
  return token;
}

export const authRoutes = (tenant: Tenant): Route[] => [
  {
    name: "token",
    method: "POST",
    path: "/open-apis/auth/v3/tenant_access_token/internal",
    open: true,
    handle({ body }) {
      const given = fields(credentials, body, 10003);
      if (given.app_id !== APP.id) throw new Refusal(10014, "app unavailable", 200);
      if (given.app_secret !== APP.secret) throw new Refusal(10015, "wrong app secret", 200);
      const [token, expiry] = currentToken(tenant);
      const expire = Math.floor((expiry - tenant.clock.now()) / SECOND);
      return Response.json({ code: 0, msg: "ok", tenant_access_token: token, expire });
    },
  },
  {
    name: "bot.info",
    method: "GET",
    path: "/open-apis/bot/v3/info",
    handle() {
      const bot = { activate_status: 2, app_name: tenant.switches.botName, avatar_url: "", ip_white_list: [] };
      return Response.json({ code: 0, msg: "ok", bot: { ...bot, open_id: APP.openId } });
    },
  },
  {
    name: "chat.get",
    method: "GET",
    path: "/open-apis/im/v1/chats/:id",
    scopes: ["im:chat:read", "im:chat:readonly", "im:chat"],
    handle({ params }) {
      const chat = tenant.chats.get(params.id ?? "");
      if (!chat?.hasBot) throw new Refusal(230002, "Bot/User can NOT be out of the chat.");
      if (chat.kind === "p2p") return { chat_mode: chat.kind };
      return { name: chat.name, chat_mode: chat.kind, group_message_type: chat.kind === "topic" ? "thread" : "chat" };
    },
  },
];
