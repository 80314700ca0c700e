import type { Task } from "../../store/tasks.ts";
import type { Phrase } from "../../support/language.ts";
import { LIMITS } from "../../support/limits.ts";
import { type Release, Slots } from "../../support/slots.ts";
import type { Services } from "../task/services.ts";

export interface Place {
  kind: "drafting" | "consulting";
  release: Release;
  /** The queue had no room: the task goes on without advisors, and says why. */
  turnedAway?: Phrase;
}

const CHAT_IS_FULL = {
  zh: `这个会话里已有 ${LIMITS.consultingPerChat} 个问题在请教、${LIMITS.waitingPerChat} 个在排队，这次先不请教。稍后可以用 /ask 再试。`,
  en: `This chat already has ${LIMITS.consultingPerChat} consultations running and ${LIMITS.waitingPerChat} waiting, so nobody was asked. Try /ask later.`,
};

const BOT_IS_FULL = {
  zh: `同时请教的问题已达 ${LIMITS.consultingInAll} 个的上限，这次先不请教。稍后可以用 /ask 再试。`,
  en: `The limit of ${LIMITS.consultingInAll} consultations at once is reached, so nobody was asked. Try /ask later.`,
};

export const placeKindOf = ({ state }: Task): Place["kind"] =>
  state.phase === "read" || state.phase === "draft" ? "drafting" : "consulting";

/** Drafts in one conversation go in order; consultations run beside each other, within the limits. */
export class Admission {
  readonly #conversations = new Slots();
  readonly #chats = new Slots();
  #consulting = 0;

  constructor(private readonly services: Pick<Services, "live" | "outbox">) {}

  /** Joins the line at once. Undefined if halted while waiting. */
  async enter(task: Task, halt: AbortSignal): Promise<Place | undefined> {
    if (placeKindOf(task) === "consulting") return this.#enterConsulting(task, halt);
    const release = await this.#conversations.acquire(`${task.chat} ${task.conversation}`, 1, halt);
    return release && { kind: "drafting", release };
  }

  #whyFull({ chat, state }: Task): Phrase | undefined {
    // Work that was accepted before a restart is never turned away after it.
    if (state.round?.plan) return undefined;
    if (this.#chats.demand(chat) >= LIMITS.consultingPerChat + LIMITS.waitingPerChat) return CHAT_IS_FULL;
    return this.#consulting >= LIMITS.consultingInAll ? BOT_IS_FULL : undefined;
  }

  async #enterConsulting(task: Task, halt: AbortSignal): Promise<Place | undefined> {
    const turnedAway = this.#whyFull(task);
    if (turnedAway) return { kind: "consulting", release() {}, turnedAway };
    const { live, outbox } = this.services;
    if (this.#chats.demand(task.chat) >= LIMITS.consultingPerChat) {
      live.queued.add(task.id);
      outbox.redraw(task.id);
    }
    this.#consulting++;
    const slot = await this.#chats.acquire(task.chat, LIMITS.consultingPerChat, halt);
    live.queued.delete(task.id);
    const release = (): void => {
      this.#consulting--;
      slot?.();
    };
    if (slot) return { kind: "consulting", release };
    release();
    return undefined;
  }
}
