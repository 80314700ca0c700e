import { type Clock, SECOND, sleep } from "../../support/clock.ts";

/** The object stays awake for work that is due sooner than this, because a cold start loses back-offs and tokens. */
const NEAR_MS = 20 * SECOND;
const STAY_MS = 5 * SECOND;
const CHECK_MS = SECOND / 4;

export interface AlarmKeeperParts {
  alarms: { setAlarm(at: number): Promise<void>; deleteAlarm(): Promise<void> };
  clock: Clock;
  nextDue(): number | undefined;
  /** `wake` and `idle` are safe to call repeatedly. */
  wake(): void;
  idle(): void;
}

/**
 * Keeps an object's one alarm. Only a request or an alarm in flight is sure to keep an object alive, so while work
 * is open one alarm follows another. Each sets the next one first, and then stays for up to `STAY_MS`.
 */
export class AlarmKeeper {
  #inAlarm = false;
  #requests = 0;

  constructor(private readonly parts: AlarmKeeperParts) {}

  /** Resolves once `work` has, and the alarm for whatever it left to do is armed. */
  async during<Value>(work: () => Promise<Value>): Promise<Value> {
    this.parts.wake();
    this.#requests++;
    try {
      return await work();
    } finally {
      this.#requests--;
      if (!this.#inAlarm) await this.#arm();
    }
  }

  async onAlarm(): Promise<void> {
    const { alarms, clock, wake } = this.parts;
    const end = clock.monotonic() + STAY_MS;
    wake();
    this.#inAlarm = true;
    try {
      await alarms.setAlarm(clock.now() + 2 * STAY_MS);
      while (this.#isNear(this.parts.nextDue()) && clock.monotonic() < end) await sleep(clock, CHECK_MS);
    } finally {
      this.#inAlarm = false;
    }
    await this.#arm();
  }

  #isNear(due: number | undefined): boolean {
    return due !== undefined && due <= this.parts.clock.now() + NEAR_MS;
  }

  #arm(): Promise<void> {
    const { alarms, clock, nextDue, idle } = this.parts;
    const due = nextDue();
    if (this.#isNear(due)) return alarms.setAlarm(clock.now());
    if (this.#requests === 0) idle();
    return due === undefined ? alarms.deleteAlarm() : alarms.setAlarm(due);
  }
}
