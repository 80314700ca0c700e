import type { Advisor } from "../../../advisors/roster.ts";
import type { Answer, Challenge, Conversation, ExchangeFailure, Question } from "../../../advisors/transport.ts";
import type { Spend } from "../../../models/model.ts";
import { advance } from "../../../protocol/advance.ts";
import { withoutMarkers } from "../../../protocol/markers.ts";
import { type ConsultationEvent, type Effect, questionIdOf } from "../../../protocol/state.ts";
import { needsHumanEvidence } from "../../../reasoning/projection.ts";
import type { Consultation } from "../../../store/consultations.ts";
import { ENDED, MINUTE, onAbort, withDeadline } from "../../../support/clock.ts";
import { excerpt, gist } from "../../../support/text.ts";
import { budgetFor } from "../../calls/budget.ts";
import { recordEnding } from "../../rounds/consultations.ts";
import { withReported } from "../../rounds/reported-usage.ts";
import type { PhaseWork } from "../../task/phase-work.ts";
import { PHASE_WORDING } from "../wording.ts";
import { grade } from "./grade.ts";

const EXCERPT_CHARACTERS = 120;
const LONG_CHARACTERS = 20_000;
const PREPARATION_MS = 2 * MINUTE;

// After one of these the next effect is a new one, with its own tries.
const PROGRESS: ReadonlySet<ConsultationEvent["type"]> = new Set(["answer", "failed", "graded", "helped"]);

// A power cut before the next sync costs the last exchange, as one in the middle of it would.
const needsNoSync = ({ type }: Effect): boolean => type === "wait" || type === "read_markers" || type === "grade";

/** Drives the protocol with one advisor: stores each transition with its markers, and only then performs its effects. */
export class Driver {
  readonly #conversation: Conversation;
  #consultation: Consultation;
  #exchange?: AbortController;
  #characters = 0;
  #challenge?: Challenge;
  #cancelTimer = (): void => {};
  #settle?: { resolve(): void; reject(error: unknown): void };

