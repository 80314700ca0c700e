import type { ChatEvent, ChatMessage } from "../../chat/events.ts";
import type { Settings } from "../../settings/settings.ts";

type AllowLists = Pick<Settings, "allowChats" | "allowUsers" | "owners">;

const isListed = (chat: string, { allowChats }: AllowLists): boolean =>
  allowChats.length === 0 || allowChats.includes(chat);

/**
 * Applies the allow-lists. Owners count as listed users. An operator cannot know a direct chat's id beforehand, so a
 * direct chat is allowed whenever its user is an owner or is listed.
 */
export function mayAsk(
  { chat, sender, direct }: Pick<ChatMessage, "chat" | "sender" | "direct">,
  lists: AllowLists,
): boolean {
  const isNamed = lists.owners.includes(sender) || lists.allowUsers.includes(sender);
  if (lists.allowUsers.length > 0 && !isNamed) return false;
  return isListed(chat, lists) || (isNamed && direct);
}

export function isAllowed(event: ChatEvent, lists: AllowLists): boolean {
  // These are always let in: all they can do is stop what was allowed earlier.
  if (event.type === "recall" || event.type === "left") return true;
  if (event.type === "joined") return isListed(event.chat, lists);
  // A click does not say whether its chat is direct. Allowing it is safe: it acts only on a card the bot sent there.
  return mayAsk(event.type === "click" ? { ...event, direct: true } : event, lists);
}
