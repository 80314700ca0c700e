import type { Task } from "../../store/tasks.ts";
import { LIMITS } from "../../support/limits.ts";
import { type Release, Slots } from "../../support/slots.ts";
import type { Services } from "../task/services.ts";
import { ENGINE_WORDING } from "./wording.ts";

export interface Place {
  kind: "drafting" | "comparing" | "consulting";
  release: Release;
  /** The queue had no room: the task goes on without advisors, and says why. */
  turnedAway?: string;
}

export function placeKindOf({ state: { phase } }: Task): Place["kind"] {
  if (phase === "compare") return "comparing";
  return phase === "read" || phase === "draft" ? "drafting" : "consulting";
}

/** Drafts in one conversation go in order; consultations run beside each other, within the limits. */
export class Admission {
  readonly #conversations = new Slots();
  readonly #chats = new Slots();
  #consulting = 0;

  constructor(private readonly services: Pick<Services, "live" | "outbox" | "consultations">) {}

  /** Joins the line at once. Undefined if halted while waiting. */
  async enter(task: Task, halt: AbortSignal): Promise<Place | undefined> {
    const kind = placeKindOf(task);
    if (kind === "comparing") return { kind, release() {} };
    if (kind === "consulting") return this.#enterConsulting(task, halt);
    const release = await this.#conversations.acquire(`${task.chat} ${task.conversation}`, 1, halt);
    return release && { kind: "drafting", release };
  }

  #whyFull({ id, chat, state, language }: Task): string | undefined {
    // Work that was accepted before a restart is never turned away after it.
    const begun = this.services.consultations
      .ofTask(id)
      .some(({ assessment }) => assessment === state.round?.assessment);
    if (begun || state.phase !== "plan") return undefined;
    const say = ENGINE_WORDING[language];
    if (this.#chats.demand(chat) >= LIMITS.consultingPerChat + LIMITS.waitingPerChat) return say.chatIsFull;
    return this.#consulting >= LIMITS.consultingInAll ? say.botIsFull : undefined;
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
