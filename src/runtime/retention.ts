import { forgetTask, isOpen } from "../assistant/actions/end.ts";
import { TaskHandle } from "../assistant/task/handle.ts";
import type { Services } from "../assistant/task/services.ts";
import { unsynced } from "../store/database.ts";
import { exclusively } from "../store/exclusively.ts";
import { hasUndeliveredPost, taskAges } from "../store/task-ages.ts";
import { hasWork } from "../store/tasks.ts";
import { HOUR, sleep } from "../support/clock.ts";
import type { BotHost } from "./host.ts";

export const PRUNE_EVERY_MS = HOUR;

const READ_AT_ONCE = 500;
const DELETED_AT_ONCE = 5;
const PAUSE_MS = 10;

// More than the time between two passes, so that it catches up after the bot was off.
const LONGEST_STRIDE_MS = 6 * PRUNE_EVERY_MS;
const BELIEVED_TIME = "retention:time";

/** `XIAREN_KEEP_DAYS`: deletes finished tasks, with all that hangs on them. */
export class Retention {
  #prunedAt = 0;

  constructor(
    private readonly services: Services,
    private readonly keepMs: number,
    private readonly host: Pick<BotHost, "onForgotten" | "hasTrueClock">,
  ) {}

  /** When a task may next be old enough. */
  nextDue(): number | undefined {
    const [oldest] = taskAges(this.services.db, 0, 1);
    return oldest && Math.max(oldest.createdAt + this.keepMs, this.#prunedAt + PRUNE_EVERY_MS);
  }

  async prune(signal: AbortSignal): Promise<void> {
    const { clock, log, shared } = this.services;
    try {
      const before = this.#believedTime() - this.keepMs;
      let deleted = 0;
      for (const ids of this.#batchesBegun(before)) {
        deleted += await this.#delete(ids, before);
        if (!(await sleep(clock, PAUSE_MS, signal))) return;
      }
      if (deleted > 0) log.info({ deleted }, "old tasks were deleted");
      while ((await shared.dropStraySpend(before)) && (await sleep(clock, PAUSE_MS, signal)));
    } finally {
      this.#prunedAt = clock.now();
    }
  }

  /** Follows the clock by a stride at most, so that a date set far ahead cannot delete everything before it is seen. */
  #believedTime(): number {
    const { db, clock, facts, log } = this.services;
    const now = clock.now();
    if (this.host.hasTrueClock) return now;
    // Skipping to the oldest task's start deletes nothing, and mends a time stored under a clock that was far behind.
    const last = Math.max(Number(facts.get(BELIEVED_TIME) ?? now), taskAges(db, 0, 1)[0]?.createdAt ?? 0);
    const believed = Math.min(now, last + LONGEST_STRIDE_MS);
    facts.set(BELIEVED_TIME, String(Math.max(last, believed)));
    if (believed < now) {
      const hoursAhead = Math.ceil((now - believed) / HOUR);
      log.warn({ hoursAhead }, "the clock has leapt ahead, so old tasks are deleted gradually; check the date");
    }
    return believed;
  }

  /** The ids of tasks that began before that time. A page with none gives an empty batch, so the caller still pauses. */
  *#batchesBegun(before: number): Generator<string[]> {
    const pageAfter = (seq = 0): ReturnType<typeof taskAges> => taskAges(this.services.db, seq, READ_AT_ONCE);
    for (let page = pageAfter(); page.length > 0; page = pageAfter(page.at(-1)?.seq)) {
      const ids = page.filter(({ createdAt }) => createdAt < before).map(({ id }) => id);
      // Only a clock that was set puts an older task behind a newer one.
      if (ids.length === 0 && this.host.hasTrueClock) return;
      do yield ids.splice(0, DELETED_AT_ONCE);
      while (ids.length > 0);
    }
  }

  async #delete(ids: string[], before: number): Promise<number> {
    const { db, tasks, shared } = this.services;
    const due = ids
      .flatMap((id) => tasks.get("operator", id) ?? [])
      .filter((task) => !isOpen(task) && !hasWork(task) && (task.state.stoppedAt ?? task.createdAt) < before)
      .filter((task) => !hasUndeliveredPost(db, task));
    if (due.length === 0) return 0;
    unsynced(db, () =>
      exclusively(db, () => {
        for (const task of due) forgetTask(new TaskHandle(this.services, task));
      }),
    );
    for (const { id } of due) this.host.onForgotten?.(id);
    await Promise.all(due.map(({ id }) => shared.dropSpendOf(id)));
    return due.length;
  }
}
