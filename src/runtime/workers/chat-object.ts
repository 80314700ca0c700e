import { DurableObject } from "cloudflare:workers";
import type { ChatEvent, Toast } from "../../chat/events.ts";
import { MINUTE } from "../../support/clock.ts";
import { assembleReasoning, type Reasoning } from "../reasoning.ts";
import type { ChatStub, Env } from "./bindings.ts";
import { type Call, perform } from "./calls.ts";
import { type ChatBot, startChatBot } from "./chat-bot.ts";
import { configure, orThrow } from "./configuration.ts";
import { openDatabase } from "./database.ts";
import { SharedLink } from "./shared-link.ts";

const AFTER_FAULT_MS = 5 * MINUTE;

/** One chat, named by its id: its inbox, tasks, records, memory and outbox. */
export class ChatObject extends DurableObject<Env> implements ChatStub {
  readonly #database = this.ctx.blockConcurrencyWhile(() => openDatabase(this.ctx.storage));
  readonly #link = new SharedLink(this.env);
  #bot?: ChatBot;

  /** Resolves once the event is committed and the alarm armed. */
  async receive(event: ChatEvent): Promise<Toast | undefined> {
    return (await this.#started()).receive(event);
  }

  async alarm(): Promise<void> {
    try {
      await (await this.#started()).onAlarm();
    } catch (error) {
      // The platform's own retries end within minutes, and open work has to outlast a bad deployment.
      await this.ctx.storage.setAlarm(Date.now() + AFTER_FAULT_MS);
      throw error;
    }
  }

  /** A call on this chat's part of the archive, which does not start the bot. */
  async archive(call: Call): Promise<unknown> {
    const answer = await perform((await this.#reasoning()).context.archive, call);
    await this.#link.settled();
    return answer;
  }

  /** The same for a call on its `ChatReader`. */
  async read(call: Call): Promise<unknown> {
    return perform((await this.#reasoning()).chats, call);
  }

  async #reasoning(): Promise<Reasoning> {
    const host = { ...orThrow(configure(this.env)), db: orThrow(await this.#database), shared: this.#link.sharedApi };
    return orThrow(assembleReasoning(host));
  }

  async #started(): Promise<ChatBot> {
    const db = orThrow(await this.#database);
    this.#bot ??= startChatBot(orThrow(configure(this.env)), { db, alarms: this.ctx.storage, link: this.#link });
    return this.#bot;
  }
}
