import { withdrawTask } from "../../assistant/actions/end.ts";
import { pauseAllIn } from "../../assistant/schedules/pause.ts";
import { TaskHandle } from "../../assistant/task/handle.ts";
import type { Services } from "../../assistant/task/services.ts";
import type { ChatEvent } from "../../chat/events.ts";
import { sentence } from "../../chat/view.ts";
import { isStoreOutage, unsynced } from "../../store/database.ts";
import { exclusively } from "../../store/exclusively.ts";
import { type Inbox, type InboxEntry, RESTARTS_IN_COMPANY } from "../../store/inbox.ts";
import { SECOND } from "../../support/clock.ts";
import type { Language } from "../../support/language.ts";
import { LIMITS } from "../../support/limits.ts";
import { messageOf } from "../../support/result.ts";
import { isAddressed } from "./addressed.ts";
import { taskAskedBy } from "./awaiting-words.ts";
import type { Command } from "./command.ts";
import { greeting } from "./greeting.ts";
import type { Identity } from "./identity.ts";
import { Messages } from "./messages.ts";
import { type PendingReply, reply, targetOf } from "./replies.ts";
import { CHAT_WORDING } from "./wording.ts";

const RETRY_MS = 5 * SECOND;

// Events for each transaction. Acks and heartbeats wait while one runs, so it is kept short.
const BATCH = 64;

// In both languages, because the failure may have come before the message's language was known.
const BROKEN = sentence(CHAT_WORDING.zh.broken + CHAT_WORDING.en.broken);

const isSuspect = ({ restarts }: InboxEntry): boolean => restarts >= RESTARTS_IN_COMPANY;

/** Handles the inbox in order. An entry is marked as handled in the same transaction that stores its effects. */
export class Dispatcher {
  readonly #messages: Messages;
  #queue: InboxEntry[] = [];
  #replying = 0;
  /** The suspect whose try has been counted. */
  #counted?: InboxEntry;
  #suspectIsReplying = false;
  #scheduled = false;
  #stopped = false;
  #cancelRetry = (): void => {};

  constructor(
    private readonly services: Services,
    private readonly parts: {
      inbox: Inbox;
      identity: Identity;
      commands: Command[];
      defer(call: () => void): void;
      newcomersLanguage?(): Language | undefined;
    },
  ) {
    this.#messages = new Messages(services, parts.commands, parts.newcomersLanguage);
  }

  get backlog(): number {
    return this.#queue.length + this.#replying;
  }

  add(entries: InboxEntry[]): void {
    for (const entry of entries) this.#queue.push(entry);
    this.wake();
  }

  wake(): void {
    if (this.#scheduled || this.#queue.length === 0) return;
    this.#scheduled = true;
    this.parts.defer(() => {
      this.#scheduled = false;
      this.#drain();
    });
  }

  stop(): void {
    this.#stopped = true;
    this.#cancelRetry();
  }

  #drain(): void {
    const botId = this.parts.identity.id;
    if (this.#stopped || botId === undefined) return;
    const { db } = this.services;
    try {
      const batch = this.#nextBatch();
      if (batch.length === 0) return;
      // No sync to disk is needed: if this transaction is lost, the events are still in the inbox and are handled
      // again.
      const pending = unsynced(db, () => exclusively(db, () => batch.map((entry) => this.#settle(entry, botId))));
      this.#queue.splice(0, batch.length);
      batch.forEach((entry, index) => void (pending[index] && this.#finish(entry, pending[index])));
      this.wake();
    } catch (error) {
      this.#retryLater(error);
    }
  }

  /** A suspect goes alone. Its try is counted a turn earlier, because a Durable Object commits only between turns. */
  #nextBatch(): InboxEntry[] {
    const batch = this.#queue.slice(0, BATCH);
    const suspect = batch.find(isSuspect);
    if (!suspect) return batch;
    if (suspect !== batch[0]) return batch.slice(0, batch.indexOf(suspect));
    if (this.#suspectIsReplying) return [];
    if (suspect === this.#counted) return [suspect];
    unsynced(this.services.db, () => this.parts.inbox.countTry(suspect));
    this.#counted = suspect;
    this.wake();
    return [];
  }

  #retryLater(error: unknown): void {
    const { clock, log } = this.services;
    if (this.#stopped) return;
    log.error({ error: messageOf(error) }, "the store failed; the inbox waits");
    this.#cancelRetry();
    this.#cancelRetry = clock.after(RETRY_MS, () => this.wake());
  }

  #settle(entry: InboxEntry, botId: string): PendingReply | undefined {
    const { db, log, redact } = this.services;
    const { event } = entry;
    let pending: PendingReply | undefined;
    try {
      if (entry.restarts >= RESTARTS_IN_COMPANY + LIMITS.triesPerEffect)
        throw new Error("the process kept dying with this event unhandled");
      pending = db.transaction(() => this.#handle(event, botId, entry.receivedAt));
    } catch (error) {
      if (isStoreOutage(error)) throw error;
      log.error({ event: event.id, error: redact(messageOf(error)).text }, "an event could not be handled");
      if (event.type === "message" && isAddressed(this.services, event, botId))
        reply(this.services, targetOf(event), BROKEN);
    }
    if (!pending) this.parts.inbox.settle(entry.seq);
    return pending;
  }

  #handle(event: ChatEvent, botId: string, receivedAt: number): PendingReply | undefined {
    const { services } = this;
    const { id, chat } = event;
    if (event.type === "joined") {
      services.knowledge.resumeSyncs(chat, services.clock.now());
      services.outbox.post({
        id: `greeting/${id}`,
        chat,
        to: { chat },
        content: { kind: "view", view: greeting(services.botName()) },
      });
    }
    if (event.type === "left") {
      pauseAllIn(services, chat);
      services.knowledge.pauseSyncs(chat);
    }
    const recalled = event.type === "recall" ? taskAskedBy(services, chat, id) : undefined;
    if (recalled) withdrawTask(new TaskHandle(services, recalled));
    // Events come in any order: a recall may be here before its message.
    if (event.type !== "message" || !isAddressed(services, event, botId) || this.parts.inbox.has("recall", id))
      return undefined;
    return this.#messages.handle(event, botId, receivedAt);
  }

  async #finish(entry: InboxEntry, { target, content }: PendingReply): Promise<void> {
    const { db, log } = this.services;
    this.#replying++;
    if (isSuspect(entry)) this.#suspectIsReplying = true;
    const answer = await content.catch((error) => {
      log.error({ event: entry.event.id, error: messageOf(error) }, "a command failed");
      return BROKEN;
    });
    this.#replying--;
    if (isSuspect(entry)) {
      this.#suspectIsReplying = false;
      this.wake();
    }
    if (this.#stopped) return;
    try {
      db.transaction(() => {
        reply(this.services, target, answer);
        this.parts.inbox.settle(entry.seq);
      });
    } catch (error) {
      this.#queue.push(entry);
      this.#retryLater(error);
    }
  }
}
