import type { Services } from "../../assistant/task/services.ts";
import type { ChatMessage } from "../../chat/events.ts";
import { aimOf, conversationOf } from "./aim.ts";
import type { Command } from "./command.ts";
import type { Said } from "./interpret.ts";
import { type PendingReply, reply, targetOf } from "./replies.ts";

/** Runs a typed command, and posts its reply unless that is still being worked out. */
export function runCommand(
  services: Services,
  message: ChatMessage,
  command: Command,
  { words, people, language }: Said,
): PendingReply | undefined {
  const { id, chat, sender: user } = message;
  const task = aimOf(services, message, words, { preferOpen: command.name === "stop" });
  const content = command.run({
    id,
    chat,
    user,
    isOwner: services.settings.owners.includes(user),
    direct: message.direct,
    language,
    argument: words,
    people,
    task,
    conversation: conversationOf(message),
  });
  const target = targetOf(message, ["status", "explain"].includes(command.name) ? task?.id : undefined);
  if (content instanceof Promise) return { target, content };
  if (content) reply(services, target, content);
  return undefined;
}
