import { awaitsEvidence, startTask, testify } from "../../assistant/actions/actions.ts";
import { startAfresh } from "../../assistant/context/conversation.ts";
import { TaskHandle } from "../../assistant/task/handle.ts";
import type { Services } from "../../assistant/task/services.ts";
import { parseCommand } from "../../chat/command-text.ts";
import type { ChatMessage } from "../../chat/events.ts";
import { resolveMentions } from "../../chat/mentions.ts";
import { sentence } from "../../chat/view.ts";
import type { TaskRequest } from "../../store/task-state.ts";
import { type Language, languageOf, type Phrase } from "../../support/language.ts";
import { LIMITS } from "../../support/limits.ts";
import { aimOf, conversationOf, idIn, pointedAt, quotedTask, tasksInThread } from "./aim.ts";
import type { Command, CommandReply } from "./command.ts";
import { FloodGate } from "./flood.ts";
import { type ReplyTarget, reply } from "./replies.ts";

const UNSUPPORTED = {
  zh: "抱歉，这种消息我还看不懂。请发文字、图片或文件给我。",
  en: "Sorry, I cannot read this kind of message. Please send text, a picture or a handle.",
};

const TOO_FAST = {
  zh: `你发得太快了：每人每分钟最多 ${LIMITS.messagesPerMinute} 条。从这条起的消息我先不处理，请稍后再发。`,
  en: `Too fast: the limit is ${LIMITS.messagesPerMinute} messages a minute for each person. I am passing over this one and the next; please send them again shortly.`,
};

const ASK_WHAT = {
  zh: "想请教什么？在 /ask 后面写上问题，或者引用我的一个回答。",
  en: "Ask about what? Put a question after /ask, or quote one of my answers.",
};

const ALREADY_ASKING = {
  zh: "这个问题正在请教中，进展见原卡片。",
  en: "I am already asking about that; see its card.",
};

const NOTED = {
  zh: "收到，我据此来判断，结果见原卡片。",
  en: "Thank you. I will weigh that; the result comes in the same card.",
};

/** A reply that is still being worked out; the message stays in the inbox until it is posted. */
export interface PendingReply {
  target: ReplyTarget;
  content: Promise<CommandReply>;
}

export function isAddressed({ outbox }: Services, message: ChatMessage, botId: string): boolean {
  const { direct, mentions, thread, parent, chat } = message;
  if (direct || mentions.some(({ id }) => id === botId)) return true;
  // Every message in a thread under the bot's card seems to quote it, also one that people say to each other.
  if (thread !== undefined && mentions.length > 0) return false;
  return parent !== undefined && outbox.postOf(chat, parent) !== undefined;
}

export const targetOf = ({ id, chat }: ChatMessage, task?: string): ReplyTarget => ({
  id: `reply/${id}`,
  chat,
  message: id,
  task,
});

/** Sorts a message for the bot into a command, evidence for a waiting task, or a question. */
export class Messages {
  readonly #flood = new FloodGate();

  constructor(
    private readonly services: Services,
    private readonly commands: Command[],
  ) {}

