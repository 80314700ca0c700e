import { parseCommand } from "../../chat/command-text.ts";
import type { ChatMessage, Person } from "../../chat/events.ts";
import { resolveMentions } from "../../chat/mentions.ts";
import { type Language, languageOf } from "../../support/language.ts";
import { idIn } from "./aim.ts";
import type { Command } from "./command.ts";

export interface Said {
  /** The text without the bot's mention and the command's name. */
  words: string;
  /** Names of the people mentioned. */
  people: string[];
  mentioned?: Person[];
  language: Language;
}

/** `ask` is a typed `/ask`; `afresh` is `/new` with a question or an attachment. */
export type Intent = Said & ({ kind: "command"; command: Command } | { kind: "question" | "ask" | "afresh" });

/** Reads a message as a command or a question. `usual` is the sender's language, as far as it is known. */
export function interpret(message: ChatMessage, botId: string, commands: Command[], usual?: Language): Intent {
  const text = resolveMentions(message.text, message.mentions, botId);
  const mentioned = message.mentions.flatMap(({ id, name }) => (id !== botId && name ? { id, name } : []));
  const people = mentioned.map(({ name }) => name);
  const isBare = !text && message.attachments.length === 0 && !message.parent && !message.unsupported;
  const typed = isBare ? { name: "help", argument: "" } : parseCommand(text);
  const command = typed && commands.find(({ name, aliases }) => name === typed.name || aliases.includes(typed.name));
  const words = typed && command ? typed.argument : text;
  const usesChineseAlias = typed && command && typed.name !== command.name;
  const assumed = usesChineseAlias ? "zh" : (usual ?? "zh");
  const question = (kind: "question" | "ask" | "afresh"): Intent => ({
    kind,
    words,
    people,
    ...(mentioned.length > 0 && { mentioned }),
    language: words && !idIn(words) ? languageOf(words, usual) : assumed,
  });
  if (!command) return question("question");
  if (command.name === "ask") return question("ask");
  if (command.name === "new" && (words || message.attachments.length > 0)) return question("afresh");
  return { kind: "command", command, words, people, language: assumed };
}
