export const VENDORS = { doubao: "ARK", qwen: "DASHSCOPE", kimi: "MOONSHOT", deepseek: "DEEPSEEK" } as const;

export type Speaker = "assistant" | keyof typeof VENDORS;

export interface CallMessage {
  role: string;
  /** The text parts, joined. */
  text: string;
  /** The URL of each picture. */
  pictures: string[];
}

export interface ModelCall {
  /** Whose base URL was called. */
  who: Speaker;
  kind: "chat" | "image" | "speech";
  model: string;
  messages: CallMessage[];
  /** The system prompt. */
  system: string;
  /** The last user message, or an image's prompt. */
  prompt: string;
  /** The names of the tools on offer. */
  tools: string[];
  /** What a speech call is to transcribe. The script's `text` is the transcript. */
  audio?: Uint8Array;
  /** The request as it was sent; empty for a form. */
  body: Record<string, unknown>;
  at: number;
  /** `closed` means that the caller hung up first. */
  state: "open" | "finished" | "closed";
}

export interface Performance {
  /** The wait before the response's headers. */
  delayMs?: number;
  /** Answers with this HTTP error and nothing else. */
  error?: { status: number; body?: unknown; headers?: Record<string, string> };
  /** Breaks the connection before any response. */
  unreachable?: boolean;
  thinking?: string;
  /** A list gives the exact chunks. */
  text?: string | string[];
  /** The wait before each chunk. Without it all arrive at once. */
  paceMs?: number;
  /** `fields` are added to a call as it is sent, or replace its own: an `index`, an `id`, a signature. */
  toolCalls?: { name: string; arguments: object | string; fields?: object }[];
  /**
   * What follows the text in place of a proper finish. `hang` sends keep-alives for ever, `cut` ends the stream
   * with no finish reason, `done` adds only `[DONE]` to that, `reset` breaks the connection, and an object arrives as
   * an error inside the stream.
   */
  end?: "hang" | "cut" | "done" | "reset" | object;
  /** `stop` or `tool_calls` by default. */
  finishReason?: string;
  /** Tokens. By default one for every two characters. */
  usage?: { input: number; output: number };
  /** The picture for an image call, as bytes or by address as the request asks. */
  image?: Uint8Array;
  /** The HTTP status at the picture's address; 200 by default. */
  imageUrlStatus?: number;
}

/** A string is short for `{ text }`. While a promise is pending, the response's headers are too. */
export type Script = (call: ModelCall) => Performance | string | Promise<Performance | string>;
