import type { Failure, Grade, ReceiptStatus } from "../vocabulary/exchanges.ts";
import type { Marker } from "./markers.ts";

export interface Timing {
  sendMs: number;
  retryMs: number;
  retries: number;
  pollMs: number;
  pollLimit: number;
}

/** Why a consultation ended: by the protocol's own finding, or by a transport's failure. */
export type Ending =
  | {
      cause:
        | "confirmed"
        | "not_sent"
        | "no_receipt"
        | "silent"
        | "overran"
        | "empty"
        | "malformed"
        | "no_answer"
        | "not_actionable"
        | "busy"
        | "over_budget"
        | "cancelled";
    }
  | { cause: "failure"; failure: Failure };

/** What the protocol needs to know of an answer; the text itself is stored beside the state. */
export interface Heard {
  questionId: string;
  excerpt: string;
  complete: boolean;
}

/** One consultation with one advisor. Plain JSON. */
export interface ConsultationState {
  step: "new" | "send" | "verify" | "poll" | "audit" | "grade" | "pause" | "person" | "ended";
  id: string;
  /** 0 is the first question, then each follow-up. */
  exchange: number;
  followUp?: string;
  /** The exchange whose answer holds the workable plan that the advisor stands by. */
  planExchange?: number;
  /** Spent in this exchange. */
  retries: number;
  rateWaits: number;
  rateWaitedMs: number;
  handOffs: number;
  /** Of the try in flight. */
  sentAt: number;
  checks: number;
  poll: number;
  characters: number;
  heard?: Heard;
  ending?: Ending;
}

export type ConsultationEvent =
  /** The first event, and the first again after a restart. */
  | { type: "resume" }
  | { type: "sent"; at: number; loadingMs?: number }
  | { type: "receipt"; at: number; questionId: string; receivedAt: number; status: ReceiptStatus }
  /** The last wait has passed; `characters` of answer and thinking have come so far. */
  | { type: "tick"; at: number; characters: number }
  | { type: "answer"; heard: Heard }
  | { type: "failed"; failure: Failure }
  /** The markers of this consultation as read back from the store. */
  | { type: "audit"; stored: Marker[] }
  /** Of the conversation so far. `open`: something needs another follow-up. `retracts`: it took earlier advice back. */
  | { type: "graded"; grade: Grade; open: boolean; retracts: boolean; followUp: string }
  | { type: "helped"; solved: boolean }
  | { type: "cancel"; cause?: "over_budget" };

/** A consultation has one timer: each `send` or `wait` replaces it, and every other effect clears it. */
export type Effect =
  | { type: "send"; questionId: string; withinMs: number }
  | { type: "wait"; ms: number }
  | { type: "drop_exchange" }
  | { type: "read_markers" }
  | { type: "grade" }
  | { type: "ask_person" };

export interface Transition {
  state: ConsultationState;
  markers: Marker[];
  effects: Effect[];
}

export const FRESH_EXCHANGE = { retries: 0, rateWaits: 0, rateWaitedMs: 0, handOffs: 0 } as const;

export const FRESH_TRY = { sentAt: 0, checks: 0, poll: 1, characters: 0, heard: undefined } as const;

export const newConsultation = (id: string): ConsultationState => ({
  step: "new",
  id,
  exchange: 0,
  ...FRESH_EXCHANGE,
  ...FRESH_TRY,
});

export const questionIdOf = ({ id, exchange }: ConsultationState): string =>
  exchange === 0 ? id : `${id}-${exchange}`;

/** Older states name a plan even after the advisor has said that it does not know. */
export const planExchangeOf = ({ planExchange, ending }: ConsultationState): number | undefined =>
  ending?.cause === "no_answer" ? undefined : planExchange;

/** Which of the six steps a consultation is in. The sixth belongs to the assessment, not to a consultation. */
export function stepNumber({ step, exchange }: ConsultationState): number {
  if (exchange > 0 || step === "grade" || step === "ended") return 5;
  return { new: 1, send: 1, pause: 1, verify: 2, poll: 3, person: 3, audit: 4 }[step];
}
