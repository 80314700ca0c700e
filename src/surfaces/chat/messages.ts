import { isOpen } from "../../assistant/actions/end.ts";
import { startAfresh } from "../../assistant/context/conversation.ts";
import type { Services } from "../../assistant/task/services.ts";
import { mayHoldCommand } from "../../chat/command-text.ts";
import type { ChatMessage } from "../../chat/events.ts";
import { sentence } from "../../chat/view.ts";
import type { Language } from "../../support/language.ts";
import { aimOf, conversationOf, mayChange } from "./aim.ts";
import type { Command } from "./command.ts";
import { takeAsEvidence } from "./evidence.ts";
import { FloodGate } from "./flood.ts";
import { interpret } from "./interpret.ts";
import { startConsulting, startQuestion } from "./questions.ts";
import { type PendingReply, reply, replyInWords, targetOf } from "./replies.ts";
import { runCommand } from "./run-command.ts";
import { CHAT_WORDING } from "./wording.ts";

/** Sorts a message for the bot into a command, evidence for a waiting task, or a question. */
export class Messages {
  readonly #flood = new FloodGate();

  constructor(
    private readonly services: Services,
    private readonly commands: Command[],
    private readonly newcomersLanguage?: () => Language | undefined,
  ) {}

  #mayStop(message: ChatMessage, argument: string): boolean {
    const task = aimOf(this.services, message, argument, { preferOpen: true });
    return task !== undefined && isOpen(task) && mayChange(this.services, task, message.sender);
  }

  /** Call it inside a transaction. */
  handle(message: ChatMessage, botId: string, receivedAt: number): PendingReply | undefined {
    const { services } = this;
    const { id, chat, sender } = message;
    // Only a command can get past a flood, so the rest of one need not be read.
    const paceOfWords = mayHoldCommand(message.text) ? undefined : this.#flood.judge(sender, id, receivedAt);
    if (paceOfWords === "drop") return undefined;
    const usual = services.tasks.languageOf(chat, sender) ?? this.newcomersLanguage?.();
    const intent = interpret(message, botId, this.commands, usual);
    // Whoever has flooded the bot must still be able to stop it. Each task stops once, which bounds these replies.
    const stops = intent.kind === "command" && intent.command.name === "stop" && this.#mayStop(message, intent.words);
    const pace = stops ? "admit" : (paceOfWords ?? this.#flood.judge(sender, id, receivedAt));
    if (pace === "drop") return undefined;
    if (pace === "warn" || message.unsupported) {
      const say = CHAT_WORDING[intent.language];
      replyInWords(services, message, pace === "warn" ? say.tooFast : say.unsupported);
      return undefined;
    }
    switch (intent.kind) {
      case "command":
        if (message.attachments.length > 0) {
          const unread = sentence(CHAT_WORDING[intent.language].attachedToCommand);
          reply(services, { ...targetOf(message), id: `unread/${id}` }, unread);
        }
        this.#tellOfRedaction(message, intent.language);
        return runCommand(services, message, intent.command, intent);
      case "ask":
        startConsulting(services, message, intent);
        return undefined;
      case "afresh":
        startAfresh(services, chat, conversationOf(message));
        startQuestion(services, message, intent);
        return undefined;
      case "question":
        if (takeAsEvidence(services, message, intent)) this.#tellOfRedaction(message, intent.language);
        else startQuestion(services, message, intent);
        return undefined;
    }
  }

  /** For a message that starts no task, and so has no card to say it on. */
  #tellOfRedaction(message: ChatMessage, language: Language): void {
    if (!message.secretRemoved) return;
    const target = { ...targetOf(message), id: `redacted/${message.id}` };
    reply(this.services, target, sentence(CHAT_WORDING[language].secretRemoved));
  }
}
