import { z } from "zod";
import { HOUR } from "../../../support/clock.ts";
import { CARD_LIFE_MS } from "../card-rules.ts";
import { type ApiRequest, fields, Refusal, type Route } from "../route.ts";
import { APP, type Chat, type Message, type Tenant } from "../tenant.ts";
import { checkAudit, checkContent, checkSize, inlineCard } from "./message-content.ts";

const PATH = "/open-apis/im/v1/messages";
const SEND = ["im:message:send_as_bot", "im:message"];
const UPDATE = [...SEND, "im:message:update"];
export const READ = ["im:message:readonly", "im:message"];

const outgoing = z.object({
  msg_type: z.enum(["text", "post", "image", "file", "interactive"]),
  content: z.string(),
  uuid: z.string().max(50).optional(),
  reply_in_thread: z.boolean().optional(),
});

/** Unless the real card is asked for, a card of schema 2.0 is served as its title and a notice. */
export function contentOf({ card, type, content }: Message, realCard: boolean): string {
  const json = card?.json ?? (type === "interactive" ? JSON.parse(content) : undefined);
  if (!card && json?.schema !== "2.0") return content;
  if (realCard) return JSON.stringify(json);
  const placeholder = { tag: "text", text: "请升级至最新版本客户端，以查看内容" };
  return JSON.stringify({ title: json.header?.title?.content ?? null, elements: [[placeholder]] });
}

export function restShape(
  message: Message,
  tenant: Tenant,
  realCard = false,
): { sender: object; [field: string]: unknown } {
  const byBot = message.sender === APP.openId;
  const mentions = message.mentions.map(({ key, openId }) => ({
    key,
    id: openId,
    id_type: "open_id",
    name: tenant.nameOf(openId),
    tenant_key: APP.tenantKey,
  }));
  return {
    message_id: message.id,
    root_id: message.rootId,
    parent_id: message.parentId,
    thread_id: message.threadId,
    upper_message_id: message.upperId,
    chat_id: message.chatId,
    msg_type: message.type,
    create_time: String(message.createdAt),
    update_time: String(message.updatedAt),
    deleted: message.recalled ?? false,
    updated: message.updatedAt > message.createdAt,
    sender: {
      id: byBot ? APP.id : message.sender,
      id_type: byBot ? "app_id" : "open_id",
      sender_type: byBot ? "app" : "user",
      tenant_key: APP.tenantKey,
    },
    body: { content: message.recalled ? "This message was recalled" : contentOf(message, realCard) },
    mentions: mentions.length > 0 ? mentions : undefined,
  };
}

