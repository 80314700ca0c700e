import type { ChatMessage } from "./events.ts";
import type { PlatformFailure } from "./platform.ts";

import type { View } from "./view.ts";

/** `threadRoot` is set for a reply that belongs in a thread, which it never leaves. */
export type Destination = { replyTo: string; threadRoot?: string } | { chat: string } | { user: string };

export const replyingTo = ({ id, thread, parent }: Pick<ChatMessage, "id" | "thread" | "parent">): Destination =>
  thread ? { replyTo: id, threadRoot: parent ?? id } : { replyTo: id };

export type PostContent =
  | { kind: "view"; view: View }
  /** The card of the post's task, rendered from its stored state at each write. */
  | { kind: "task" }
  | { kind: "image"; key: string }
  | { kind: "file"; key: string };

export interface Post {
  /** Stable, so that work repeated after a crash sends nothing twice. A task's card has the task's id. */
  id: string;
  /** The chat that owns the post, even when it goes to an owner's direct chat. */
  chat: string;
  task?: string;
  to: Destination;
  content: PostContent;
}

/** One call that the outbox made for a post. The outbox hides a refusal by falling back; this is how to learn of it. */
export interface Write {
  post: string;
  action: "create" | "send" | "renew" | "stream" | "update" | "patch" | "edit";
  /** Only an `entity` can stream. `inline` and `text` are what a card falls back to. */
  form: "entity" | "inline" | "text" | "media";
  failure?: PlatformFailure;
}

/** A post that the outbox has given up on. */
export interface LostPost extends Pick<Post, "id" | "chat" | "to"> {
  /** The bot is no longer in the chat, or the chat is no more. */
  hasLeft: boolean;
}

/** Everything the bot sends. Methods only store, inside the caller's transaction if there is one. */
export interface Outbox {
  /** Does nothing if the id is known. */
  post(post: Post): void;
  /** Changes a posted view in place, or with no view says that a task's stored state has changed. */
  revise(id: string, view?: View): void;
  /** A draft has grown: redraws the task's card, ever more seldom but for its first words, and stores nothing. */
  redraw(id: string, news?: "first words"): void;
  /** Someone pressed a button on this message. Its card takes no write until the result is called, on answering. */
  clicked(message: string): () => void;
  /** The post that one of the bot's messages in `chat` belongs to. */
  postOf(chat: string, message: string): { id: string; task?: string } | undefined;
  /** Deletes what is stored of a task's posts. Delivered messages stay in the chat; unfinished ones end as `farewell`. */
  forget(chat: string, task: string, farewell: View): void;
}
