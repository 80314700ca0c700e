import type { Advisor } from "../../../advisors/roster.ts";
import type { Answer, Challenge, Conversation, ExchangeFailure, Question } from "../../../advisors/transport.ts";
import type { Spend } from "../../../models/model.ts";
import { advance } from "../../../protocol/advance.ts";
import { withoutMarkers } from "../../../protocol/markers.ts";
import { type ConsultationEvent, type Effect, questionIdOf } from "../../../protocol/state.ts";
import type { Consultation } from "../../../store/consultations.ts";
import { unsynced } from "../../../store/database.ts";
import { MINUTE, onAbort, withDeadline } from "../../../support/clock.ts";
import { excerpt, gist } from "../../../support/text.ts";
import { recordEnding } from "../../rounds/consultations.ts";
import type { PhaseWork } from "../../task/phase-work.ts";
import { grade } from "./grade.ts";

const EXCERPT_CHARACTERS = 120;
const PREPARATION_MS = 2 * MINUTE;

// After one of these the next effect is a new one, with its own tries.
const PROGRESS: ReadonlySet<ConsultationEvent["type"]> = new Set(["answer", "failed", "graded", "helped"]);

const isInward = ({ type }: Effect): boolean => type === "wait" || type === "read_markers";

/** Consultations the protocol with one advisor: stores each transition with its markers, and only then performs its effects. */
export class Driver {
  readonly #conversation: Conversation;
  #run: Consultation;
  #exchange?: AbortController;
  #characters = 0;
  #challenge?: Challenge;
  #cancelTimer = (): void => {};
  #settle?: { resolve(): void; reject(error: unknown): void };

  constructor(
    private readonly work: PhaseWork,
    private readonly advisor: Advisor,
    run: Consultation,
    private readonly opening: Pick<Question, "text" | "pictures">,
  ) {
    this.#run = run.state.step === "new" ? { ...run, startedAt: work.services.clock.now() } : run;
    this.#conversation = advisor.connection.open(run.notes.resume);
  }

  async drive(): Promise<void> {
    const ended = new Promise<void>((resolve, reject) => {
      this.#settle = { resolve, reject };
    });
    const stopListening = onAbort(this.work.signal, () => this.#dispatch({ type: "cancel" }));
    this.#dispatch({ type: "resume" });
    try {
      await ended;
    } finally {
      stopListening();
      this.#cancelTimer();
      this.#exchange?.abort();
      await this.#challenge?.dismiss();
      await this.#conversation.close?.();
    }
  }

  #fail = (error: unknown): void => {
    this.#settle?.reject(error);
    this.#settle = undefined;
  };

  /** `alsoStore` joins the transition's transaction. */
  #dispatch(event: ConsultationEvent, alsoStore?: () => void): void {
    if (!this.#settle) return;
    const { work } = this;
    const { db, runs, outbox, settings } = work.services;
    try {
      const { state, markers, effects } = advance(this.#run.state, event, settings.timing);
      const store = (): void => {
        alsoStore?.();
        const run = { ...this.#run, state };
        for (const marker of markers) runs.mark({ task: run.task, assessment: run.assessment, run: run.id, marker });
        if (state.ending) run.notes = recordEnding(work, run, state.ending);
        runs.save(run);
        if (PROGRESS.has(event.type)) work.progressed();
        if (markers.length > 0 || state.validRound !== this.#run.state.validRound) outbox.revise(run.task);
        this.#run = run;
      };
      // A marker is on the disk before it is shown all the same: the card's writer syncs before each call.
      if (!state.ending && effects.every(isInward)) unsynced(db, () => work.commit(store));
      else work.commit(store);
      if (effects.length > 0) this.#cancelTimer();
      for (const effect of effects) this.#perform(effect)?.catch(this.#fail);
      if (!state.ending) return;
      this.#settle?.resolve();
      this.#settle = undefined;
    } catch (error) {
      this.#fail(error);
    }
  }

  #perform(effect: Effect): Promise<void> | void {
    switch (effect.type) {
      case "send":
        return this.#send(effect.questionId, effect.withinMs);
      case "wait":
        return this.#wait(effect.ms);
      case "drop_exchange":
        return this.#exchange?.abort();
      case "read_markers":
        return this.#audit();
      case "grade":
        return this.#grade();
      case "ask_person":
        return this.#askPerson();
    }
  }

  #wait(ms: number): void {
    const { clock } = this.work.services;
    this.#cancelTimer = clock.after(ms, () =>
      this.#dispatch({ type: "tick", at: clock.now(), characters: this.#characters }),
    );
  }

