import { awaitsEvidence, testify } from "../../assistant/actions/waiting.ts";
import { TaskHandle } from "../../assistant/task/handle.ts";
import type { Services } from "../../assistant/task/services.ts";
import type { ChatMessage } from "../../chat/events.ts";
import { pointedAt } from "./aim.ts";
import type { Said } from "./interpret.ts";
import { replyInWords } from "./replies.ts";
import { CHAT_WORDING } from "./wording.ts";

/** Gives the message to the task that it points at, if that task waits for evidence. Returns whether it did. */
export function takeAsEvidence(services: Services, message: ChatMessage, { words, language }: Said): boolean {
  const { id, sender, attachments } = message;
  const task = pointedAt(services, message);
  if (!task || (task.asker !== sender && !services.settings.owners.includes(sender))) return false;
  const handle = new TaskHandle(services, task);
  if (!awaitsEvidence(handle)) return false;
  testify(handle, { id, sender, text: words }, attachments);
  replyInWords(services, message, CHAT_WORDING[language].evidenceNoted, task.id);
  return true;
}
