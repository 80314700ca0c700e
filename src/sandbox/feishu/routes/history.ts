import { z } from "zod";
import { SECOND } from "../../../support/clock.ts";
import { fields, Refusal, type Route } from "../route.ts";
import type { Chat, Message, Tenant } from "../tenant.ts";
import { READ, restShape } from "./messages.ts";

const whole = z.coerce.number().int();

const listing = z.object({
  container_id_type: z.enum(["chat", "thread"]),
  container_id: z.string().min(1),
  sort_type: z.enum(["ByCreateTimeAsc", "ByCreateTimeDesc"]).default("ByCreateTimeAsc"),
  page_size: whole.min(1).max(50).default(20),
  page_token: z.string().optional(),
  // In seconds: a time in milliseconds has 13 digits.
  start_time: whole.max(1e11).optional(),
  end_time: whole.max(1e11).optional(),
});

const membership = z.object({ page_size: whole.min(1).max(100).default(20), page_token: z.string().optional() });

/** A token holds the order, which cannot change between pages, and the id of the next item. */
function pageOf<Item extends { id: string }>(all: Item[], size: number, token: string | undefined, order = "") {
  const from = token === undefined ? 0 : all.findIndex(({ id }) => `${order}/${id}` === token);
  if (from < 0) throw new Refusal(230001, "The page_token is invalid.");
  const next = all[from + size];
  return { items: all.slice(from, from + size), has_more: !!next, page_token: next && `${order}/${next.id}` };
}

export function historyRoutes(tenant: Tenant): Route[] {
  function joined(id: string | undefined, code: number): Chat {
    const chat = tenant.chats.get(id ?? "");
    if (!chat?.hasBot) throw new Refusal(code, "Bot/User can NOT be out of the chat.");
    return chat;
  }

  const isThreadReply = ({ threadId, rootId }: Message): boolean =>
    threadId !== undefined && rootId !== undefined && tenant.message(rootId).threadId === threadId;

  return [
    {
      name: "message.list",
      method: "GET",
      path: "/open-apis/im/v1/messages",
      scopes: READ,
      handle({ query }) {
        const asked = fields(listing, Object.fromEntries(query));
        const { container_id: id, start_time: start = 0, end_time: end = Number.POSITIVE_INFINITY } = asked;
        const ofThread = asked.container_id_type === "thread";
        if (ofThread && (query.has("start_time") || query.has("end_time")))
          throw new Refusal(230001, "A thread takes no time range.");
        const held = [...tenant.messages.values()].filter(
          (one) => !one.upperId && (ofThread ? one.threadId === id : one.chatId === id && !isThreadReply(one)),
        );
        if (joined(ofThread ? held[0]?.chatId : id, 230002).kind !== "p2p" && !tenant.grants("im:message.group_msg"))
          throw new Refusal(230027, "Lack of necessary permissions, ext=need scope: im:message.group_msg");
        const all = held.filter(({ createdAt }) => createdAt >= start * SECOND && createdAt <= end * SECOND);
        all.sort((a, b) => a.createdAt - b.createdAt);
        if (asked.sort_type === "ByCreateTimeDesc") all.reverse();
        const page = pageOf(all, asked.page_size, asked.page_token, asked.sort_type);
        const named = tenant.switches.listsSenderNames && query.get("with_sender_name") === "true";
        const items = page.items.map((message) => {
          const item = restShape(message, tenant, query.get("card_msg_content_type") === "user_card_content");
          return named ? { ...item, sender: { ...item.sender, sender_name: tenant.nameOf(message.sender) } } : item;
        });
        return { ...page, items };
      },
    },
    {
      name: "chat.members",
      method: "GET",
      path: "/open-apis/im/v1/chats/:id/members",
      scopes: ["im:chat.members:read", "im:chat:readonly", "im:chat"],
      handle({ params, query }) {
        const { page_size, page_token } = fields(membership, Object.fromEntries(query));
        const { person } = joined(params.id, 232011);
        const people = [...tenant.people].flatMap(([id, name]) => ((person ?? id) === id ? { id, name } : []));
        const page = pageOf(people, page_size, page_token);
        return {
          ...page,
          items: page.items.map(({ id, name }) => ({ member_id_type: "open_id", member_id: id, name })),
        };
      },
    },
  ];
}
