import type { Clock } from "../../support/clock.ts";

interface Timer {
  at: number;
  call(): void;
  cancel?(): void;
}

/** An object that holds a timer cannot sleep, and is billed. While parked, this clock only remembers what is due. */
export class ParkingClock implements Clock {
  readonly #timers = new Set<Timer>();
  #parked = false;

  constructor(private readonly real: Clock) {}

  now(): number {
    return this.real.now();
  }

  monotonic(): number {
    return this.real.monotonic();
  }

  after(ms: number, call: () => void): () => void {
    const timer: Timer = { at: this.monotonic() + ms, call };
    this.#timers.add(timer);
    if (!this.#parked) this.#set(timer);
    return () => {
      if (this.#timers.delete(timer)) timer.cancel?.();
    };
  }

  park(): void {
    this.#parked = true;
    for (const timer of this.#timers) timer.cancel?.();
  }

  /** What fell due meanwhile is called at once, the earliest first. */
  resume(): void {
    if (!this.#parked) return;
    this.#parked = false;
    for (const timer of [...this.#timers].sort((a, b) => a.at - b.at)) this.#set(timer);
  }

  #set(timer: Timer): void {
    timer.cancel = this.real.after(Math.max(0, timer.at - this.monotonic()), () => {
      this.#timers.delete(timer);
      timer.call();
    });
  }
}
