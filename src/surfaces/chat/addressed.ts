import type { Services } from "../../assistant/task/services.ts";
import type { ChatMessage } from "../../chat/events.ts";
import { followsAttachment } from "./awaiting-words.ts";

export function isAddressed(services: Services, message: ChatMessage, botId: string): boolean {
  const { direct, mentions, thread, parent, chat } = message;
  if (direct || mentions.some(({ id }) => id === botId)) return true;
  if (followsAttachment(services, message)) return true;
  // In a thread under the bot's card every message has the card as its parent, so a mention of someone else decides.
  if (thread !== undefined && mentions.length > 0) return false;
  return parent !== undefined && services.outbox.postOf(chat, parent) !== undefined;
}