  constructor(
    private readonly work: PhaseWork,
    private readonly advisor: Advisor,
    consultation: Consultation,
    private readonly opening: Pick<Question, "text" | "pictures">,
  ) {
    this.#consultation =
      consultation.state.step === "new" ? { ...consultation, startedAt: work.steadyNow() } : consultation;
    this.#conversation = advisor.connection.open(consultation.notes.resume);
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
      this.#exchange?.abort(ENDED);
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
    const { consultations, outbox, settings } = work.services;
    try {
      const { state, markers, effects } = advance(this.#consultation.state, event, settings.timing);
      const store = (): void => {
        alsoStore?.();
        const consultation = { ...this.#consultation, state };
        for (const marker of markers)
          consultations.mark({
            task: consultation.task,
            assessment: consultation.assessment,
            consultation: consultation.id,
            marker,
          });
        if (state.ending) consultation.notes = recordEnding(work, consultation, state.ending);
        consultations.save(consultation);
        if (PROGRESS.has(event.type)) work.progressed();
        if (markers.length > 0 || state.planExchange !== this.#consultation.state.planExchange)
          outbox.revise(consultation.task);
        this.#consultation = consultation;
      };
      if (!state.ending && effects.every(needsNoSync)) work.commitUnsynced(store);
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
        return this.#exchange?.abort(ENDED);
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
      this.#dispatch({ type: "tick", at: this.work.steadyNow(), characters: this.#characters }),
    );
  }

  #note(notes: Partial<Consultation["notes"]>): void {
    this.#consultation = { ...this.#consultation, notes: { ...this.#consultation.notes, ...notes } };
  }

  #spend(spend: Spend): void {
    this.#note({ usage: withReported(this.#consultation.notes.usage, spend) });
    this.work.spender("advice")(spend);
  }

  async #send(id: string, withinMs: number): Promise<void> {
    const { consultations } = this.work.services;
    this.#exchange?.abort(ENDED);
    this.#exchange = new AbortController();
    this.#characters = 0;
    const { signal } = this.#exchange;
    const { exchange, followUp } = this.#consultation.state;
    const history = consultations.exchangesOf(this.#consultation.id).filter(({ number }) => number < exchange);
    const text = followUp ?? this.opening.text;
    const pictures = this.advisor.capabilities.includes("vision") ? this.opening.pictures : [];
    const question = { id, text, pictures, history: history.map(({ question, answer }) => ({ question, answer })) };
    const yuan = this.advisor.connection.quote?.(question) ?? 0;
    if (yuan === 0) return this.#ask(question, withinMs, signal);
    // A consultation that has begun may use what is kept for answers, or its paid answer would be thrown away.
    const withinBudget = budgetFor(this.work, exchange === 0 ? "consulting" : "answering", signal);
    const paid = await withinBudget(yuan, () => this.#ask(question, withinMs, signal));
    if (!paid.ok && !signal.aborted)
      this.#dispatch({ type: "cancel", cause: "over_budget" }, () => this.work.warn(paid.error));
  }

  async #ask(question: Question, withinMs: number, signal: AbortSignal): Promise<void> {
    const { clock } = this.work.services;
    // An aborted try may still report, and must not be mistaken for the one that replaced it.
    const report = (event: ConsultationEvent): void => void (signal.aborted || this.#dispatch(event));
    await withDeadline(clock, PREPARATION_MS, signal, async (deadline) => this.#conversation.ready?.(deadline));
    const admission = this.#conversation.admit?.(signal);
    const release = admission && (await this.work.conditions.deadline.excluding(admission));
    // Every way out of an exchange but its own end aborts it.
    if (release) onAbort(signal, release);
    if (signal.aborted) return;
    this.#wait(withinMs);
    const reply = await this.#conversation.ask(
      question,
      {
        sent: (loadingMs) => report({ type: "sent", at: this.work.steadyNow(), loadingMs }),
        receipt: (receipt) => report({ type: "receipt", at: this.work.steadyNow(), ...receipt }),
        progress: (characters) => {
          if (!signal.aborted) this.#characters = characters;
        },
        spend: (spend) => this.#spend(spend),
      },
      signal,
    );
    release?.();
    // Reading a very long answer, redacting it and storing it are each enough for one pass of the event loop.
    const { giveWay, redact } = this.work.services;
    await giveWay?.();
    const text = reply.ok && !signal.aborted ? redact(reply.value.text, "certain").text.trim() : "";
    if (text.length > LONG_CHARACTERS) await giveWay?.();
    if (signal.aborted) return reply.ok ? undefined : reply.error.challenge?.dismiss();
    if (reply.ok) this.#answered(question.text, text, reply.value);
    else this.#failed(reply.error);
  }

  #answered(question: string, answer: string, { questionId, provider, resume }: Answer): void {
    const { consultations, memory } = this.work.services;
    const { id: consultation, title, state } = this.#consultation;
    const heard = { questionId, excerpt: withoutMarkers(gist(answer, EXCERPT_CHARACTERS)), complete: true };
    this.#note({ provider, resume });
    this.#dispatch({ type: "answer", heard }, () => {
      if (!answer || questionId !== questionIdOf(state)) return;
      const { chat, id: task } = this.work.task;
      consultations.keep({ consultation, number: state.exchange, question, answer });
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
    const { task, id } = this.#consultation;
    const stored = this.work.services.consultations.markersOf(task).filter(({ consultation }) => consultation === id);
    this.#dispatch({ type: "audit", stored: stored.map(({ marker }) => marker) });
  }

  async #grade(): Promise<void> {
    const { event, opinion } = await grade(this.work, this.#consultation);
    this.#note({ opinion });
    this.#dispatch(event);
  }

  async #askPerson(): Promise<void> {
    const { work } = this;
    const { id, title, translatedTitle } = this.advisor;
    const shownTitle = this.#consultation.title;
    const challenge = this.#challenge;
    if (!challenge) return this.#dispatch({ type: "helped", solved: false });
    work.commit(() => {
      work.record({
        kind: "attempt",
        assessment: work.round.assessment.id,
        attempt: shownTitle,
        observed_failure: work.say(PHASE_WORDING).needsHuman(shownTitle),
        evidence: [needsHumanEvidence(this.#consultation.id)],
      });
      work.services.outbox.revise(work.task.id);
    });
    this.#challenge = undefined;
    const solved = await work.services.handOff.ask(
      { advisor: { id, title, translatedTitle }, challenge, asker: work.asker },
      work.signal,
    );
    this.#dispatch({ type: "helped", solved });
  }
}
