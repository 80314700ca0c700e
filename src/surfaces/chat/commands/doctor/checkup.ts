import type { Language } from "../../../../support/language.ts";

/** What is proved by a call to Feishu. `card` is that the card arrived as a card, and not as plain text. */
export type Probe = "card" | "create" | "stream" | "update" | "picture" | "file" | "scopes";

/** What the owner is asked to do on the card. */
export type Request = "click" | "entry";

export type Outcome = { ok: true } | { ok: false; cause: string };

/** One `/doctor`, from its first card to its report. Stored as JSON while it is open. */
export interface Checkup {
  /** The id of the message that asked for it. */
  id: string;
  chat: string;
  user: string;
  language: Language;
  stage: "streaming" | "asking" | "ended";
  /** How many pieces of the sample text the card shows. */
  pieces: number;
  /** When it ends, answered or not. */
  deadline: number;
  pictureKey?: string;
  outcomes: Partial<Record<Probe, Outcome>>;
  lackingScopes: string[];
  /** A typed command does what the button does, but proves nothing about callbacks. */
  answers: Partial<Record<Request, "callback" | "typed">>;
  wasRestarted?: true;
  wasReplaced?: true;
}

export const cardOf = ({ id }: Checkup): string => `doctor/${id}`;

export const fileOf = (checkup: Checkup): string => `${cardOf(checkup)}/file`;
