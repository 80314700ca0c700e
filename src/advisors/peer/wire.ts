import { z } from "zod";
import { FAILURE_KINDS, type Failure, type FailureKind } from "../../vocabulary/exchanges.ts";

export const PEER_PATH = "/api/v1/peer";
export const REVIEW = "review";

const name = z.string().min(1).max(200);
const count = z.int().nonnegative();

export const handshakeSchema = z.object({
  features: z.array(z.string()),
  /** The capabilities of the advisors that the peer could ask now. */
  capabilities: z.array(z.string()),
});

export const followsSchema = z.object({ advisor: name, question: name });

export const submissionSchema = z.object({
  text: z.string().min(1),
  history: z.array(z.object({ question: z.string(), answer: z.string() })).default([]),
  /** For a follow-up: who gave the last answer, and to which question. */
  follows: followsSchema.optional(),
});

export const receiptSchema = z.object({ id: name, received_at: z.number() });

/** The other kinds are about the peer's own account or request, so the asker sees them as `unavailable`. */
const IS_SHARED: Record<FailureKind, boolean> = {
  unreachable: true,
  overloaded: true,
  rate_limited: true,
  filtered: true,
  incomplete: true,
  too_large: true,
  looping: true,
  timeout: true,
  needs_human: true,
  unavailable: true,
  bad_key: false,
  arrears: false,
  unknown_model: false,
  bad_request: false,
  cancelled: false,
};

const failureSchema = z.object({
  kind: z.enum(FAILURE_KINDS.filter((kind) => IS_SHARED[kind])).catch("unavailable"),
  detail: z.string(),
  retry_after_seconds: z.number().positive().max(3600).optional().catch(undefined),
});

/** With neither an answer nor a failure, the question is still being worked on. */
export const stateSchema = z.object({
  id: name,
  characters: count,
  usage: z.array(z.object({ provider: name, model: name, input_tokens: count, output_tokens: count })),
  answer: z.object({ text: z.string(), advisor: name, provider: z.string().regex(/^[\w.-]{1,64}$/) }).optional(),
  failure: failureSchema.optional(),
});

export type Handshake = z.infer<typeof handshakeSchema>;
export type Submission = z.infer<typeof submissionSchema>;
export type QuestionState = z.infer<typeof stateSchema>;

export const failureOnWire = (failure: Failure): QuestionState["failure"] =>
  failureSchema.parse({ ...failure, retry_after_seconds: failure.retryAfterSeconds });
