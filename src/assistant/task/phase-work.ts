import type { Task } from "../../store/tasks.ts";
import type { Deadline } from "../../support/deadline.ts";
import { LIMITS } from "../../support/limits.ts";
import { TaskHandle } from "./handle.ts";
import type { Services } from "./services.ts";

/** The task was stopped, or the process is stopping: unwind, and store nothing more. */
export class Halted extends Error {}

export class OutOfTries extends Error {}

export interface PhaseConditions {
  halt: AbortSignal;
  deadline: Deadline;
  /** This phase began before, in a process that died or in a try that threw. */
  repeated: boolean;
  /** Why no advisor may be asked, when the queue had no room. */
  turnedAway?: string;
}

/** The handle that a phase works with: it can be halted, has a deadline, and counts its tries. */
export class PhaseWork extends TaskHandle {
  #counted: boolean;
  #closed = false;
  readonly #status: Task["status"];

  constructor(
    services: Services,
    task: Task,
    readonly conditions: PhaseConditions,
  ) {
    super(services, task);
    this.#status = task.status;
    this.#counted = !conditions.repeated;
  }

  /** Aborted when the task is halted, and when its time is up; after the latter it may still commit. */
  get signal(): AbortSignal {
    return this.conditions.deadline.signal;
  }

  commit<Value>(change: () => Value): Value {
    const { db, tasks } = this.services;
    if (this.#closed || this.conditions.halt.aborted || !tasks.hasWorkIn(this.task.id, this.#status))
      throw new Halted();
    return db.transaction(change, { behavior: "immediate" });
  }

  /** Call before the phase's first effect. A first try was counted when the phase was stored. */
  countTry(): void {
    if (this.#counted) return;
    if (this.task.tries >= LIMITS.triesPerEffect) throw new OutOfTries();
    this.commit(() => this.update({ tries: this.task.tries + 1 }));
    this.#counted = true;
  }

  /** One effect has ended, and the next has its own tries. */
  progressed(): void {
    if (this.task.tries !== 1) this.update({ tries: 1 });
  }

  /** Returns the time used. Work left over from a phase that threw can no longer commit. */
  close(): number {
    this.#closed = true;
    return this.conditions.deadline.close();
  }
}
