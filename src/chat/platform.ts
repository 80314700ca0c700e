import type { Phrase } from "../support/language.ts";
import type { Result } from "../support/result.ts";
import type { Attachment, Mention } from "./events.ts";

export interface PlatformFailure {
  /** `setup` needs an administrator, and `explanation` says what to grant; `outage` may pass by itself. */
  kind: "setup" | "outage" | "refused" | "too_large";
  code?: number;
  explanation: Phrase;
}

export interface BotIdentity {
  id: string;
  name: string;
}

export interface FetchedMessage {
  id: string;
  chat?: string;
  fromThisBot: boolean;
  /** Markdown; for a card, its visible text. Mention placeholders are still in it. */
  text: string;
  mentions: Mention[];
  attachments: Attachment[];
}

type Reply<Value> = Promise<Result<Value, PlatformFailure>>;

/** What the assistant reads from, and uploads to, the chat platform. Messages go out through the outbox. */
export interface Platform {
  identify(signal: AbortSignal): Reply<BotIdentity>;
  /** The message, followed by its descendants if it is a merged forward. */
  fetchMessages(id: string, signal: AbortSignal): Reply<FetchedMessage[]>;
  download(attachment: Attachment, signal: AbortSignal): Reply<Uint8Array>;
  uploadImage(bytes: Uint8Array, signal: AbortSignal): Reply<string>;
  uploadFile(name: string, bytes: Uint8Array, signal: AbortSignal): Reply<string>;
  /** A GET on any other endpoint of the open platform; resolves to the reply's `data`, unparsed. */
  get(path: string, query: Record<string, string>, signal: AbortSignal): Reply<unknown>;
  /** The same for an endpoint that only reads, but takes a POST. */
  search(path: string, query: Record<string, string>, body: object, signal: AbortSignal): Reply<unknown>;
}
