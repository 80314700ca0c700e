import { forgetTask } from "../../assistant/actions/end.ts";
import { startTask } from "../../assistant/actions/start.ts";
import { TaskHandle } from "../../assistant/task/handle.ts";
import type { Services } from "../../assistant/task/services.ts";
import type { Spend } from "../../models/model.ts";
import { sumOf, type Usage } from "../../store/shared-spend.ts";
import { hasWork } from "../../store/tasks.ts";
import { languageOf } from "../../support/language.ts";
import type { Question } from "./file/questions.ts";
import { digestOf } from "./folder.ts";
import { type Mark, type Marker, markSchema } from "./mark.ts";
import { cameToNothing, type Outcome, outcomeOf } from "./outcome.ts";

const ASKER = "evaluation";
const ALL_DAYS = 3650;

export interface Marked extends Mark {
  text: string;
}

/** One question that the bot has finished with, as it is stored now. */
export interface QuestionResult extends Question, Omit<Outcome, "draft" | "final"> {
  task: string;
  draft?: Marked;
  final?: Marked;
  ms: number;
}

/**
 * All that is stored about one question. It is found by its text, so a file can be edited, reordered or renamed. Each
 * question has a chat to itself, which keeps history, memory and earlier conclusions from passing between them.
 */
export class Entry {
  readonly question: Question;
  readonly #key: string;
  /** Why an answer has no mark. Not stored, so that the next run tries again. */
  readonly #unmarked = new Map<string, string>();

  constructor(
    private readonly services: Services,
    { line, question, expected }: Question,
  ) {
    this.question = { line, question: services.redact(question).text, expected: services.redact(expected).text };
    this.#key = digestOf(question);
  }

  /** Starting afresh moves the question to a new chat, which has no task, marks or spend yet. */
  get chat(): string {
    return `${this.#key}-${this.#number(`fresh:${this.#key}`)}`;
  }

  get handle(): TaskHandle | undefined {
    const task = this.services.tasks.latestOf(this.chat, ASKER);
    return task && new TaskHandle(this.services, task);
  }

  get isUnderWay(): boolean {
    const { handle } = this;
    return handle !== undefined && hasWork(handle.task);
  }

  /** Undefined until the bot has finished. */
  get outcome(): Outcome | undefined {
    const { handle } = this;
    return handle && !hasWork(handle.task) ? outcomeOf(handle) : undefined;
  }

  get needsAsking(): boolean {
    const { outcome } = this;
    return !outcome || cameToNothing(outcome);
  }

  /** A final answer that is still the draft is marked once, so the two cannot get different marks. */
  get answersToMark(): string[] {
    const { draft, final } = this.outcome ?? {};
    return [...new Set([draft, final])].flatMap((text) => (text && !this.#storedMark(text) ? text : []));
  }

  startAfresh(): void {
    this.#add(`fresh:${this.#key}`, 1);
  }

  /** Does nothing if its task is under way. */
  ask(): void {
    if (this.isUnderWay) return;
    const { services, chat, handle: failed } = this;
    const text = this.question.question;
    services.db.transaction(() => {
      if (failed) forgetTask(failed);
      startTask(services, {
        ...{ chat, asker: ASKER, conversation: chat, language: languageOf(text) },
        origin: { kind: "evaluation", id: chat },
        destination: "nobody",
        request: { text, people: [], attachments: [] },
      });
    });
  }

  /** A task's own clock runs on while the evaluation is stopped, so time is counted here. */
  addTime(ms: number): void {
    this.#add(`ms:${this.handle?.task.id}`, ms);
  }

  async mark(answer: string, marker: Marker, signal: AbortSignal): Promise<void> {
    const { facts, shared, redact } = this.services;
    const spent: Spend[] = [];
    const mark = await marker({ ...this.question, answer }, (spend) => spent.push(spend), signal);
    for (const spend of spent) await shared.addSpend({ ...spend, chat: `${this.chat}/marking`, purpose: "mark" });
    if (mark.ok)
      facts.set(
        this.#markKey(answer),
        JSON.stringify({ ...mark.value, reason: redact(mark.value.reason, "certain").text }),
      );
    else if (!signal.aborted) this.#unmarked.set(answer, mark.error);
  }

  /** Over every run, including tries that failed or were cut short. */
  async usage(): Promise<{ bot: Usage; marking: Usage }> {
    const of = async (chat: string): Promise<Usage> => sumOf(await this.services.shared.usage({ chat }, ALL_DAYS));
    return { bot: await of(this.chat), marking: await of(`${this.chat}/marking`) };
  }

  result(): QuestionResult | undefined {
    const { outcome, handle } = this;
    if (!outcome || !handle) return undefined;
    const marked = (text: string | undefined): Marked | undefined => {
      if (!text) return undefined;
      const reason = this.#unmarked.get(text) ?? "the evaluation stopped before marking it";
      return { text, ...(this.#storedMark(text) ?? { verdict: "unmarked", reason }) };
    };
    const task = handle.task.id;
    const [draft, final] = [marked(outcome.draft), marked(outcome.final)];
    return { ...this.question, ...outcome, task, draft, final, ms: this.#number(`ms:${task}`) };
  }

  #markKey(answer: string): string {
    return `mark:${digestOf(this.chat, this.question.expected, answer)}`;
  }

  #storedMark(answer: string): Mark | undefined {
    const stored = this.services.facts.get(this.#markKey(answer));
    return stored ? markSchema.parse(JSON.parse(stored)) : undefined;
  }

  #number(key: string): number {
    return Number(this.services.facts.get(key) ?? 0);
  }

  #add(key: string, amount: number): void {
    this.services.facts.set(key, String(this.#number(key) + amount));
  }
}