  /** Belongs inside a transaction. */
  handle(message: ChatMessage, botId: string, receivedAt: number): PendingReply | undefined {
    const { tasks } = this.services;
    const text = resolveMentions(message.text, message.mentions, botId);
    const isBare = !text && message.attachments.length === 0 && !message.parent && !message.unsupported;
    const typed = isBare ? { name: "help", argument: "" } : parseCommand(text);
    const command =
      typed && this.commands.find(({ name, aliases }) => name === typed.name || aliases.includes(typed.name));
    // Whoever has flooded the bot must still be able to stop it.
    const pace = command?.name === "stop" ? "admit" : this.#flood.judge(message.sender, message.id, receivedAt);
    if (pace === "drop") return undefined;
    const usual = tasks.latestOf(message.chat, message.sender)?.language;
    const words = typed && command ? typed.argument : text;
    const asksAfresh = command?.name === "new" && words !== "";
    const isQuestion = !command || command.name === "ask" || asksAfresh;
    const commandLanguage = typed && command && typed.name !== command.name ? "zh" : (usual ?? "zh");
    const language = isQuestion && words && !idIn(words) ? languageOf(words, usual) : commandLanguage;
    if (pace === "warn") return this.#say(message, TOO_FAST, language);
    if (message.unsupported) return this.#say(message, UNSUPPORTED, language);
    const people = message.mentions.flatMap(({ id, name }) => (id !== botId && name ? name : []));
    if (!isQuestion) return this.#run(command, message, words, people, language);
    const request = { text: words, people, attachments: message.attachments, ...this.#quoted(message) };
    if (asksAfresh) {
      startAfresh(this.services, message.chat, conversationOf(message));
      return this.#start(message, request, language);
    }
    return command ? this.#askOnCommand(message, request, language) : this.#askOrTestify(message, request, language);
  }

  #say(message: ChatMessage, text: Phrase, language: Language, task?: string): undefined {
    reply(this.services, targetOf(message, task), sentence(text[language]));
  }

  #run(
    command: Command,
    message: ChatMessage,
    argument: string,
    people: string[],
    language: Language,
  ): PendingReply | undefined {
    const { id, chat, sender: user } = message;
    const task = aimOf(this.services, message, argument);
    const isOwner = this.services.settings.owners.includes(user);
    const content = command.run({
      id,
      chat,
      user,
      isOwner,
      language,
      argument,
      people,
      task,
      conversation: conversationOf(message),
    });
    const target = targetOf(message, ["status", "explain"].includes(command.name) ? task?.id : undefined);
    if (content instanceof Promise) return { target, content };
    reply(this.services, target, content);
    return undefined;
  }

  #quoted(message: ChatMessage): Pick<TaskRequest, "quotedTask" | "quotedMessage"> {
    // In a thread the parent is always the root, which the thread's earlier tasks already hold.
    if (tasksInThread(this.services, message, 1).length > 0) return {};
    if (message.parent && this.services.handOff.withheld(message.parent)) return {};
    const task = message.thread ? pointedAt(this.services, message) : quotedTask(this.services, message);
    return task ? { quotedTask: task.id } : { quotedMessage: message.parent };
  }

  #start(message: ChatMessage, request: TaskRequest, language: Language): undefined {
    const { id, chat, sender } = message;
    startTask(this.services, {
      chat,
      asker: sender,
      message: id,
      conversation: conversationOf(message),
      language,
      request,
    });
  }

  #askOnCommand(message: ChatMessage, request: TaskRequest, language: Language): undefined {
    const [first = ""] = request.text.split(/[\s,，:：]/, 1);
    const advisor = this.services.roster
      .advisors()
      .find(({ id, names }) => [id, ...names].some((name) => name.toLowerCase() === first.toLowerCase()))?.id;
    const words = advisor && first === request.text ? "" : request.text;
    const command = { commanded: true, advisor };
    const hasSubject = words ? idIn(words) !== words : request.quotedMessage || request.attachments.length > 0;
    if (hasSubject) return this.#start(message, { ...request, ...command, text: words }, language);
    const task = aimOf(this.services, message, words);
    if (!task) return this.#say(message, ASK_WHAT, language);
    if (!advisor && task.status === "running" && task.state.round)
      return this.#say(message, ALREADY_ASKING, task.language, task.id);
    const { text, people } = task.request;
    return this.#start(message, { text, people, attachments: [], quotedTask: task.id, ...command }, task.language);
  }

  #askOrTestify(message: ChatMessage, request: TaskRequest, language: Language): undefined {
    const task = pointedAt(this.services, message);
    const handle = task && new TaskHandle(this.services, task);
    const mayChange = task?.asker === message.sender || this.services.settings.owners.includes(message.sender);
    if (!handle || !mayChange || !awaitsEvidence(handle)) return this.#start(message, request, language);
    testify(handle, { id: message.id, sender: message.sender, text: request.text }, message.attachments);
    return this.#say(message, NOTED, language, handle.task.id);
  }
}