  #note(notes: Partial<Consultation["notes"]>): void {
    this.#run = { ...this.#run, notes: { ...this.#run.notes, ...notes } };
  }

  #spend(spend: Spend): void {
    const { input_tokens = 0, output_tokens = 0 } = this.#run.notes.usage ?? {};
    this.#note({
      usage: { input_tokens: input_tokens + spend.inputTokens, output_tokens: output_tokens + spend.outputTokens },
    });
    this.work.spender("advice")(spend);
  }

  async #send(id: string, withinMs: number): Promise<void> {
    const { clock, runs } = this.work.services;
    this.#exchange?.abort();
    this.#exchange = new AbortController();
    this.#characters = 0;
    const { signal } = this.#exchange;
    // A dropped exchange may still report; the protocol must not take that for the next one's.
    const report = (event: ConsultationEvent): void => void (signal.aborted || this.#dispatch(event));
    await withDeadline(clock, PREPARATION_MS, signal, async (deadline) => this.#conversation.ready?.(deadline));
    if (signal.aborted) return;
    const { round, followUp } = this.#run.state;
    const history = runs.exchangesOf(this.#run.id).filter((exchange) => exchange.round < round);
    const text = followUp ?? this.opening.text;
    const pictures = this.advisor.capabilities.includes("vision") ? this.opening.pictures : [];
    this.#wait(withinMs);
    const reply = await this.#conversation.ask(
      { id, text, pictures, history: history.map(({ question, answer }) => ({ question, answer })) },
      {
        sent: () => report({ type: "sent", at: clock.now() }),
        receipt: (receipt) => report({ type: "receipt", at: clock.now(), ...receipt }),
        progress: (characters) => {
          if (!signal.aborted) this.#characters = characters;
        },
        spend: (spend) => this.#spend(spend),
      },
      signal,
    );
    if (signal.aborted) return reply.ok ? undefined : reply.error.challenge?.dismiss();
    if (reply.ok) this.#answered(text, reply.value);
    else this.#failed(reply.error);
  }

  #answered(question: string, { questionId, text, provider, resume }: Answer): void {
    const { runs, memory, redact } = this.work.services;
    const { id: run, title, state } = this.#run;
    const answer = redact(text).text.trim();
    const heard = { questionId, excerpt: withoutMarkers(gist(answer, EXCERPT_CHARACTERS)), complete: true };
    this.#note({ provider, resume });
    this.#dispatch({ type: "answer", heard }, () => {
      if (!answer || questionId !== questionIdOf(state)) return;
      const { chat, id: task } = this.work.task;
      runs.keep({ run, round: state.round, question, answer });
      memory.remember({
        id: questionId,
        chat,
        task,
        kind: "reply",
        source: title,
        subject: this.work.draft.subject,
        text: answer,
      });
    });
  }

  #failed({ challenge, kind, detail, retryAfterSeconds }: ExchangeFailure): void {
    this.#challenge = challenge;
    const failure = { kind, retryAfterSeconds, detail: excerpt(this.work.services.redact(detail).text, 400) };
    this.#dispatch({ type: "failed", failure });
  }

  #audit(): void {
    const { task, id } = this.#run;
    const stored = this.work.services.runs.markersOf(task).filter(({ run }) => run === id);
    this.#dispatch({ type: "audit", stored: stored.map(({ marker }) => marker) });
  }

  async #grade(): Promise<void> {
    const { event, opinion } = await grade(this.work, this.#run);
    this.#note({ opinion });
    this.#dispatch(event);
  }

  async #askPerson(): Promise<void> {
    const { work } = this;
    const { id, title } = this.advisor;
    const challenge = this.#challenge;
    if (!challenge) return this.#dispatch({ type: "helped", solved: false });
    work.commit(() => {
      const others = work.round.triggers.filter(({ trigger }) => trigger !== "needs_human");
      work.patchRound({ triggers: [...others, { trigger: "needs_human", by: "rule", words: title }] });
    });
    this.#challenge = undefined;
    const solved = await work.services.handOff.ask(
      { advisor: { id, title }, challenge, asker: work.asker },
      work.signal,
    );
    this.#dispatch({ type: "helped", solved });
  }
}
