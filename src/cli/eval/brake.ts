import { type Clock, SECOND } from "../../support/clock.ts";

export type StopCause = "cap" | "interrupted" | "failing";

export const GRACE_MS = 8 * SECOND;

/**
 * Stops an evaluation between two requests: the one under way is paid for already, so its reply is stored, and the
 * next is never sent.
 */
export class Brake {
  cause?: StopCause;
  spentYuan = 0;
  readonly #halt = new AbortController();
  #cancelGrace?: () => void;

  constructor(
    private readonly clock: Clock,
    readonly capYuan: number,
  ) {}

  /** Aborted when all work has to end at once. */
  get signal(): AbortSignal {
    return this.#halt.signal;
  }

  spend(yuan: number): void {
    this.spentYuan += yuan;
  }

  /** Ask before anything that costs money. Saying no also halts the work in hand. */
  allowsMore(): boolean {
    if (this.spentYuan >= this.capYuan) this.cause ??= "cap";
    if (this.cause) this.halt();
    return !this.signal.aborted;
  }

  stop(cause: StopCause): void {
    this.cause ??= cause;
    if (!this.signal.aborted) this.#cancelGrace ??= this.clock.after(GRACE_MS, () => this.halt());
  }

  halt(): void {
    this.#cancelGrace?.();
    this.#halt.abort();
  }

  guard(send: typeof fetch): typeof fetch {
    return (input, init) => (this.allowsMore() ? send(input, init) : Promise.reject(this.signal.reason));
  }
}
