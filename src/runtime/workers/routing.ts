import { parseCommand } from "../../chat/command-text.ts";
import type { Action, ChatEvent, ChatMessage } from "../../chat/events.ts";
import { resolveMentions } from "../../chat/mentions.ts";
import { idIn } from "../../surfaces/chat/aim.ts";
import { DECISION_NAMES } from "../../surfaces/chat/commands/approval.ts";
import type { SharedLink } from "./shared-link.ts";

/** The command in a message, parsed as the chat's object will, so that no question is routed to another chat. */
async function typedIn({ text, mentions }: ChatMessage, link: SharedLink): Promise<Action | undefined> {
  if (!/[/／]/.test(text)) return undefined;
  const identity = mentions.length > 0 ? await link.identify() : undefined;
  const typed = parseCommand(resolveMentions(text, mentions, identity?.ok ? identity.value.id : undefined));
  return typed && { command: typed.name, argument: typed.argument };
}

/**
 * The chat whose object handles the event: the event's own, unless an owner decides on another chat's tool run. The
 * event goes there unchanged, so the answer goes back to where it was asked.
 */
export async function chatFor(event: ChatEvent, owners: string[], link: SharedLink): Promise<string> {
  if (!("sender" in event) || !owners.includes(event.sender)) return event.chat;
  const action = event.type === "click" ? event.action : await typedIn(event, link);
  const task = action && DECISION_NAMES.includes(action.command) ? idIn(action.argument) : undefined;
  return (task && (await link.sharedApi.task(task))?.chat) || event.chat;
}
