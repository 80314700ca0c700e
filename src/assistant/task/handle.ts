import type { Asker } from "../../chat/asker.ts";
import type { PostContent } from "../../chat/outbox.ts";
import type { Spend } from "../../models/model.ts";
import { project, type Round } from "../../reasoning/projection.ts";
import { isKind, type Kind, type RecordInput, type StoredRecord } from "../../reasoning/records.ts";
import { type Policy, storedPartOf } from "../../settings/policy.ts";
import type { Consultation } from "../../store/consultations.ts";
import { unsynced } from "../../store/database.ts";
import { exclusively } from "../../store/exclusively.ts";
import type { WriteContext } from "../../store/records.ts";
import type { Draft, Phase, Remarks, TaskState } from "../../store/task-state.ts";
import type { Task, TaskChange } from "../../store/tasks.ts";
import { DAY } from "../../support/clock.ts";
import type { Wording } from "../../support/language.ts";
import { messageOf } from "../../support/result.ts";
import type { TaskStatus } from "../../vocabulary/reasoning.ts";
import { type Answer, answerIn } from "./answer.ts";
import { destinationOf } from "./origin.ts";
import { NEXT_PHASES, REOPENS_AT } from "./phase-order.ts";
import type { Abilities, Services } from "./services.ts";

/** A fault of the bot's own: trying again would write the same record. */
export class RecordRefused extends Error {}

type WriterFacts = Pick<
  WriteContext,
  "availability" | "busy" | "answeredBy" | "failureKind" | "verdict" | "isSameQuestion"
>;

function present<Value>(value: Value | undefined, name: string): Value {
  if (value === undefined) throw new Error(`the task has no ${name} yet`);
  return value;
}

/** Reads and changes one stored task. Every change belongs inside a transaction. */
export class TaskHandle {
  #records?: StoredRecord[];
  #rounds?: Round[];
  #answer?: Answer;
  #answeredWith?: Remarks;
  #policy?: Policy;
  #postponesState = false;
  #owesState = false;

  constructor(
    readonly services: Services,
    public task: Task,
  ) {}

  /** Another task of the same chat. */
  other(id: string | undefined): TaskHandle | undefined {
    if (id === this.task.id) return new TaskHandle(this.services, this.task);
    const task = id === undefined ? undefined : this.services.tasks.get({ chat: this.task.chat }, id);
    return task && new TaskHandle(this.services, task);
  }

  get state(): TaskState {
    return this.task.state;
  }

  get draft(): Draft {
    return present(this.state.draft, "draft");
  }

