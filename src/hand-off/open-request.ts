import type { Challenge } from "../advisors/transport.ts";
import type { Asker } from "../chat/asker.ts";
import type { Outbox } from "../chat/outbox.ts";
import type { Platform } from "../chat/platform.ts";
import { titleIn } from "../reasoning/availability.ts";
import type { Shared } from "../store/shared.ts";
import { type Clock, MINUTE, onAbort, SECOND, withDeadline } from "../support/clock.ts";
import { newId } from "../support/ids.ts";
import type { Language } from "../support/language.ts";
import type { Logger } from "../support/log.ts";
import { messageOf } from "../support/result.ts";
import { type ChallengeState, closedView, type Departure, type Ending, openView, TRIES } from "./cards.ts";
import type { HelpRequest } from "./port.ts";
import type { HandOffStore } from "./store.ts";

export interface HandOffParts {
  outbox: Outbox;
  platform: Pick<Platform, "uploadImage">;
  shared: Pick<Shared, "forgive">;
  store: HandOffStore;
  clock: Clock;
  owners: string[];
  log: Logger;
}

export interface HelpCard {
  id: string;
  user: string;
  language: Language;
  /** Absent on an owner's card, which is in their direct chat. */
  asker?: Asker;
  /** Set while the asker's question waits. */
  resume?: (solved: boolean) => void;
  departure?: Departure;
  /** The view last sent. An unchanged view is not sent again, because every edit counts against the app's quota. */
  shown?: string;
}

const WAIT_MS = 2 * MINUTE;
/** After this long the advisor counts as available again, so the request has no more use. */
const OPEN_MS = 30 * MINUTE;
const STEP_MS = 30 * SECOND;

/** One advisor's challenge, the questions that wait for it, and the cards that show it. */
export class OpenRequest {
  readonly state: ChallengeState;
  readonly cards: HelpCard[] = [];
  /** The picture is being fetched, or a code checked. Cards are drawn when that is over. */
  busy = true;
  #ending?: Ending;
  readonly #challenge: Challenge;
  readonly #parts: HandOffParts;
  readonly #lifetime = new AbortController();

  constructor({ advisor, challenge }: HelpRequest, parts: HandOffParts) {
    const { kind } = challenge;
    this.state = { advisor, kind, wrongCodes: 0, needsWindow: kind === "puzzle" || kind === "login" };
    this.#challenge = challenge;
    this.#parts = parts;
    const { signal } = this.#lifetime;
    const cancelExpiry = parts.clock.after(OPEN_MS, () => this.end("expired"));
    onAbort(signal, cancelExpiry);
    this.#inBackground(challenge.cleared(signal).then((cleared) => cleared && this.end("solved")));
    this.#inBackground(this.#refreshPicture());
  }

  get ended(): boolean {
    return this.#ending !== undefined;
  }

  get waiting(): HelpCard[] {
    return this.cards.filter((card) => card.resume);
  }

  /** Tells the asker, and resolves to whether it was solved while their question waited. */
  join(asker: Asker, signal: AbortSignal): Promise<boolean> {
    const card: HelpCard = { id: newId("help"), user: asker.user, language: asker.language, asker };
    this.cards.push(card);
    return new Promise((resolve) => {
      const over = new AbortController();
      card.resume = (solved) => {
        card.resume = undefined;
        over.abort();
        resolve(solved);
      };
      const cancelTimer = this.#parts.clock.after(WAIT_MS, () => this.leave(card, "timeout"));
      // Shutdown aborts this signal too. Deferring lets it close the card first, as "restarted" rather than "stopped".
      const stopListening = onAbort(signal, () => queueMicrotask(() => this.leave(card, "stopped")));
      onAbort(over.signal, cancelTimer);
      onAbort(over.signal, stopListening);
      this.#update();
    });
  }

  leave(card: HelpCard, departure: Departure): void {
    if (!card.resume) return;
    card.departure = departure;
    card.resume(false);
    if (this.cards.every((each) => !each.asker || each.departure === "stopped")) this.end("withdrawn");
    else this.#update();
  }

