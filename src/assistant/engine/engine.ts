import { entryOf } from "../../store/task-entry.ts";
import { hasWork, type Task } from "../../store/tasks.ts";
import { ENDED, SECOND, steadyTime } from "../../support/clock.ts";
import { messageOf } from "../../support/result.ts";
import { expireTask } from "../actions/end.ts";
import { TaskHandle } from "../task/handle.ts";
import type { Services } from "../task/services.ts";
import { Admission } from "./admission.ts";
import { PhaseLoop } from "./phase-loop.ts";
import { Suspects } from "./suspects.ts";

const AFTER_FAULT_MS = 30 * SECOND;

/** Keeps one piece of work going for each task that has some, and none for any other. */
export class Engine {
  readonly #active = new Map<string, { status: Task["status"]; halt: AbortController; ended: Promise<void> }>();
  readonly #admission: Admission;
  #cancelExpiry?: () => void;
  #expiryFailed = false;
  #stopped = false;

  constructor(private readonly services: Services) {
    this.#admission = new Admission(services);
  }

  get open(): number {
    return this.#active.size;
  }

  /** Takes up what an earlier process left running. */
  start(): void {
    const left = this.services.tasks.withWork();
    const suspects = new Suspects(left);
    for (const task of left) this.#begin(task, suspects);
    this.#expire();
  }

  /** Looks at a task once the transaction that changed it has ended, whether in a commit or not. */
  reconcile(id: string): void {
    queueMicrotask(() => this.#guarded(id, () => this.#reconcile(id)));
  }

  /** Resolves when the work in hand has ended by itself. */
  async idle(): Promise<void> {
    while (this.#active.size > 0) await Promise.all([...this.#active.values()].map(({ ended }) => ended));
  }

  /** Halts all work, to be taken up at the next start. A planned stop is no crash, so it gives the try back. */
  stop(): void {
    this.#stopped = true;
    this.#cancelExpiry?.();
    const { db, tasks } = this.services;
    const halted = [...this.#active.keys()];
    for (const { halt } of this.#active.values()) halt.abort();
    this.#guarded(undefined, () => db.transaction(() => halted.forEach(tasks.refundTry)));
  }

  #guarded(task: string | undefined, action: () => void): void {
    try {
      action();
    } catch (error) {
      this.services.log.error({ task, error: messageOf(error) }, "the store failed");
    }
  }

  #reconcile(id: string): void {
    if (this.#stopped) return;
    const { tasks, book, shared, log } = this.services;
    const task = tasks.get("operator", id);
    log.info({ task: id, status: task?.status ?? "forgotten" }, "task");
    const active = this.#active.get(id);
    if (active && !(task && hasWork(task) && task.status === active.status)) {
      active.halt.abort(ENDED);
      this.#drop(id);
    }
    if (task && hasWork(task)) this.#begin(task);
    // An expiry that was rolled back comes here too, and must wait for its timer or it would spin.
    if (!this.#expiryFailed && (task?.status === "waiting_user" || this.#cancelExpiry)) this.#expire();
    if (task) {
      shared
        .noteTask(entryOf(task, book))
        .catch((error) => log.warn({ task: id, error: messageOf(error) }, "index not updated"));
    }
  }

  #begin({ id, status }: Task, suspects?: Suspects): void {
    if (this.#active.has(id)) return;
    const entry = { status, halt: new AbortController(), ended: Promise.resolve() };
    this.#active.set(id, entry);
    this.services.live.times.set(id, steadyTime(this.services.clock));
    entry.ended = new PhaseLoop(this.services, this.#admission, { id, status }, entry.halt.signal, suspects).follow(
      () => {
        if (this.#active.get(id) === entry) this.#drop(id);
      },
    );
  }

  #drop(id: string): void {
    this.#active.delete(id);
    this.services.live.times.delete(id);
  }

  #expire(): void {
    const { db, tasks, clock } = this.services;
    let nextAt: number | undefined = clock.now() + AFTER_FAULT_MS;
    this.#expiryFailed = true;
    this.#guarded(undefined, () => {
      for (const task of tasks.overdue(clock.now()))
        db.transaction(() => expireTask(new TaskHandle(this.services, task)));
      nextAt = tasks.nextExpiry();
      this.#expiryFailed = false;
    });
    this.#cancelExpiry?.();
    this.#cancelExpiry = nextAt === undefined ? undefined : clock.after(nextAt - clock.now(), () => this.#expire());
  }
}
