import type { Picture, Spend } from "../models/model.ts";
import type { Result } from "../support/result.ts";
import type { Release } from "../support/slots.ts";
import type { Failure, ReceiptStatus } from "../vocabulary/exchanges.ts";

export interface QuestionAndAnswer {
  question: string;
  answer: string;
}

export interface Question {
  /** The same for every try at one question, so that a transport can resume rather than ask twice. */
  id: string;
  text: string;
  /** The exchanges so far; empty for the first question. With a history, models are asked to think less. */
  history: QuestionAndAnswer[];
  /** Given only to advisors with the `vision` capability. */
  pictures: Picture[];
}

export interface Receipt {
  questionId: string;
  receivedAt: number;
  status: ReceiptStatus;
}

export interface ExchangeListener {
  /** The question has left. `loadingMs` is how long the far end may need before it can give a receipt. */
  sent(loadingMs?: number): void;
  receipt(receipt: Receipt): void;
  /** Characters of answer and thinking so far. Keep-alives do not count. */
  progress(characters: number): void;
  spend(spend: Spend): void;
}

export interface Answer {
  questionId: string;
  text: string;
  /** Who really answered, where that is not the advisor's own provider, as with a peer. */
  provider?: string;
  /** Handed back to `Transport.open` to go on with this conversation after a restart. */
  resume?: string;
}

/** Something only a person can do. It stays usable after its conversation is closed, until dismissed. */
export interface Challenge {
  kind: "picture" | "sms" | "qr" | "puzzle" | "login";
  /** A PNG cropped to the challenge as it stands now. */
  picture(signal: AbortSignal): Promise<Uint8Array | undefined>;
  submit(code: string, signal: AbortSignal): Promise<"solved" | "wrong" | "gone">;
  /** Resolves to true once the challenge has been cleared in any way, and to false if aborted first. */
  cleared(signal: AbortSignal): Promise<boolean>;
  dismiss(): Promise<void>;
}

export interface ExchangeFailure extends Failure {
  /** Set with `needs_human`, except by a peer, whose own owner has to act. */
  challenge?: Challenge;
}

export interface Conversation {
  /** Waits for the vendor to have room for one `ask`, which no clock should count. Undefined if aborted first. */
  admit?(signal: AbortSignal): Promise<Release | undefined>;
  /**
   * Slow preparation, such as starting a browser or waiting between questions. The time to send is counted from its
   * end.
   */
  ready?(signal: AbortSignal): Promise<void>;
  /** Never rejects. Reports `sent`, then a receipt, before an answer. Aborting cancels the exchange at its far end. */
  ask(question: Question, listener: ExchangeListener, signal: AbortSignal): Promise<Result<Answer, ExchangeFailure>>;
  close?(): Promise<void>;
}

export interface Transport {
  /** The yuan to set aside for an exchange. Absent where none has a price. */
  quote?(question: Question): number;
  /** Whether `admit` would have to wait. */
  isBusy?(): boolean;
  /** Does no I/O. Every consultation opens its own conversation. */
  open(resume?: string): Conversation;
}