export function messageRoutes(tenant: Tenant): Route[] {
  const byUuid = new Map<string, Message>();

  function joined(chatId: string): Chat {
    const chat = tenant.chats.get(chatId);
    if (!chat) throw new Refusal(230034, "The receive_id is invalid.");
    if (!chat.hasBot) throw new Refusal(230002, "Bot/User can NOT be out of the chat.");
    return chat;
  }

  function reachable(id: string | undefined): Message {
    const message = tenant.message(id);
    if (message.recalled) throw new Refusal(230011, "The message was withdrawn.");
    joined(message.chatId);
    return message;
  }

  function own(id: string | undefined): Message {
    const message = reachable(id);
    if (message.sender !== APP.openId) throw new Refusal(230071, "The operator is not the sender of the message.");
    return message;
  }

  function receiver({ query, body }: ApiRequest): Chat {
    const type = fields(z.enum(["chat_id", "open_id"]), query.get("receive_id_type"));
    const id = fields(z.object({ receive_id: z.string() }), body).receive_id;
    if (type === "chat_id") return joined(id);
    if (!tenant.people.has(id)) throw new Refusal(230013, "Bot has NO availability to this user.");
    return tenant.directChat(id);
  }

  function send(request: ApiRequest, chat: Chat, parent?: Message): object {
    const { msg_type: type, content, uuid, reply_in_thread } = fields(outgoing, request.body);
    const first = byUuid.get(uuid ?? "");
    if (first && tenant.clock.now() - first.createdAt < HOUR) {
      if (tenant.switches.repeatReturnsFirst) return restShape(first, tenant);
      throw new Refusal(230049, "The message is being sent.");
    }
    checkSize(type, request.bytes);
    const card = checkContent(type, content, tenant);
    checkAudit(card?.json ?? content, tenant);
    tenant.throttle(`chat ${chat.id}`, 5);
    const message = tenant.post(chat, { sender: APP.openId, type, content, card }, parent, reply_in_thread);
    if (card) card.sent = true;
    if (uuid) byUuid.set(uuid, message);
    return restShape(message, tenant);
  }

  const withDescendants = (message: Message): Message[] =>
    message.type === "merge_forward"
      ? [
          message,
          ...[...tenant.messages.values()].filter(({ upperId }) => upperId === message.id).flatMap(withDescendants),
        ]
      : [message];

  return [
    { name: "message.create", method: "POST", path: PATH, scopes: SEND, handle: (call) => send(call, receiver(call)) },
    {
      name: "message.reply",
      method: "POST",
      path: `${PATH}/:id/reply`,
      scopes: SEND,
      handle(request) {
        const parent = reachable(request.params.id);
        return send(request, joined(parent.chatId), parent);
      },
    },
    {
      name: "message.get",
      method: "GET",
      path: `${PATH}/:id`,
      scopes: READ,
      handle({ params, query }) {
        const message = tenant.message(params.id);
        if (joined(message.chatId).kind !== "p2p" && !tenant.grants("im:message.group_msg")) {
          throw new Refusal(230027, "Lack of necessary permissions, ext=need scope: im:message.group_msg");
        }
        const realCard = query.get("card_msg_content_type") === "user_card_content";
        return { items: withDescendants(message).map((item) => restShape(item, tenant, realCard)) };
      },
    },
    {
      name: "message.edit",
      method: "PUT",
      path: `${PATH}/:id`,
      scopes: UPDATE,
      handle({ params, body, bytes }) {
        const message = own(params.id);
        const { msg_type: type, content } = fields(outgoing, body);
        const { edits = 0 } = message;
        if (![type, message.type].every((one) => one === "text" || one === "post")) {
          throw new Refusal(230001, "Only text and post messages can be edited.");
        }
        if (edits >= 20) throw new Refusal(230072, "The message has reached the number of times it can be edited.");
        checkSize(type, bytes);
        checkContent(type, content, tenant);
        Object.assign(message, { type, content, edits: edits + 1, updatedAt: tenant.clock.now() });
        return restShape(message, tenant);
      },
    },
    {
      name: "message.patch",
      method: "PATCH",
      path: `${PATH}/:id`,
      scopes: UPDATE,
      handle({ params, body, bytes }) {
        const message = own(params.id);
        const now = tenant.clock.now();
        if (!message.card) throw new Refusal(230001, "This message is NOT a card.");
        if (now - message.createdAt > CARD_LIFE_MS) throw new Refusal(230031, "The card is older than 14 days.");
        checkSize("interactive", bytes);
        const json = inlineCard(fields(z.object({ content: z.string() }), body).content, tenant);
        if (!json.config?.update_multi || !message.card.json.config?.update_multi) {
          throw new Refusal(230001, "config.update_multi must be true before and after the update");
        }
        checkAudit(json, tenant);
        tenant.throttle(`patch ${message.id}`, 5);
        message.card.json = json;
        message.updatedAt = now;
        return {};
      },
    },
    {
      name: "message.recall",
      method: "DELETE",
      path: `${PATH}/:id`,
      scopes: [...SEND, "im:message:recall"],
      handle({ params }) {
        own(params.id).recalled = true;
        return {};
      },
    },
  ];
}
