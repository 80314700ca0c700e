import type { Result } from "../support/result.ts";
import type { FetchedMessage, PlatformFailure } from "./platform.ts";

export interface PastMessage extends FetchedMessage {
  at: number;
  thread?: string;
  /** `name` only where the platform gave it with the message. */
  sender: { id: string; isBot: boolean; name?: string };
}

export interface HistoryQuery {
  /** A chat's list holds only the first message of each thread. */
  of: { chat: string } | { thread: string };
  since?: number;
  until?: number;
  count: number;
}

export interface PastMessages {
  /** Newest first, without recalled messages and the platform's own notices. */
  messages: PastMessage[];
  /** The period has earlier messages than these. */
  hasMore: boolean;
  /** Why the earlier ones could not be fetched. */
  failure?: PlatformFailure;
}

/** What was said in a chat, and who is in it. Asked of the platform each time, and stored nowhere. */
export interface ChatHistory {
  messages(query: HistoryQuery, signal: AbortSignal): Promise<Result<PastMessages, PlatformFailure>>;
  /** Each member's name by id. Looks no further than it takes to find `wanted`. */
  names(chat: string, wanted: string[], signal: AbortSignal): Promise<Result<Map<string, string>, PlatformFailure>>;
}
