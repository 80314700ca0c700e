// Feishu sends a file and the words about it as two messages, so a task that has only attachments waits for the next.
import type { TaskRequest } from "../../store/task-state.ts";
import { SECOND } from "../../support/clock.ts";
import type { Language } from "../../support/language.ts";
import type { TaskHandle } from "../task/handle.ts";

export const WORDS_WAIT_MS = 4 * SECOND;

export const lacksWords = ({ text, attachments, commanded }: TaskRequest): boolean =>
  !text &&
  !commanded &&
  attachments.length > 0 &&
  attachments.every(({ kind }) => ["image", "file", "forward"].includes(kind));

/** Makes a further message part of a task that waits for words. Belongs inside a transaction. */
export function joinMessage(handle: TaskHandle, message: string, more: TaskRequest, language: Language): void {
  const { services, task } = handle;
  const request: TaskRequest = {
    ...task.request,
    ...Object.fromEntries(Object.entries(more).filter(([, value]) => value !== undefined)),
    people: [...task.request.people, ...more.people],
    attachments: [...task.request.attachments, ...more.attachments],
    joined: [...(task.request.joined ?? []), message],
  };
  const awaitsWordsUntil = lacksWords(request) ? services.clock.now() + WORDS_WAIT_MS : undefined;
  handle.update({ request, language, state: { ...task.state, awaitsWordsUntil } });
  services.live.awaitingWords.get(task.id)?.();
}
