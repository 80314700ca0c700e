import type { Destination } from "../../chat/outbox.ts";
import type { OutboxStore, StoredPost } from "../../store/outbox.ts";

/**
 * Where a reply goes when its message cannot be replied to: under the thread's root, then under the post's own pages.
 * Undefined when only the chat is left for a reply that belongs in a thread.
 */
export function fallbackOf(store: OutboxStore, { id, chat, to }: StoredPost): Destination | undefined {
  if (!("replyTo" in to)) return undefined;
  // A reply to one of the bot's own cards belongs in that card's thread.
  const cardWentTo = store.post(store.postOf(chat, to.replyTo)?.id ?? id)?.to;
  const threadRoot = to.threadRoot ?? (cardWentTo && "replyTo" in cardWentTo ? cardWentTo.threadRoot : undefined);
  const pages = store.messages(id).flatMap(({ messageId }) => messageId || []);
  const parents = [...(threadRoot ? [threadRoot] : []), ...pages];
  const replyTo = parents[parents.indexOf(to.replyTo) + 1];
  if (replyTo) return { replyTo, threadRoot };
  return threadRoot ? undefined : { chat };
}
