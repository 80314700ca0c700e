/** What a part of a message is, when the bot cannot get at its content. */
export type Unreadable =
  "folder" | "video" | "voice" | "sticker" | "contact" | "cardPicture" | "cardBody" | "cardTemplate" | "unknown";

export interface Attachment {
  kind: "image" | "file" | "forward" | "voice";
  /** The message that holds it, which a download has to name. */
  message: string;
  /** Empty for a forward, and for what is unreadable. */
  key: string;
  name?: string;
  /** Of a voice message. */
  durationMs?: number;
  /** It is only named, to the user and to the model. */
  unreadable?: Unreadable;
  /** Makes a forward a single card: the text of the lossy copy that came with the event. */
  cardPreview?: string;
}

export const unreadablePart = (message: string, unreadable: Unreadable, name?: string): Attachment => ({
  kind: "file",
  message,
  key: "",
  name,
  unreadable,
});

export interface Mention {
  /** The placeholder that stands in the text, such as `@_user_1`. */
  key: string;
  id: string;
  name: string;
}

export type Person = Pick<Mention, "id" | "name">;

export interface ChatMessage {
  type: "message";
  id: string;
  chat: string;
  direct: boolean;
  sender: string;
  /** Markdown, with code blocks and indentation as sent and the mention placeholders still in it. */
  text: string;
  /** The text is the platform's own transcript of a voice message. */
  spoken?: true;
  mentions: Mention[];
  attachments: Attachment[];
  /** The quoted message; in a thread, the thread's root. */
  parent?: string;
  thread?: string;
  /** The platform's name for a message type that the bot cannot read. */
  unsupported?: string;
  /** By the platform's clock. An event can be delivered hours after this. */
  sentAt?: number;
  /** Redaction took something out of the text, or of an attachment's name or preview. */
  secretRemoved?: boolean;
}

/** A button stands for a typed command: `/command argument`. */
export interface Action {
  command: string;
  argument: string;
}

export interface ChatClick {
  type: "click";
  id: string;
  chat: string;
  sender: string;
  /** The card that was clicked. */
  message: string;
  action: Action;
  /** What was typed into the card's form. */
  input?: string;
}

export interface ChatRecall {
  type: "recall";
  /** The recalled message. */
  id: string;
  chat: string;
}

export interface ChatJoined {
  type: "joined";
  id: string;
  chat: string;
}

/** The bot was removed from the chat. */
export interface ChatLeft extends Omit<ChatJoined, "type"> {
  type: "left";
}

/** What people did. Messages from bots never become events. */
export type ChatEvent = ChatMessage | ChatClick | ChatRecall | ChatJoined | ChatLeft;

export interface Toast {
  tone: "info" | "success" | "warning" | "error";
  text: string;
}

/** Resolves once the event is committed, with a toast for a click. Rejects if it could not be stored. */
export type Receive = (event: ChatEvent) => Promise<Toast | undefined>;
