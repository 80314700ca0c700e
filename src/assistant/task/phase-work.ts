import { unsynced } from "../../store/database.ts";
import { exclusively } from "../../store/exclusively.ts";
import type { Task } from "../../store/tasks.ts";
import type { Deadline } from "../../support/deadline.ts";
import { LIMITS } from "../../support/limits.ts";
import { TaskHandle } from "./handle.ts";
import type { Services } from "./services.ts";

/** The task was stopped, or the process is stopping: unwind, and store nothing more. */
export class Halted extends Error {}

export class OutOfTries extends Error {}

/** What is known of a phase that began before, in a process that died or in a try that threw. */
export interface Retry {
  /** The tries so far whose failure can have been no other task's doing. */
  triesAlone: number;
  /** Whether that will hold for this try too. */
  isAlone: boolean;
}

export interface PhaseConditions {
  halt: AbortSignal;
  deadline: Deadline;
  retry?: Retry;
  /** Why no advisor may be asked, when the queue had no room. */
  turnedAway?: string;
}

/** The handle that a phase works with: it can be halted, has a deadline, and counts its tries. */
export class PhaseWork extends TaskHandle {
  #uncounted?: Retry;
  #closed = false;
  readonly #status: Task["status"];

  constructor(
    services: Services,
    task: Task,
    readonly conditions: PhaseConditions,
  ) {
    super(services, task);
    this.#status = task.status;
    this.#uncounted = conditions.retry;
  }

  /** Aborted when the task is halted, and when its time is up; after the latter it may still commit. */
  get signal(): AbortSignal {
    return this.conditions.deadline.signal;
  }

  commit<Value>(change: () => Value): Value {
    const { db, tasks } = this.services;
    if (this.#closed || this.conditions.halt.aborted) throw new Halted();
    return exclusively(db, () => {
      if (!tasks.hasWorkIn(this.task.id, this.#status)) throw new Halted();
      return this.withPatchesJoined(change);
    });
  }

  /**
   * For a change after which only a model is called or the card is written. A power cut may lose it, and the step is
   * then done again: the card's writer syncs before it shows anything.
   */
  commitUnsynced<Value>(change: () => Value): Value {
    return unsynced(this.services.db, () => this.commit(change));
  }

  /** Call before the phase's first effect. A first try was counted when the phase was stored. */
  countTry(): void {
    if (!this.#uncounted) return;
    const { triesAlone, isAlone } = this.#uncounted;
    if (triesAlone >= LIMITS.triesPerEffect) throw new OutOfTries();
    const state = { ...this.state, triesAlone: triesAlone + Number(isAlone) };
    this.commit(() => this.update({ tries: this.task.tries + 1, state }));
    this.#uncounted = undefined;
  }

  /** One effect has ended, and the next has its own tries. */
  progressed(): void {
    if (this.task.tries !== 1 || this.state.triesAlone)
      this.update({ tries: 1, state: { ...this.state, triesAlone: undefined } });
  }

  /** Returns the time used. Work left over from a phase that threw can no longer commit. */
  close(): number {
    this.#closed = true;
    return this.conditions.deadline.close();
  }
}
