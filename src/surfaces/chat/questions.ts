import { isOtherAi } from "../../advisors/other-ais.ts";
import { joinMessage } from "../../assistant/actions/join.ts";
import { startTask } from "../../assistant/actions/start.ts";
import { historyBoundary } from "../../assistant/context/conversation.ts";
import { TaskHandle } from "../../assistant/task/handle.ts";
import type { Services } from "../../assistant/task/services.ts";
import type { ChatMessage } from "../../chat/events.ts";
import { replyingTo } from "../../chat/outbox.ts";
import type { Reading, TaskRequest } from "../../store/task-state.ts";
import { MINUTE } from "../../support/clock.ts";
import type { Language } from "../../support/language.ts";
import { localTime, zoneInWords } from "../../support/time-zone.ts";
import { aimOf, conversationOf, idIn, pointedAt, quotedTask, tasksInThread } from "./aim.ts";
import { taskAwaitingWords } from "./awaiting-words.ts";
import type { Said } from "./interpret.ts";
import { replyInWords } from "./replies.ts";
import { CHAT_WORDING } from "./wording.ts";

// Between Feishu's redeliveries after five minutes and after an hour, and well above any likely error of the clock.
const LATE_MINUTES = 30;

function lateness(
  { clock, settings: { timeZone } }: Services,
  { sentAt = clock.now() }: ChatMessage,
  language: Language,
): Reading[] {
  const minutes = Math.round((clock.now() - sentAt) / MINUTE);
  if (minutes < LATE_MINUTES) return [];
  const { label, problem } = CHAT_WORDING[language].late;
  return [{ label, text: "", problem: problem(minutes, localTime(sentAt, timeZone), zoneInWords(timeZone, language)) }];
}

function quoteOf(
  services: Services,
  message: ChatMessage,
): Pick<TaskRequest, "quotedTask" | "quotedMessage" | "quotesAnswer"> {
  // In a thread the parent is always the root. If the thread has earlier tasks, the history includes it already.
  if (tasksInThread(services, message, 1).length > 0) return {};
  if (message.parent && services.handOff.withheld(message.parent)) return {};
  const task = message.thread ? pointedAt(services, message) : quotedTask(services, message);
  if (!task) return { quotedMessage: message.parent };
  return { quotedTask: task.id, ...(!message.thread && { quotesAnswer: true }) };
}

const requestOf = (services: Services, message: ChatMessage, { words, people, mentioned }: Said): TaskRequest => ({
  text: words,
  ...(message.spoken && { spoken: true }),
  people,
  mentioned,
  attachments: message.attachments,
  ...quoteOf(services, message),
});

/** Gives the message to the sender's task that waits for words, unless each of the two quotes something else. */
function join(services: Services, message: ChatMessage, request: TaskRequest, language: Language): boolean {
  const task = taskAwaitingWords(services, message);
  // A `/new` in between has parted them.
  if (!task || historyBoundary(services, task.chat, task.conversation) >= task.seq) return false;
  const { quotedTask, quotedMessage, joined = [] } = task.request;
  const earlierQuote = quotedTask ?? quotedMessage;
  const quote = request.quotedTask ?? request.quotedMessage;
  const quotesNothingNew = !quote || [task.id, task.originId, ...joined, earlierQuote].includes(quote);
  if (earlierQuote && !quotesNothingNew) return false;
  const unquoted = { quotedTask: undefined, quotedMessage: undefined, quotesAnswer: undefined };
  joinMessage(
    new TaskHandle(services, task),
    message.id,
    quotesNothingNew ? { ...request, ...unquoted } : request,
    language,
  );
  return true;
}

function start(services: Services, message: ChatMessage, asked: TaskRequest, language: Language): void {
  const { id, chat, sender, secretRemoved, direct } = message;
  const request = { ...asked, ...(secretRemoved && { secretRemoved }), ...(direct && { direct }) };
  if (join(services, message, request, language)) return;
  startTask(services, {
    chat,
    asker: sender,
    origin: { kind: "message", id },
    destination: replyingTo(message),
    conversation: conversationOf(message),
    language,
    request,
    readings: lateness(services, message, language),
  });
}

export function startQuestion(services: Services, message: ChatMessage, said: Said): void {
  start(services, message, requestOf(services, message, said), said.language);
}

/** A typed `/ask`: consults on the question that follows it, or else on the task that it aims at. */
export function startConsulting(services: Services, message: ChatMessage, said: Said): void {
  const request = requestOf(services, message, said);
  const [first = ""] = request.text.split(/[\s,，:：]/, 1);
  const known = services.roster
    .advisors()
    .find(({ id, names }) => [id, ...names].some((name) => name.toLowerCase() === first.toLowerCase()))?.id;
  const advisor = known ?? (isOtherAi(first) ? first : undefined);
  const words = advisor && first === request.text ? "" : request.text;
  const command = { commanded: true, advisor };
  const hasSubject = words ? idIn(words) !== words : request.quotedMessage || request.attachments.length > 0;
  if (hasSubject) {
    start(services, message, { ...request, ...command, text: words }, said.language);
    return;
  }
  const task = aimOf(services, message, words);
  if (!task) {
    replyInWords(services, message, CHAT_WORDING[said.language].askWhat);
  } else if (!advisor && task.status === "running" && task.state.round) {
    replyInWords(services, message, CHAT_WORDING[task.language].alreadyAsking, task.id);
  } else {
    const { text, people } = task.request;
    const { attachments } = message;
    start(services, message, { text, people, attachments, quotedTask: task.id, ...command }, task.language);
  }
}