  /** The policy that the work began with. Going offline is a promise of privacy, so that alone holds at once. */
  get policy(): Policy {
    if (this.#policy) return this.#policy;
    const now = this.services.policies.policyFor(this.task.chat);
    this.#policy = { ...now, ...this.state.policy, ...(now.mode === "offline" && { mode: now.mode }) };
    return this.#policy;
  }

  /** The time of day for measuring this task's work, which a step of the clock does not move. */
  steadyNow(): number {
    return this.services.live.times.get(this.task.id)?.() ?? this.services.clock.now();
  }

  get abilities(): Abilities {
    return this.services.abilitiesIn(this.policy.mode);
  }

  /** Oldest first, ending with the present one. The API can add an assessment, which starts no round of the bot's. */
  get rounds(): Round[] {
    const cursor = this.state.round?.assessment;
    if (!cursor) return [];
    this.#records ??= this.services.book.ofTask({ chat: this.task.chat }, this.task.id);
    this.#rounds ??= project(this.#records);
    return this.#rounds.slice(0, this.#rounds.findIndex(({ assessment }) => assessment.id === cursor) + 1);
  }

  get round(): Round {
    return present(this.rounds.at(-1), "assessment");
  }

  /** While a further round is open, this is still the answer of the round before. */
  get answer(): Answer | undefined {
    const { rounds, state } = this;
    const round = rounds.findLast(({ decision }) => decision);
    if (this.#answer?.round !== round || this.#answeredWith !== state.remarks)
      this.#answer = answerIn(rounds, state.remarks);
    this.#answeredWith = state.remarks;
    return this.#answer;
  }

  /** The consultations of the present round. */
  consultations(): Consultation[] {
    const cursor = this.state.round?.assessment;
    return this.services.consultations.ofTask(this.task.id).filter(({ assessment }) => assessment === cursor);
  }

  get asker(): Asker {
    const { id, chat, asker, language } = this.task;
    return { task: id, chat, user: asker, to: destinationOf(this.task), language };
  }

  /** A bundle's sentences in the asker's language. */
  say<Sentences>(wording: Wording<Sentences>): Sentences {
    return wording[this.task.language];
  }

  /** Sends to the task's destination. `id` is stable, so that repeated work sends nothing twice. */
  post(id: string, content: PostContent): void {
    const { task, chat, to } = this.asker;
    if (to) this.services.outbox.post({ id, chat, task, to, content });
  }

  read<K extends Kind>(kind: K, id: string | undefined): StoredRecord<K> | undefined {
    const record = id === undefined ? undefined : this.services.book.get({ chat: this.task.chat }, id);
    return isKind(record, kind) ? record : undefined;
  }

  record<K extends Kind>(record: RecordInput & { kind: K }, facts: WriterFacts = {}): StoredRecord<K> {
    const { id, chat, language } = this.task;
    const own = { scope: { chat }, language, mode: this.policy.mode, draftedBy: this.state.draft?.provider };
    const written = this.services.book.write({ task: id, record }, { ...own, ...facts });
    if (!written.ok) throw new RecordRefused(`${record.kind}: ${written.error.message}`);
    this.#records?.push(written.value);
    this.#rounds = undefined;
    return written.value as StoredRecord<K>;
  }

  update(change: TaskChange): void {
    const { id, status } = this.task;
    const written = this.#owesState ? { state: this.state, ...change } : change;
    this.#owesState = false;
    this.services.tasks.update(id, written);
    this.task = { ...this.task, ...change };
    if (written.state || change.status) this.services.outbox.revise(id);
    if (change.status && change.status !== status) this.services.statusChanged(id);
  }

  patch(part: Partial<TaskState>): void {
    this.task = { ...this.task, state: { ...this.state, ...part } };
    this.#owesState = true;
    if (!this.#postponesState) this.update({});
  }

  /** The state holds the draft, which can be a megabyte, so the patches that `changes` makes share one write. */
  protected withPatchesJoined<Value>(changes: () => Value): Value {
    if (this.#postponesState) return changes();
    this.#postponesState = true;
    try {
      const value = changes();
      if (this.#owesState) this.update({});
      return value;
    } finally {
      this.#postponesState = this.#owesState = false;
    }
  }

  warn(sentence: string): void {
    if (!this.state.warnings.includes(sentence)) this.patch({ warnings: [...this.state.warnings, sentence] });
  }

  /** Counts the first try of `phase` in the same write. */
  goTo(phase: Phase): void {
    if (!NEXT_PHASES[this.state.phase].includes(phase)) throw new Error(`${phase} cannot follow ${this.state.phase}`);
    this.update({ tries: 1, state: { ...this.state, phase, triesAlone: undefined } });
  }

  /** The task stays `done` while the check runs. `expiresAt` marks it as pending, and after a day it is dropped. */
  awaitSecondOpinion(): void {
    this.goTo("compare");
    this.update({ expiresAt: this.services.clock.now() + DAY });
  }

  dropSecondOpinion(): void {
    this.update({ expiresAt: null });
  }

  /** Sets a task running that has waited or ended. That is a new stretch of work, by default under the policy as it is now. */
  resume(policy: Policy = this.services.policies.policyFor(this.task.chat)): void {
    const { clock } = this.services;
    const phase = this.task.status === "waiting_user" ? this.state.phase : REOPENS_AT;
    this.#policy = policy;
    const state = { ...this.state, phase, startedAt: clock.now(), policy: storedPartOf(policy), triesAlone: undefined };
    this.update({ status: "running", tries: 1, expiresAt: null, state });
  }

  /** For a day at most. */
  waitForPerson(): void {
    this.#stop("waiting_user", this.services.clock.now() + DAY);
  }

  end(status: Exclude<TaskStatus, "running" | "waiting_user">): void {
    this.#stop(status, null);
    this.services.toolRuns.dropSteps(this.task.id);
    if (this.task.request.scheduled && (status === "failed" || status === "expired"))
      this.services.scheduledTaskFailed(this.task);
  }

  #stop(status: TaskStatus, expiresAt: number | null): void {
    const now = this.services.clock.now();
    const stretchMs = this.task.status === "running" ? Math.max(0, this.steadyNow() - this.state.startedAt) : 0;
    const workedMs = this.state.workedMs + stretchMs;
    this.update({ status, expiresAt, state: { ...this.state, workedMs, stoppedAt: now } });
  }

  /** Never throws: it is called from inside transports, and a lost figure must not cost an answer. */
  spender(purpose: string): (spend: Spend) => void {
    const { db, tasks, shared, log } = this.services;
    const { id: task, chat, asker: user } = this.task;
    const store = async (spend: Spend): Promise<void> => {
      let added: Promise<void> | undefined;
      // Where the shared store is this database, both go into one commit.
      unsynced(db, () =>
        exclusively(db, () => {
          // The card's footer has no room to say that a figure is an estimate.
          if (!spend.estimated) tasks.charge(task, spend.yuan ?? 0, spend.inputTokens + spend.outputTokens);
          added = shared.addSpend({ ...spend, chat, user, task, purpose });
          // Awaited below, unless the commit fails first.
          added.catch(() => {});
        }),
      );
      await added;
    };
    return (spend) =>
      void store(spend).catch((error) => log.error({ task, error: messageOf(error) }, "spend not stored"));
  }
}
