import { z } from "zod";
import type { FeishuClient } from "../feishu/client.ts";
import type { Phrase } from "../support/language.ts";
import { ALERT_WORDING } from "./alert-wording.ts";

/** Sends one owner a text past the store and the outbox. True if it arrived. A repeat of `uuid` is not shown twice. */
export type AlertDirectly = (owner: string, message: Phrase, uuid: string, signal: AbortSignal) => Promise<boolean>;

export const alertingDirectly =
  (client: FeishuClient): AlertDirectly =>
  async (owner, message, uuid, signal) => {
    const text = `${ALERT_WORDING.zh.title}：${message.zh}\n${ALERT_WORDING.en.title}: ${message.en}`;
    const body = { receive_id: owner, msg_type: "text", content: JSON.stringify({ text }), uuid };
    const path = "/open-apis/im/v1/messages";
    return (
      await client.call({ method: "POST", path, query: { receive_id_type: "open_id" }, body }, z.unknown(), signal)
    ).ok;
  };
