import { z } from "zod";
import type { Directory } from "../chat/directory.ts";
import { fail, ok } from "../support/result.ts";
import type { FeishuClient } from "./client.ts";
import { explain } from "./failures.ts";
import { createChatHistory } from "./history.ts";

const chatInfo = z.object({ data: z.object({ name: z.string().nullish(), chat_mode: z.string().nullish() }) });

export const createDirectory = (client: FeishuClient, appId: string): Directory => ({
  names: createChatHistory({ client, appId }).names,
  async chat(id, signal) {
    const path = `/open-apis/im/v1/chats/${encodeURIComponent(id)}`;
    const info = await client.call({ method: "GET", path }, chatInfo, signal);
    if (!info.ok) return fail(explain(info.error, "im:chat:read"));
    const { name, chat_mode } = info.value.data;
    return ok({ name: name || undefined, isDirect: chat_mode === "p2p" });
  },
});
