import type { Toast } from "../../chat/events.ts";
import type { View } from "../../chat/view.ts";
import type { Language, Phrase } from "../../support/language.ts";
import type { TaskStatus } from "../../vocabulary/reasoning.ts";

export interface Invocation {
  /** The id of the message or the click. */
  id: string;
  chat: string;
  user: string;
  /** The id of the thread, or of the sender outside a thread. */
  conversation: string;
  isOwner: boolean;
  /** It was typed in the person's direct chat with the bot. */
  direct?: boolean;
  language: Language;
  /** What follows the command's name, trimmed. */
  argument: string;
  /** Present if a button was pressed. `input` is what was typed into its form. */
  click?: { input?: string };
  /** Names of the people mentioned in it. */
  people?: string[];
  /**
   * The task that the command aims at, always one of this chat: the one whose id, or whose record's id, is the
   * argument; else the quoted card's, the thread's, or the sender's latest (for `/stop`, their latest open one).
   * Absent when there is none, and when the argument is an id that this chat does not have.
   */
  task?: { id: string; asker: string; status: TaskStatus };
}

/** A view is sent as a reply. A toast pops up after a button click, and is sent as a reply to a typed command. */
export type CommandReply = View | Toast;

export interface Command {
  name: string;
  /** Chinese names, without the slash. */
  aliases: string[];
  /** What `/help` says, in a few words. */
  summary: Phrase;
  /** Undefined if the command has posted its own reply. */
  run(invocation: Invocation): CommandReply | Promise<CommandReply> | undefined;
}
