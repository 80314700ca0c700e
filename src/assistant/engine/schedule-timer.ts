import { exclusively } from "../../store/exclusively.ts";
import type { Schedule } from "../../store/schedules.ts";
import { DAY, SECOND, sleep } from "../../support/clock.ts";
import { messageOf } from "../../support/result.ts";
import { runSchedule } from "../actions/run-schedule.ts";
import { loadCron } from "../schedules/load-cron.ts";
import { pause } from "../schedules/pause.ts";
import type { Services } from "../task/services.ts";

// A timer does not notice that the clock was set, or that the machine slept.
const LOOK_EVERY_MS = 30 * SECOND;
const AFTER_FAULT_MS = 10 * SECOND;
// Many chats choose 09:00, and events must be acked in between.
const RUNS_AT_ONCE = 10;

type TimeAfter = (at: number) => number | undefined;

/** Runs each schedule when it is due. All that it knows is in the store, so it may be stopped at any point. */
export class ScheduleTimer {
  #signal?: AbortSignal;
  #cancel?: () => void;
  #isLooking = false;
  /** By the monotonic clock: after a fault, the next try waits until then. */
  #retryAt = Number.NEGATIVE_INFINITY;

  constructor(
    private readonly services: Services,
    private readonly isAllowed: (schedule: Schedule) => boolean,
  ) {}

  start(signal: AbortSignal): void {
    this.#signal = signal;
    signal.addEventListener("abort", () => this.#cancel?.());
    this.wake();
  }

  /** Looks at the store once the transaction that changed it has ended. */
  wake(): void {
    queueMicrotask(() => void this.#look());
  }

  nextDue(): number | undefined {
    const { schedules, clock } = this.services;
    const due = schedules.nextDue();
    return due === undefined ? undefined : Math.max(due, clock.now() + this.#retryAt - clock.monotonic());
  }

  async #look(): Promise<void> {
    const { clock } = this.services;
    const signal = this.#signal;
    if (!signal || signal.aborted || this.#isLooking) return;
    this.#isLooking = true;
    this.#cancel?.();
    let waitMs = AFTER_FAULT_MS;
    try {
      await this.#runDue(signal);
      if (signal.aborted) return;
      const next = this.nextDue();
      if (next === undefined) return;
      waitMs = Math.min(Math.max(0, next - clock.now()), LOOK_EVERY_MS);
    } catch (error) {
      this.#failed(error);
    } finally {
      this.#isLooking = false;
    }
    if (!signal.aborted) this.#cancel = clock.after(waitMs, () => void this.#look());
  }

  /** One that throws does not hold the others back. */
  async #runDue(signal: AbortSignal): Promise<void> {
    const { clock, schedules } = this.services;
    const now = clock.now();
    for (const ahead of schedules.ranAhead(now, now + DAY))
      await this.#setBack(ahead).catch((error) => this.#failed(error, ahead.id));
    for (const [index, due] of schedules.due(now).entries()) {
      if (index % RUNS_AT_ONCE === RUNS_AT_ONCE - 1 && !(await sleep(clock, 0, signal))) return;
      await this.#run(due).catch((error) => this.#failed(error, due.id));
    }
  }

  #failed(error: unknown, schedule?: string): void {
    const { clock, log } = this.services;
    this.#retryAt = clock.monotonic() + AFTER_FAULT_MS;
    log.error({ schedule, error: messageOf(error) }, "a schedule could not be run; it waits");
  }

  /** `change` gets a way to find the time after another. It is left out if the schedule has changed since it was read. */
  async #whileUnchanged(read: Schedule, change: (schedule: Schedule, timeAfter: TimeAfter) => void): Promise<void> {
    const { db, schedules } = this.services;
    const { cron, timeZone } = read;
    const rules = cron === null ? undefined : await loadCron();
    if (this.#signal?.aborted) return;
    exclusively(db, () => {
      const schedule = schedules.get(read);
      if (schedule?.status !== "active" || schedule.dueAt !== read.dueAt) return;
      change(schedule, (at) => (cron === null ? undefined : rules?.timesAfter(cron, timeZone, at, 1)[0]));
    });
  }

  #run(due: Schedule): Promise<void> {
    return this.#whileUnchanged(due, (schedule, timeAfter) => {
      const now = this.services.clock.now();
      if (now < schedule.dueAt) return;
      if (this.isAllowed(schedule)) runSchedule(this.services, schedule, now, timeAfter(now));
      else pause(this.services, schedule, "not_allowed");
    });
  }

  /** It last ran under a date that was set far ahead, and would otherwise be silent until that date really came. */
  #setBack(ahead: Schedule): Promise<void> {
    return this.#whileUnchanged(ahead, (schedule, timeAfter) => {
      const { schedules, clock } = this.services;
      schedules.update(schedule, { dueAt: timeAfter(clock.now()), run: null, runAt: null });
    });
  }
}
