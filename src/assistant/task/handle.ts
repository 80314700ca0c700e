import type { Asker } from "../../chat/asker.ts";
import type { Attachment } from "../../chat/events.ts";
import type { Spend } from "../../models/model.ts";
import type { Availability } from "../../reasoning/availability.ts";
import { type Evidence, isKind, type Kind, type RecordInput, type StoredRecord } from "../../reasoning/records.ts";
import type { Consultation } from "../../store/consultations.ts";
import type { Draft, Phase, Round, TaskState } from "../../store/task-state.ts";
import type { Task, TaskChange } from "../../store/tasks.ts";
import { DAY } from "../../support/clock.ts";
import type { Phrase } from "../../support/language.ts";
import { messageOf } from "../../support/result.ts";
import type { TaskStatus } from "../../vocabulary/reasoning.ts";
import { readingsOf } from "../context/conversation.ts";
import type { Services } from "./services.ts";

/** A fault of the bot's own: trying again would write the same record. */
export class RecordRefused extends Error {}

function present<Value>(value: Value | undefined, name: string): Value {
  if (value === undefined) throw new Error(`the task has no ${name} yet`);
  return value;
}

/** One task and everything stored about it. Every change belongs inside a transaction. */
export class TaskHandle {
  constructor(
    readonly services: Services,
    public task: Task,
  ) {}

  get state(): TaskState {
    return this.task.state;
  }

  get draft(): Draft {
    return present(this.state.draft, "draft");
  }

  get round(): Round {
    return present(this.state.round, "assessment");
  }

  get asker(): Asker {
    const { id, chat, asker, message, language } = this.task;
    return { task: id, chat, user: asker, to: { replyTo: message }, language };
  }

  get question(): Evidence {
    return { kind: "message", reference: this.task.message };
  }

  say(phrase: Phrase): string {
    return phrase[this.task.language];
  }

  /** What the user sent or quoted, now or with the question that this one goes on from. */
  attachments(): Attachment[] {
    return readingsOf(this.task).flatMap(({ attachment }) => attachment ?? []);
  }

  /** The consultations of the present round. */
  runs(): Consultation[] {
    return this.services.runs.ofTask(this.task.id).filter((run) => run.assessment === this.state.round?.assessment);
  }

  records(): StoredRecord[] {
    return this.services.book.ofTask({ chat: this.task.chat }, this.task.id);
  }

  read<K extends Kind>(kind: K, id: string | undefined): StoredRecord<K> | undefined {
    const record = id === undefined ? undefined : this.services.book.get({ chat: this.task.chat }, id);
    return isKind(record, kind) ? record : undefined;
  }

  record<K extends Kind>(
    record: RecordInput & { kind: K },
    facts: { availability?: Availability[]; answeredBy?: string } = {},
  ): StoredRecord<K> {
    const { id, chat, language } = this.task;
    const context = { scope: { chat }, language, draftedBy: this.state.draft?.provider, ...facts };
    const written = this.services.book.write({ task: id, record }, context);
    if (!written.ok) throw new RecordRefused(`${record.kind}: ${written.error.message}`);
    return written.value as StoredRecord<K>;
  }

  update(change: TaskChange): void {
    const { id, status } = this.task;
    this.services.tasks.update(id, change);
    this.task = { ...this.task, ...change };
    if (change.state || change.status) this.services.outbox.revise(id);
    if (change.status && change.status !== status) this.services.statusChanged(id);
  }

  patch(state: Partial<TaskState>): void {
    this.update({ state: { ...this.state, ...state } });
  }

  patchRound(round: Partial<Round>): void {
    this.patch({ round: { ...this.round, ...round } });
  }

  note(sentence: string): void {
    if (!this.state.notes.includes(sentence)) this.patch({ notes: [...this.state.notes, sentence] });
  }

  /** Counts the first try of `phase` in the same write, and sets a resting task running again. */
  goTo(phase: Phase): void {
    const startedAt = this.task.status === "running" ? this.state.startedAt : this.services.clock.now();
    this.update({ status: "running", tries: 1, expiresAt: null, state: { ...this.state, phase, startedAt } });
  }

  rest(status: Exclude<TaskStatus, "running">): void {
    const now = this.services.clock.now();
    const workedMs = this.state.workedMs + (this.task.status === "running" ? now - this.state.startedAt : 0);
    const waits = status === "waiting_user";
    this.update({ status, expiresAt: waits ? now + DAY : null, state: { ...this.state, workedMs, restedAt: now } });
    if (!waits) this.services.toolRuns.dropSteps(this.task.id);
  }

  /** Never throws: it is called from inside transports, and a lost figure must not cost an answer. */
  spender(purpose: string): (spend: Spend) => void {
    const { tasks, shared, log } = this.services;
    const { id: task, chat, asker: user } = this.task;
    const store = async (spend: Spend): Promise<void> => {
      tasks.charge(task, spend.yuan ?? 0, spend.inputTokens + spend.outputTokens);
      await shared.addSpend({ ...spend, chat, user, task, purpose });
    };
    return (spend) =>
      void store(spend).catch((error) => log.error({ task, error: messageOf(error) }, "spend not stored"));
  }
}
