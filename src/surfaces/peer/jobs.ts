import { failureOnWire, type QuestionState } from "../../advisors/peer/wire.ts";
import type { Spend } from "../../models/model.ts";
import { type Clock, onAbort, SECOND, sleep, withDeadline } from "../../support/clock.ts";
import { LIMITS } from "../../support/limits.ts";
import type { Redactor } from "../../support/redact/redactor.ts";
import { fail, messageOf } from "../../support/result.ts";
import { type Review, type ReviewContext, type Reviewed, review } from "./review.ts";

export const RUNNING_LIMIT = 16;
/** How many jobs are kept. An answer is at most 1 MB, so this bounds their memory. */
const KEPT_LIMIT = 64;
/** Shorter than the idle limit of any common proxy. */
const LONG_POLL_MS = 15 * SECOND;
const PROGRESS_MS = SECOND;

export interface Job {
  id: string;
  text: string;
  receivedAt: number;
  /** On the monotonic clock. */
  keptUntil: number;
  characters: number;
  spends: Spend[];
  outcome?: Reviewed;
  /** Aborted to cancel the job, and when it has ended. */
  over: AbortController;
}

/** Questions from peers. They live in memory only: an asker that finds one gone submits it again. */
export class Jobs {
  readonly #jobs = new Map<string, Job>();
  readonly #context: ReviewContext & { signal?: AbortSignal };

  constructor(context: ReviewContext & { signal?: AbortSignal }) {
    this.#context = context;
    onAbort(context.signal, () => {
      for (const id of this.#jobs.keys()) this.cancel(id);
    });
  }

  get(id: string): Job | undefined {
    this.#prune();
    return this.#jobs.get(id);
  }

  /** Replaces any job of the same id. Undefined when too many are running. */
  start(request: Pick<Review, "question" | "advisors" | "resume">): Job | undefined {
    const { id, text } = request.question;
    this.cancel(id);
    if ([...this.#jobs.values()].filter((job) => !job.outcome).length >= RUNNING_LIMIT) return undefined;
    const job: Job = {
      id,
      text,
      receivedAt: this.#context.clock.now(),
      keptUntil: this.#context.clock.monotonic() + LIMITS.taskMs,
      characters: 0,
      spends: [],
      over: new AbortController(),
    };
    this.#jobs.set(id, job);
    this.#prune();
    void this.#run(job, request);
    return job;
  }

  cancel(id: string): void {
    this.#jobs.get(id)?.over.abort();
    this.#jobs.delete(id);
  }

  async #run(job: Job, request: Pick<Review, "question" | "advisors" | "resume">): Promise<void> {
    const { clock, log, signal } = this.#context;
    if (signal?.aborted) return this.cancel(job.id);
    const onProgress = (more: number): void => {
      job.characters += more;
    };
    const onSpend = (spend: Spend): void => void job.spends.push(spend);
    const outcome = await withDeadline(clock, LIMITS.exchangeMs, job.over.signal, (within) =>
      review({ ...request, onProgress, onSpend }, this.#context, within),
    ).catch((error: unknown): Reviewed => {
      log.error({ error: messageOf(error) }, "a peer's question failed");
      return fail({ kind: "overloaded", detail: "an internal error; see the peer's log" });
    });
    const overran = !outcome.ok && outcome.error.kind === "cancelled" && !job.over.signal.aborted;
    job.outcome = overran ? fail({ kind: "timeout", detail: "no answer in time" }) : outcome;
    job.over.abort();
    log.info({ question: job.id, outcome: outcome.ok ? outcome.value.advisor : outcome.error.kind }, "served a peer");
  }

  #prune(): void {
    const now = this.#context.clock.monotonic();
    for (const job of this.#jobs.values()) {
      if (job.outcome && (job.keptUntil < now || this.#jobs.size > KEPT_LIMIT)) this.#jobs.delete(job.id);
    }
  }
}

/**
 * Resolves when the job ends, when it has more text than `seen` (checked each second), or when the long poll is over.
 */
export async function untilNews(job: Job, seen: number, clock: Clock): Promise<void> {
  for (let waited = 0; waited < LONG_POLL_MS; waited += PROGRESS_MS) {
    if (!(await sleep(clock, PROGRESS_MS, job.over.signal)) || job.characters > seen) return;
  }
}

export function stateOf({ id, characters, spends, outcome }: Job, redact: Redactor): QuestionState {
  const usage = spends.map(({ provider, model, inputTokens, outputTokens }) => ({
    provider,
    model,
    input_tokens: inputTokens,
    output_tokens: outputTokens,
  }));
  const state = { id, characters, usage };
  if (!outcome) return state;
  if (!outcome.ok)
    return { ...state, failure: failureOnWire({ ...outcome.error, detail: redact(outcome.error.detail).text }) };
  const { text, advisor, provider } = outcome.value;
  return { ...state, answer: { text: redact(text, "certain").text, advisor, provider } };
}
