import { isOpen } from "../../assistant/actions/end.ts";
import type { Services } from "../../assistant/task/services.ts";
import type { ChatMessage } from "../../chat/events.ts";
import type { Task } from "../../store/tasks.ts";

const THREAD_TASKS = 20;

const ID = /^(t-[0-9a-z]+)\b|^([\w.-]+):\d+$/i;

/** The task id that an argument opens with, alone or inside a record's or a tool run's id. */
export function idIn(argument: string): string | undefined {
  const [, task, other] = ID.exec(argument) ?? [];
  return task?.toLowerCase() ?? other;
}

export const mayChange = ({ settings }: Services, task: Task, user: string): boolean =>
  task.asker === user || settings.owners.includes(user);

export const conversationOf = (message: ChatMessage): string => message.thread ?? message.sender;

/** The task whose card or other post the message quotes. In a thread, Feishu always gives the root as the quote. */
export function quotedTask({ outbox, tasks }: Services, { chat, parent }: ChatMessage): Task | undefined {
  const id = parent === undefined ? undefined : outbox.postOf(chat, parent)?.task;
  return id === undefined ? undefined : tasks.get({ chat }, id);
}

/** Newest first. */
export function tasksInThread({ tasks }: Services, { chat, thread }: ChatMessage, limit: number): Task[] {
  return thread === undefined ? [] : tasks.ofConversation(chat, thread, { limit });
}

/**
 * The task of the quoted card, else of the message's thread. Nothing can be quoted inside a thread, so there the
 * sender's own open task is preferred to what others have asked since.
 */
export function pointedAt(services: Services, message: ChatMessage): Task | undefined {
  const { chat, parent, sender } = message;
  const asked = parent === undefined ? undefined : services.tasks.ofMessage(chat, parent);
  const near = [...tasksInThread(services, message, THREAD_TASKS), quotedTask(services, message) ?? asked];
  return near.find((task) => task?.asker === sender && isOpen(task)) ?? near[0];
}

/** The open task in the message's thread: the sender's own, or anyone's if the sender has asked nothing there. */
function openInThread(services: Services, message: ChatMessage): Task | undefined {
  const { chat, sender, thread } = message;
  if (thread === undefined) return undefined;
  const open = services.tasks.openIn(chat).filter(({ conversation }) => conversation === thread);
  const hasAsked = tasksInThread(services, message, THREAD_TASKS).some(({ asker }) => asker === sender);
  return open.find(({ asker }) => asker === sender) ?? (hasAsked ? undefined : open[0]);
}

/**
 * The task that a command aims at: the one whose id is given, else the quoted card's, the thread's, or the sender's
 * latest. With `preferOpen`, a later task that has ended does not hide one that is still open.
 */
export function aimOf(
  services: Services,
  message: ChatMessage,
  argument: string,
  { preferOpen = false } = {},
): Task | undefined {
  const { tasks } = services;
  const { chat, sender } = message;
  const id = idIn(argument);
  if (id !== undefined) return tasks.get({ chat }, id);
  if (!preferOpen) return pointedAt(services, message) ?? tasks.latestOf(chat, sender);
  return (
    openInThread(services, message) ??
    pointedAt(services, message) ??
    tasks.openIn(chat).find(({ asker }) => asker === sender) ??
    tasks.latestOf(chat, sender)
  );
}
