import { type Clock, MINUTE, onAbort, SECOND } from "../../support/clock.ts";

export interface Claim {
  api: string;
  /** The chat that gets a message, or the card that is changed. */
  target: string;
  /** Progress can wait; a new message or a final write goes first. */
  urgent: boolean;
}

type Rate = readonly [calls: number, spanMs: number];

const TARGET_RATES: Rate[] = [[5, SECOND]];
const API_RATES: Rate[] = [
  [50, SECOND],
  [1000, MINUTE],
];
/** Lower rates for progress updates, which spread them over the minute and leave room for urgent calls. */
const PROGRESS_RATES: Rate[] = [
  [14, SECOND],
  [850, MINUTE],
];

// Waiting calls are released in small batches. Each renders a card and writes to disk, so releasing them all at once
// would delay the acks of incoming events.
const BATCH_SIZE = 2;
const BATCH_GAP_MS = 5;

/**
 * A call counts against a rate from its start until one span after its end, since it is unknown when Feishu counted it.
 */
interface Meter {
  running: number;
  ended: number[];
  blockedUntil: number;
  suspensions: number;
  resumedAt: number;
}

/** Admits calls within Feishu's rates: urgent ones first, otherwise in order of arrival. */
export class Pacer {
  readonly #clock: Clock;
  readonly #meters = new Map<string, Meter>();
  readonly #waiting = new Map<() => void, Claim>();
  #timer?: { due: number; cancel: () => void };
  #sweptAt = 0;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** Resolves to true once the call may go, which `finish` must follow, and to false if aborted first. */
  admit(claim: Claim, signal: AbortSignal): Promise<boolean> {
    if (signal.aborted) return Promise.resolve(false);
    if (this.#tryToStart(claim)) return Promise.resolve(true);
    return new Promise((resolve) => {
      const admit = (): void => {
        stopListening();
        resolve(true);
      };
      this.#waiting.set(admit, claim);
      const stopListening = onAbort(signal, () => {
        this.#waiting.delete(admit);
        if (this.#waiting.size === 0) this.#disarm();
        resolve(false);
      });
    });
  }

  finish({ api, target }: Claim): void {
    const now = this.#clock.monotonic();
    for (const meter of [this.#meter(api), this.#meter(target)]) {
      meter.running--;
      meter.ended.push(now);
      while ((meter.ended[0] ?? now) < now - MINUTE) meter.ended.shift();
    }
    if (this.#waiting.size > 0) this.#arm(now + SECOND);
    this.#sweep(now);
  }

  /** Feishu has asked for a pause on an API or a target. */
  block(key: string, ms: number): void {
    const meter = this.#meter(key);
    meter.blockedUntil = Math.max(meter.blockedUntil, this.#clock.monotonic() + ms);
  }

  /** Admits no call to the target until `afterMs` after the returned function is called. */
  suspend(target: string, afterMs: number): () => void {
    const meter = this.#meter(target);
    meter.suspensions++;
    return () => {
      meter.suspensions--;
      meter.resumedAt = this.#clock.monotonic() + afterMs;
      this.block(target, afterMs);
      if (this.#waiting.size > 0) this.#arm(meter.resumedAt);
    };
  }

  wasSuspendedSince(target: string, time: number): boolean {
    const { suspensions, resumedAt } = this.#meter(target);
    return suspensions > 0 || resumedAt > time;
  }

  #meter(key: string): Meter {
    const meter = this.#meters.get(key) ?? { running: 0, ended: [], blockedUntil: 0, suspensions: 0, resumedAt: 0 };
    this.#meters.set(key, meter);
    return meter;
  }

  #freeAt(key: string, rates: Rate[]): number {
    const { running, ended, blockedUntil, suspensions } = this.#meter(key);
    if (suspensions > 0) return Number.POSITIVE_INFINITY;
    return rates.reduce((at, [calls, spanMs]) => {
      if (running >= calls) return Number.POSITIVE_INFINITY;
      return Math.max(at, (ended.at(running - calls) ?? Number.NEGATIVE_INFINITY) + spanMs);
    }, blockedUntil);
  }

  #tryToStart({ api, target, urgent }: Claim): boolean {
    const due = Math.max(this.#freeAt(api, urgent ? API_RATES : PROGRESS_RATES), this.#freeAt(target, TARGET_RATES));
    if (due > this.#clock.monotonic()) {
      this.#arm(due);
      return false;
    }
    this.#meter(api).running++;
    this.#meter(target).running++;
    return true;
  }

  #arm(due: number): void {
    if (due >= (this.#timer?.due ?? Number.POSITIVE_INFINITY)) return;
    this.#disarm();
    this.#timer = { due, cancel: this.#clock.after(due - this.#clock.monotonic(), () => this.#admitWaiting()) };
  }

  #disarm(): void {
    this.#timer?.cancel();
    this.#timer = undefined;
  }

  #admitWaiting(): void {
    this.#timer = undefined;
    let admitted = 0;
    for (const urgent of [true, false]) {
      for (const [admit, claim] of this.#waiting) {
        if (claim.urgent !== urgent || !this.#tryToStart(claim)) continue;
        this.#waiting.delete(admit);
        admit();
        if (++admitted < BATCH_SIZE) continue;
        this.#arm(this.#clock.monotonic() + BATCH_GAP_MS);
        return;
      }
    }
  }

  #sweep(now: number): void {
    if (now - this.#sweptAt < MINUTE) return;
    this.#sweptAt = now;
    for (const [key, { running, ended, blockedUntil, suspensions }] of this.#meters) {
      if (running + suspensions === 0 && blockedUntil < now && (ended.at(-1) ?? 0) < now - MINUTE)
        this.#meters.delete(key);
    }
  }
}
