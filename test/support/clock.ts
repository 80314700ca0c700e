import type { Clock } from "../../src/support/clock.ts";

const turn = () => new Promise((resolve) => setImmediate(resolve));

/** Time moves only in `advance`, and promises settle between timers. */
export class VirtualClock implements Clock {
  #elapsed = 0;
  #start;
  #timers = new Set<{ due: number; call: () => void }>();

  constructor(start = Date.UTC(2026, 11, 1, 2)) {
    this.#start = start;
  }

  now = () => this.#start + this.#elapsed;

  monotonic = () => this.#elapsed;

  /** Sets the time of day forward or back, as a time server does. No time passes. */
  step(ms: number) {
    this.#start += ms;
  }

  after = (ms: number, call: () => void) => {
    const timer = { due: this.#elapsed + Math.max(0, ms), call };
    this.#timers.add(timer);
    return () => void this.#timers.delete(timer);
  };

  get pending() {
    return this.#timers.size;
  }

  #earliest() {
    let earliest: { due: number; call: () => void } | undefined;
    for (const timer of this.#timers) if (!earliest || timer.due < earliest.due) earliest = timer;
    return earliest;
  }

  async advance(ms: number) {
    const end = this.#elapsed + ms;
    await turn();
    for (let timer = this.#earliest(); timer && timer.due <= end; timer = this.#earliest()) {
      this.#timers.delete(timer);
      this.#elapsed = timer.due;
      timer.call();
      await turn();
    }
    this.#elapsed = end;
  }
}
