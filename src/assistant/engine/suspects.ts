// Any step that was in flight may have killed the process. Those that keep being there are tried in ever smaller
// groups, until the one at fault runs alone.
import type { Task } from "../../store/tasks.ts";
import { onAbort } from "../../support/clock.ts";
import { LIMITS } from "../../support/limits.ts";
import type { Release } from "../../support/slots.ts";
import type { Retry } from "../task/phase-work.ts";

// Suspects with equally many tries go in this many groups, so recovery takes as long for a thousand as for eight.
const GROUPS = 8;

const isSuspect = ({ tries }: Task): boolean => tries >= LIMITS.triesPerEffect;

/** For a step that threw, or whose task was the only one open. A first try is counted before that can be known. */
export const retryAlone = ({ tries, state }: Task): Retry => ({
  triesAlone: state.triesAlone ?? Math.min(tries, 1),
  isAlone: true,
});

interface Ticket {
  /** How many suspects may run at once while this one does. */
  width: number;
  admit(): void;
}

/** Decides how the tasks that an earlier process left are tried again. Other tasks never wait here. */
export class Suspects {
  readonly #left: number;
  readonly #countByTries = new Map<number, number>();
  readonly #waiting = new Set<Ticket>();
  readonly #running = new Set<Ticket>();

  constructor(left: Task[]) {
    this.#left = left.length;
    for (const { tries } of left) this.#countByTries.set(tries, (this.#countByTries.get(tries) ?? 0) + 1);
  }

  retryOf(task: Task): Retry {
    if (this.#left === 1) return retryAlone(task);
    // Its first tries were not kept apart, so any of them may have had company.
    const triesAlone = task.tries > LIMITS.triesPerEffect ? (task.state.triesAlone ?? 0) : 0;
    return { triesAlone, isAlone: isSuspect(task) && this.#widthOf(task) === 1 };
  }

  /** Undefined if halted while waiting. */
  enter(task: Task, halt: AbortSignal): Promise<Release | undefined> {
    if (!isSuspect(task)) return Promise.resolve(() => {});
    return new Promise((resolve) => {
      const leave = (): void => {
        this.#waiting.delete(ticket);
        this.#running.delete(ticket);
        this.#admitWaiting();
      };
      const ticket: Ticket = {
        width: this.#widthOf(task),
        admit() {
          stopListening();
          resolve(leave);
        },
      };
      this.#waiting.add(ticket);
      const stopListening = onAbort(halt, () => {
        leave();
        resolve(undefined);
      });
      this.#admitWaiting();
    });
  }

  #widthOf({ tries }: Task): number {
    return Math.ceil((this.#countByTries.get(tries) ?? 1) / GROUPS);
  }

  #admitWaiting(): void {
    for (const next of this.#waiting) {
      if ([next, ...this.#running].some(({ width }) => width <= this.#running.size)) return;
      this.#waiting.delete(next);
      this.#running.add(next);
      next.admit();
    }
  }
}
