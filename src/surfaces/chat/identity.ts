import type { BotIdentity, Platform } from "../../chat/platform.ts";
import type { Facts } from "../../store/facts.ts";
import { type Clock, MINUTE, SECOND, sleep } from "../../support/clock.ts";
import type { Logger } from "../../support/log.ts";
import { messageOf } from "../../support/result.ts";

export const DEFAULT_NAME = "虾仁";

/** Who the bot is. It is stored, so that mentions are recognised after a restart in the middle of an outage. */
export class Identity {
  readonly #key: string;
  #known?: BotIdentity;
  /** Why the platform has not given the bot's identity. Cleared once it has. */
  problem?: string;

  constructor(
    private readonly parts: { appId: string; identify: Platform["identify"]; facts: Facts; clock: Clock; log: Logger },
  ) {
    this.#key = `identity:${parts.appId}`;
    const stored = parts.facts.get(this.#key);
    this.#known = stored === undefined ? undefined : (JSON.parse(stored) as BotIdentity);
  }

  get id(): string | undefined {
    return this.#known?.id;
  }

  get name(): string {
    return this.#known?.name || DEFAULT_NAME;
  }

  /** Asks the platform until it answers. Never rejects. */
  async learn(signal: AbortSignal): Promise<void> {
    const { identify, facts, clock, log } = this.parts;
    for (let waitMs = SECOND; !signal.aborted; waitMs = Math.min(waitMs * 2, MINUTE)) {
      const found = await identify(signal);
      if (found.ok) {
        this.#known = found.value;
        this.problem = undefined;
        break;
      }
      if (signal.aborted) return;
      this.problem = found.error.explanation.en;
      log.error(
        { problem: this.problem, code: found.error.code },
        "cannot learn the bot's identity; `xiaren doctor` says more",
      );
      await sleep(clock, waitMs, signal);
    }
    try {
      if (this.#known && !signal.aborted) facts.set(this.#key, JSON.stringify(this.#known));
    } catch (error) {
      log.warn({ error: messageOf(error) }, "the bot's identity was not stored");
    }
  }
}
