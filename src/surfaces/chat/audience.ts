import type { ChatEvent } from "../../chat/events.ts";
import type { Settings } from "../../settings/settings.ts";

/**
 * Applies the allow-lists. Owners count as listed users. An operator cannot know a direct chat's id beforehand, so a
 * direct chat is allowed whenever its user is an owner or is listed.
 */
export function isAllowed(event: ChatEvent, settings: Pick<Settings, "allowChats" | "allowUsers" | "owners">): boolean {
  const { allowChats, allowUsers, owners } = settings;
  const chatIsAllowed = allowChats.length === 0 || allowChats.includes(event.chat);
  // A recall is always let in: all it can do is stop a task that was allowed earlier.
  if (event.type === "recall") return true;
  if (event.type === "joined") return chatIsAllowed;
  const isNamed = owners.includes(event.sender) || allowUsers.includes(event.sender);
  if (allowUsers.length > 0 && !isNamed) return false;
  // A click does not say whether its chat is direct. Allowing it is safe: it acts only on a card the bot sent there.
  return chatIsAllowed || (isNamed && (event.type === "click" || event.direct));
}
