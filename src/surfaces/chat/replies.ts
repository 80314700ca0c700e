import { inert } from "../../assistant/card/inert.ts";
import type { Services } from "../../assistant/task/services.ts";
import type { ChatMessage } from "../../chat/events.ts";
import { type Destination, replyingTo } from "../../chat/outbox.ts";
import { sentence } from "../../chat/view.ts";
import type { CommandReply } from "./command.ts";

export interface ReplyTarget {
  id: string;
  chat: string;
  to: Destination;
  /** The task that the reply is about, so that a command which quotes it aims there too. */
  task?: string;
}

/** A reply that is still being worked out; the message stays in the inbox until it is posted. */
export interface PendingReply {
  target: ReplyTarget;
  content: Promise<CommandReply>;
}

export const replyIdOf = (message: string): string => `reply/${message}`;

export const targetOf = (message: ChatMessage, task?: string): ReplyTarget => ({
  id: replyIdOf(message.id),
  chat: message.chat,
  to: replyingTo(message),
  task,
});

export function reply({ outbox, tasks }: Services, { id, chat, to, task }: ReplyTarget, content: CommandReply): void {
  const view = "blocks" in content ? content : sentence(content.text);
  outbox.post({
    id,
    chat,
    task: task !== undefined && tasks.get({ chat }, task) ? task : undefined,
    to,
    content: { kind: "view", view: { ...view, blocks: view.blocks.map(inert) } },
  });
}

export function replyInWords(services: Services, message: ChatMessage, text: string, task?: string): void {
  reply(services, targetOf(message, task), sentence(text));
}