  /** Resolves to whether another code may be tried. */
  async submit(code: string): Promise<boolean> {
    this.busy = true;
    const verdict = await this.#step((signal) => this.#challenge.submit(code, signal));
    if (verdict === "solved") this.end("solved");
    if (this.ended) return false;
    if (verdict !== "wrong" || ++this.state.wrongCodes >= TRIES) this.state.needsWindow = true;
    await this.#refreshPicture();
    return !this.ended && !this.state.needsWindow;
  }

  end(ending: Ending): void {
    if (this.ended) return;
    this.#ending = ending;
    this.#lifetime.abort();
    this.#draw();
    if (ending === "solved") this.#inBackground(this.#parts.shared.forgive(this.state.advisor.id, "needs_human"));
    for (const card of this.cards) card.resume?.(ending === "solved");
    this.#inBackground(this.#challenge.dismiss());
  }

  /** Resolves to undefined on failure. The error is not logged, because it could quote a code. */
  #step<Value>(work: (signal: AbortSignal) => Promise<Value>): Promise<Value | undefined> {
    return withDeadline(this.#parts.clock, STEP_MS, this.#lifetime.signal, work).catch(() => undefined);
  }

  async #refreshPicture(): Promise<void> {
    const { state } = this;
    const isShown = !state.needsWindow && state.kind !== "sms";
    const uploaded = await this.#step(async (signal) => {
      const bytes = isShown && (await this.#challenge.picture(signal));
      return bytes ? this.#parts.platform.uploadImage(bytes, signal) : undefined;
    });
    if (uploaded?.ok === false) this.#warn(uploaded.error.explanation.en);
    state.image = uploaded?.ok ? uploaded.value : undefined;
    if (isShown && !state.image) state.needsWindow = true;
    this.busy = false;
    this.#update();
  }

  #update(): void {
    if (this.ended) return;
    const { owners } = this.#parts;
    const isForOwners = this.state.kind !== "picture" || this.state.needsWindow;
    for (const card of this.waiting) {
      const mayWait = this.state.wrongCodes < TRIES && (!isForOwners || owners.includes(card.user));
      if (mayWait) continue;
      card.departure = "cannot_help";
      card.resume?.(false);
    }
    if (this.busy) return;
    for (const user of isForOwners || this.waiting.length === 0 ? owners : []) {
      const theirs = this.cards.filter((card) => card.user === user);
      // An owner who asked already has the picture and its form.
      if (theirs.some((card) => !card.asker || !isForOwners)) continue;
      this.cards.push({ id: newId("help"), user, language: theirs[0]?.language ?? "zh" });
    }
    this.#draw();
  }

  #draw(): void {
    const { outbox, store } = this.#parts;
    for (const card of this.cards) {
      const { id, language, asker, departure } = card;
      if (this.#ending && !card.shown) continue;
      const title = titleIn(language, this.state.advisor);
      const waiting = (asker ? [card] : this.cards).some((each) => each.resume);
      const view = this.#ending
        ? closedView(title, this.#ending, language)
        : openView(this.state, { id, language, departure, waiting, audience: asker ? "asker" : "owner" });
      const shown = JSON.stringify(view);
      if (shown === card.shown) continue;
      const place = asker?.to
        ? { chat: asker.chat, task: asker.task, to: asker.to }
        : { chat: card.user, to: { user: card.user } };
      try {
        store.recordCard({ id, language, advisorTitle: title }, !this.ended, () =>
          card.shown ? outbox.revise(id, view) : outbox.post({ id, ...place, content: { kind: "view", view } }),
        );
        card.shown = shown;
      } catch (error) {
        this.#warn(messageOf(error));
      }
    }
  }

  #inBackground(work: Promise<unknown>): void {
    work.catch((error: unknown) => this.#warn(messageOf(error)));
  }

  #warn(reason: string): void {
    this.#parts.log.warn({ advisor: this.state.advisor.id, reason }, "A step of a hand-off failed");
  }
}
