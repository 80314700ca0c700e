import type { Services } from "../../assistant/task/services.ts";
import type { ChatMessage } from "../../chat/events.ts";
import type { Task } from "../../store/tasks.ts";
import { conversationOf } from "./aim.ts";

/** The sender's task that has attachments and waits for words, where this message was sent. */
export function taskAwaitingWords({ tasks }: Services, message: ChatMessage): Task | undefined {
  const task = tasks.latestOf(message.chat, message.sender);
  const waits = task?.status === "running" && task.state.awaitsWordsUntil !== undefined;
  return waits && task.conversation === conversationOf(message) ? task : undefined;
}

/** Whoever has just handed the bot a picture need not mention it again in the words that follow. */
export function followsAttachment(services: Services, message: ChatMessage): boolean {
  if (
    message.unsupported ||
    message.mentions.length > 0 ||
    message.text.includes("@_all") ||
    (message.parent && !message.thread)
  )
    return false;
  const until = taskAwaitingWords(services, message)?.state.awaitsWordsUntil;
  const now = services.clock.now();
  return until !== undefined && Math.min(message.sentAt ?? now, now) <= until;
}

/** The task that a message asked, alone or as one of several. Of the latter only an open task is found. */
export const taskAskedBy = ({ tasks }: Services, chat: string, message: string): Task | undefined =>
  tasks.ofMessage(chat, message) ?? tasks.openIn(chat).find(({ request }) => request.joined?.includes(message));
