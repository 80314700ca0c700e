import { type Clock, MINUTE, SECOND, sleep } from "../../support/clock.ts";
import { newId } from "../../support/ids.ts";
import { type Phrase, phraseOf } from "../../support/language.ts";
import type { Logger } from "../../support/log.ts";
import type { Bot } from "../bot.ts";
import { HEALTH_WORDING } from "./health-wording.ts";
import type { StoreWatch } from "./store-watch.ts";

const LOOK_EVERY_MS = 2 * SECOND;
// Feishu refuses calls for a moment now and then, and one chat may refuse for ever.
const UNDELIVERED = { problemAfterMs: 10 * SECOND, alertAfterMs: 5 * MINUTE, failsFrom: 10 };
// A disk that is nearly full fails and recovers over and over, which is one incident.
const OVER_AFTER_MS = MINUTE;
const LONGEST_RETRY_MS = 15 * MINUTE;

interface Trouble {
  incident: string;
  message: Phrase;
  isFailure: boolean;
  needsOwner: boolean;
}

interface Incident {
  seenAt: number;
  /** The owners who have not heard yet, each with the id of their message. */
  untold: Map<string, string>;
  retryAt: number;
  retryMs: number;
}

export interface HealthParts {
  bot: Pick<Bot, "health" | "alertDirectly">;
  store: Pick<StoreWatch, "fault" | "probe">;
  owners: string[];
  clock: Clock;
  log: Logger;
}

/** Faults of the store and of delivery. Neither can be told through the outbox, so incidents are kept in memory. */
export class Health {
  readonly #incidents = new Map<string, Incident>();

  constructor(private readonly parts: HealthParts) {}

  report(): { ok: boolean; problem?: string } {
    const trouble = this.#trouble();
    return { ok: !trouble?.isFailure, problem: trouble?.message.en };
  }

  async watch(signal: AbortSignal): Promise<void> {
    const { clock, store } = this.parts;
    while (await sleep(clock, LOOK_EVERY_MS, signal)) {
      // Before the probe, or an owner would not hear of a fault that comes and goes.
      const trouble = this.#trouble();
      store.probe();
      if (trouble?.needsOwner) this.#tell(trouble, signal);
      for (const [name, { seenAt }] of this.#incidents)
        if (clock.monotonic() - seenAt > OVER_AFTER_MS) this.#incidents.delete(name);
    }
  }

  #trouble(): Trouble | undefined {
    const fault = this.parts.store.fault();
    if (fault) {
      const message = phraseOf(HEALTH_WORDING, (say) => say[fault]);
      return { incident: `store:${fault}`, message, isFailure: true, needsOwner: true };
    }
    const { undelivered } = this.parts.bot.health();
    if (!undelivered || undelivered.forMs < UNDELIVERED.problemAfterMs) return undefined;
    const { count, forMs } = undelivered;
    const isFailure = count >= UNDELIVERED.failsFrom;
    const message = phraseOf(HEALTH_WORDING, (say) => say.undelivered(count, Math.round(forMs / SECOND)));
    return { incident: "undelivered", message, isFailure, needsOwner: isFailure && forMs >= UNDELIVERED.alertAfterMs };
  }

  #open({ incident, message }: Trouble): Incident {
    const { owners, log } = this.parts;
    log.error({ incident }, message.en);
    const untold = new Map(owners.map((owner) => [owner, newId("alert")]));
    const opened = { seenAt: 0, untold, retryAt: 0, retryMs: LOOK_EVERY_MS };
    this.#incidents.set(incident, opened);
    return opened;
  }

  #tell(trouble: Trouble, signal: AbortSignal): void {
    const { bot, clock } = this.parts;
    const incident = this.#incidents.get(trouble.incident) ?? this.#open(trouble);
    incident.seenAt = clock.monotonic();
    if (incident.seenAt < incident.retryAt) return;
    // Failed calls may be metered too, so the wait grows.
    incident.retryMs = Math.min(2 * incident.retryMs, LONGEST_RETRY_MS);
    incident.retryAt = incident.seenAt + incident.retryMs;
    for (const [owner, uuid] of incident.untold)
      void bot
        .alertDirectly(owner, trouble.message, uuid, signal)
        .then((sent) => sent && incident.untold.delete(owner));
  }
}
