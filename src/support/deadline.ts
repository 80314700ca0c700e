import { type Clock, ENDED, onAbort } from "./clock.ts";

/** A deadline that stands still while its work waits for a slot. */
export class Deadline {
  readonly #controller = new AbortController();
  readonly #stopListening: () => void;
  #leftMs: number;
  #since = 0;
  #pauses = 1;
  #cancelTimer = (): void => {};

  constructor(
    private readonly clock: Clock,
    private readonly ms: number,
    parent: AbortSignal,
  ) {
    this.#leftMs = ms;
    this.#stopListening = onAbort(parent, () => this.#controller.abort(ENDED));
    this.#resume();
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  get msLeft(): number {
    return this.#leftMs - (this.#pauses > 0 ? 0 : this.clock.monotonic() - this.#since);
  }

  #pause(): void {
    if (this.#pauses++ > 0) return;
    this.#cancelTimer();
    this.#leftMs -= this.clock.monotonic() - this.#since;
  }

  #resume(): void {
    if (--this.#pauses > 0) return;
    this.#since = this.clock.monotonic();
    if (this.#leftMs <= 0) this.#controller.abort();
    else this.#cancelTimer = this.clock.after(this.#leftMs, () => this.#controller.abort());
  }

  async excluding<Value>(wait: Promise<Value>): Promise<Value> {
    this.#pause();
    try {
      return await wait;
    } finally {
      this.#resume();
    }
  }

  /** Aborts whatever still runs under it, and returns the time used. */
  close(): number {
    this.#pause();
    this.#stopListening();
    this.#controller.abort(ENDED);
    return this.ms - this.#leftMs;
  }
}
