import { z } from "zod";
import type { BotIdentity, FetchedMessage, Platform, PlatformFailure } from "../chat/platform.ts";
import { fail, ok, type Result } from "../support/result.ts";
import type { Call, FeishuClient } from "./client.ts";
import type { CallFailure } from "./codes.ts";
import { CODES } from "./codes.ts";
import { readContent } from "./content.ts";
import { explain, missingScope } from "./failures.ts";

const optional = z.string().nullish();

export const messageItem = z.object({
  message_id: z.string(),
  chat_id: optional,
  msg_type: z.string(),
  deleted: z.boolean().nullish(),
  updated: z.boolean().nullish(),
  body: z.object({ content: optional }).nullish(),
  sender: z.object({ id: optional, sender_type: optional }).nullish(),
  mentions: z.array(z.object({ key: z.string(), id: optional, name: optional })).nullish(),
});

const ANSWERS = {
  bot: z
    .object({ bot: z.object({ open_id: z.string().min(1), app_name: z.string() }) })
    .transform(({ bot }): BotIdentity => ({ id: bot.open_id, name: bot.app_name })),
  messages: z.object({ data: z.object({ items: z.array(messageItem) }) }).transform(({ data }) => data.items),
  image: z.object({ data: z.object({ image_key: z.string() }) }).transform(({ data }) => data.image_key),
  file: z.object({ data: z.object({ file_key: z.string() }) }).transform(({ data }) => data.file_key),
  any: z.object({ data: z.unknown().optional() }).transform(({ data }) => data),
};

export function fetchedOf(raw: z.infer<typeof messageItem>, appId: string): FetchedMessage {
  const id = raw.message_id;
  const mentions = (raw.mentions ?? []).map(({ key, id, name }) => ({ key, id: id ?? "", name: name ?? "" }));
  const content = raw.deleted
    ? undefined
    : readContent({
        id,
        type: raw.msg_type,
        content: raw.body?.content ?? "",
        mentions,
        edited: raw.updated ?? undefined,
      });
  return {
    id,
    chat: raw.chat_id ?? undefined,
    fromThisBot: raw.sender?.sender_type === "app" && raw.sender.id === appId,
    text: content?.text ?? "",
    mentions,
    attachments: content?.attachments ?? [],
  };
}

function upload(path: string, fields: Record<string, string>, field: string, name: string, bytes: Uint8Array): Call {
  const form = new FormData();
  for (const [key, value] of Object.entries(fields)) form.set(key, value);
  form.set(field, new Blob([bytes as Uint8Array<ArrayBuffer>]), name);
  return { method: "POST", path, form };
}

async function explained<Value>(
  reply: Promise<Result<Value, CallFailure>>,
  scope?: string,
): Promise<Result<Value, PlatformFailure>> {
  const result = await reply;
  return result.ok ? result : fail(explain(result.error, scope));
}

/** Why messages could not be read. A group's need a scope of their own. */
export function explainUnread(failure: CallFailure): PlatformFailure {
  const { code } = failure;
  return CODES.permission.has(code)
    ? { kind: "setup", code, explanation: missingScope("im:message.group_msg") }
    : explain(failure, "im:message:readonly");
}

const fullPath = (path: string): string => `/open-apis/${path.replace(/^\/?(open-apis\/)?/, "")}`;

export const messagePath = (id: string): string => `/open-apis/im/v1/messages/${encodeURIComponent(id)}`;

export function createPlatform({ client, appId }: { client: FeishuClient; appId: string }): Platform {
  let identity: BotIdentity | undefined;
  return {
    async identify(signal) {
      // Cached, because the call counts against the monthly quota.
      if (identity) return ok(identity);
      const result = await explained(
        client.call({ method: "GET", path: "/open-apis/bot/v3/info" }, ANSWERS.bot, signal),
      );
      if (result.ok) identity = result.value;
      return result;
    },
    async fetchMessages(id, signal) {
      const call: Call = {
        method: "GET",
        path: messagePath(id),
        query: { card_msg_content_type: "user_card_content" },
      };
      const result = await client.call(call, ANSWERS.messages, signal);
      return result.ok ? ok(result.value.map((raw) => fetchedOf(raw, appId))) : fail(explainUnread(result.error));
    },
    download({ kind, message, key }, signal) {
      const path = `${messagePath(message)}/resources/${encodeURIComponent(key)}`;
      const query = { type: kind === "image" ? "image" : "file" };
      return explained(client.download({ method: "GET", path, query }, signal), "im:message:readonly");
    },
    uploadImage(bytes, signal) {
      const call = upload("/open-apis/im/v1/images", { image_type: "message" }, "image", "image", bytes);
      return explained(client.call(call, ANSWERS.image, signal), "im:resource");
    },
    uploadFile(name, bytes, signal) {
      const call = upload("/open-apis/im/v1/files", { file_type: "stream", file_name: name }, "file", name, bytes);
      return explained(client.call(call, ANSWERS.file, signal), "im:resource");
    },
    get(path, query, signal) {
      return explained(client.call({ method: "GET", path: fullPath(path), query }, ANSWERS.any, signal));
    },
    search(path, query, body, signal) {
      return explained(client.call({ method: "POST", path: fullPath(path), query, body }, ANSWERS.any, signal));
    },
  };
}
