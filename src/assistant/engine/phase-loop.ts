import { isStoreOutage } from "../../store/database.ts";
import type { Phase } from "../../store/task-state.ts";
import { hasWork, type Task } from "../../store/tasks.ts";
import { SECOND, sleep } from "../../support/clock.ts";
import { Deadline } from "../../support/deadline.ts";
import { LIMITS } from "../../support/limits.ts";
import { messageOf } from "../../support/result.ts";
import type { Release } from "../../support/slots.ts";
import { type Fault, failTask } from "../actions/end.ts";
import { compare } from "../phases/compare/compare.ts";
import { conclude } from "../phases/conclude/conclude.ts";
import { consult } from "../phases/consult/consult.ts";
import { draft } from "../phases/draft/draft.ts";
import { execute } from "../phases/execute/execute.ts";
import { experiment } from "../phases/experiment/experiment.ts";
import { plan } from "../phases/plan/plan.ts";
import { read } from "../phases/read/read.ts";
import { review } from "../phases/review/review.ts";
import { RecordRefused, TaskHandle } from "../task/handle.ts";
import { Halted, OutOfTries, PhaseWork, type Retry } from "../task/phase-work.ts";
import type { Services } from "../task/services.ts";
import { type Admission, type Place, placeKindOf } from "./admission.ts";
import { retryAlone, type Suspects } from "./suspects.ts";

const PHASES: Record<Phase, (work: PhaseWork) => Promise<void>> = {
  read,
  draft,
  compare,
  plan,
  consult,
  conclude,
  experiment,
  review,
  execute,
};

const AFTER_FAULT_MS = 5 * SECOND;

/** Takes one task through its phases until it ends or waits. What to do next is always read from the store. */
export class PhaseLoop {
  #place?: Place;
  #usedMs = 0;
  #faults = 0;
  #threw = false;
  #leaveSuspects?: Release;

  constructor(
    private readonly services: Services,
    private readonly admission: Admission,
    private readonly begun: Pick<Task, "id" | "status">,
    private readonly halt: AbortSignal,
    /** Given for a task that an earlier process left, until its step has been tried again. */
    private suspects?: Suspects,
  ) {}

  /** Never rejects. `onEnd` is called in the same tick as the last look at the task, so no later change is missed. */
  async follow(onEnd: () => void): Promise<void> {
    while (!this.halt.aborted) {
      try {
        const task = this.#load();
        if (!task) break;
        await this.#step(task);
        await this.services.giveWay?.();
      } catch (error) {
        if (!(error instanceof Halted)) await this.#recoverFrom(error);
      }
    }
    this.#place?.release();
    this.#leaveSuspects?.();
    onEnd();
  }

  #load(): Task | undefined {
    const task = this.services.tasks.get("operator", this.begun.id);
    return task?.status === this.begun.status && hasWork(task) ? task : undefined;
  }

  async #step(task: Task): Promise<void> {
    if (this.#place?.kind !== placeKindOf(task)) {
      this.#place?.release();
      this.#place = undefined;
      this.#place = await this.admission.enter(task, this.halt);
      return;
    }
    if (this.suspects && !this.#leaveSuspects) {
      this.#leaveSuspects = await this.suspects.enter(task, this.halt);
      return;
    }
    const { services, halt } = this;
    const retry = this.#retryOf(task);
    const limitMs = this.#place.kind === "consulting" ? LIMITS.taskMs - this.#usedMs : LIMITS.draftMs;
    const deadline = new Deadline(services.clock, limitMs, halt);
    const work = new PhaseWork(services, task, { halt, deadline, retry, turnedAway: this.#place.turnedAway });
    services.log.debug({ task: task.id, phase: task.state.phase }, "phase begins");
    try {
      // A consultation counts its try once it has the advisor's slot.
      if (task.state.phase !== "consult") work.countTry();
      await PHASES[task.state.phase](work);
      this.#leaveSuspects?.();
      this.suspects = undefined;
      this.#threw = false;
      this.#faults = 0;
    } finally {
      this.#usedMs += work.close();
    }
  }

  #retryOf(task: Task): Retry | undefined {
    return this.#threw ? retryAlone(task) : this.suspects?.retryOf(task);
  }

  #whyHopeless(error: unknown): Fault | undefined {
    if (error instanceof RecordRefused) return "recordRefused";
    return error instanceof OutOfTries || ++this.#faults > LIMITS.triesPerEffect ? "keptCrashing" : undefined;
  }

  async #recoverFrom(error: unknown): Promise<void> {
    const { db, clock, log, redact } = this.services;
    const logged = (cause: unknown): Record<string, string> => ({
      task: this.begun.id,
      error: redact(messageOf(cause)).text,
    });
    log.error(logged(error), error instanceof OutOfTries ? "the task is out of tries" : "a step of the task failed");
    this.#threw = true;
    // A full disk is no fault of the task's: it waits for room, however long that takes.
    const reason = isStoreOutage(error) ? undefined : this.#whyHopeless(error);
    try {
      const task = reason && this.#load();
      if (task) return db.transaction(() => failTask(new TaskHandle(this.services, task), reason));
    } catch (cause) {
      log.error(logged(cause), "the task's failure could not be stored");
    }
    await sleep(clock, AFTER_FAULT_MS, this.halt);
  }
}
