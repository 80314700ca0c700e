import { z } from "zod";
import type { ChatHistory, HistoryQuery, PastMessage } from "../chat/history.ts";
import { SECOND } from "../support/clock.ts";
import { fail, ok } from "../support/result.ts";
import type { FeishuClient } from "./client.ts";
import { explain } from "./failures.ts";
import { explainUnread, fetchedOf, messageItem } from "./platform.ts";

const MESSAGES_PER_PAGE = 50;
const MEMBERS_PER_PAGE = 100;
// Each page is a metered call.
const MOST_PAGES = 20;

const optional = z.string().nullish();

const pageOf = <Item>(item: z.ZodType<Item>) =>
  z
    .object({
      data: z.object({ items: z.array(item).nullish(), has_more: z.boolean().nullish(), page_token: optional }),
    })
    .transform(({ data }) => ({ items: data.items ?? [], next: (data.has_more && data.page_token) || undefined }));

const listedItem = messageItem.extend({
  create_time: z.coerce.number(),
  thread_id: optional,
  sender: z.object({ id: optional, sender_type: optional, sender_name: optional }).nullish(),
});
const messagePage = pageOf(listedItem);
const memberPage = pageOf(z.object({ member_id: z.string(), name: optional }));

function pastOf(raw: z.infer<typeof listedItem>, appId: string): PastMessage {
  const { id, sender_type, sender_name } = raw.sender ?? {};
  return {
    ...fetchedOf(raw, appId),
    at: raw.create_time,
    thread: raw.thread_id || undefined,
    sender: { id: id ?? "", isBot: sender_type === "app", name: sender_name || undefined },
  };
}

/** Feishu takes no period for a thread. */
function containerOf({ of, since, until }: HistoryQuery): Record<string, string> {
  if ("thread" in of) return { container_id_type: "thread", container_id: of.thread };
  return {
    container_id_type: "chat",
    container_id: of.chat,
    ...(since !== undefined && { start_time: String(Math.floor(since / SECOND)) }),
    ...(until !== undefined && { end_time: String(Math.ceil(until / SECOND)) }),
  };
}

export function createChatHistory({ client, appId }: { client: FeishuClient; appId: string }): ChatHistory {
  return {
    async messages(asked, signal) {
      const { since = 0, until = Number.POSITIVE_INFINITY, count } = asked;
      const query: Record<string, string> = {
        ...containerOf(asked),
        sort_type: "ByCreateTimeDesc",
        page_size: String(MESSAGES_PER_PAGE),
        card_msg_content_type: "user_card_content",
        with_sender_name: "true",
      };
      const messages: PastMessage[] = [];
      for (let pages = 0; pages < MOST_PAGES && messages.length < count; pages++) {
        const page = await client.call(
          { method: "GET", path: "/open-apis/im/v1/messages", query },
          messagePage,
          signal,
        );
        if (!page.ok) {
          const failure = explainUnread(page.error);
          return messages.length > 0 ? ok({ messages, hasMore: true, failure }) : fail(failure);
        }
        const { items, next } = page.value;
        const said = items.filter(({ deleted, msg_type }) => !deleted && msg_type !== "system");
        messages.push(...said.map((raw) => pastOf(raw, appId)).filter(({ at }) => at >= since && at <= until));
        if (!next || items.some(({ create_time }) => create_time < since))
          return ok({ messages: messages.slice(0, count), hasMore: messages.length > count });
        query.page_token = next;
      }
      return ok({ messages: messages.slice(0, count), hasMore: true });
    },

    async names(chat, wanted, signal) {
      const path = `/open-apis/im/v1/chats/${encodeURIComponent(chat)}/members`;
      const query: Record<string, string> = { member_id_type: "open_id", page_size: String(MEMBERS_PER_PAGE) };
      const names = new Map<string, string>();
      for (let pages = 0; pages < MOST_PAGES && wanted.some((id) => !names.has(id)); pages++) {
        const page = await client.call({ method: "GET", path, query }, memberPage, signal);
        if (!page.ok) return fail(explain(page.error, "im:chat.members:read"));
        for (const { member_id, name } of page.value.items) if (name) names.set(member_id, name);
        if (!page.value.next) break;
        query.page_token = page.value.next;
      }
      return ok(names);
    },
  };
}
