import type { Alerts } from "../../chat/alerts.ts";
import type { OutboxStore, StoredMessage } from "../../store/outbox.ts";
import { beijingDay, type Clock, MINUTE } from "../../support/clock.ts";
import { type Phrase, phraseOf } from "../../support/language.ts";
import type { CallFailure } from "../codes.ts";
import { CODES } from "../codes.ts";
import { explain } from "../failures.ts";
import { FEISHU_WORDING } from "../wording.ts";
import { fallbackOf } from "./fallback.ts";
import type { Step } from "./plan.ts";
import type { Remedy } from "./remedy.ts";

const INCIDENTS = { quota: "feishu:quota", setup: "feishu:setup", cardKit: "feishu:cardkit" };
const RETRY_CARDKIT_MS = 10 * MINUTE;
const SEQUENCE_LEAP = 10_000;

/** Carries out remedies: changes the stored state so that the next step differs, and tells the owners. */
export class Recovery {
  readonly #store: OutboxStore;
  readonly #alerts: Alerts;
  readonly #clock: Clock;
  /** Null once CardKit is known to work. */
  #cardKitRefusedAt: number | null = Number.NEGATIVE_INFINITY;

  constructor(store: OutboxStore, alerts: Alerts, clock: Clock) {
    this.#store = store;
    this.#alerts = alerts;
    this.#clock = clock;
  }

  get hasCardKit(): boolean {
    return this.#cardKitRefusedAt === null || this.#clock.monotonic() - this.#cardKitRefusedAt >= RETRY_CARDKIT_MS;
  }

  /** An incident is cleared only when the call that was held succeeds, since other calls may have worked all along. */
  succeeded({ action }: Step, wasHeld: boolean): void {
    if (wasHeld) for (const incident of [INCIDENTS.quota, INCIDENTS.setup]) this.#alerts.clear(incident);
    if (action !== "create" || this.#cardKitRefusedAt === null) return;
    this.#cardKitRefusedAt = null;
    this.#alerts.clear(INCIDENTS.cardKit);
  }

  apply(remedy: Remedy, step: Step, failure: CallFailure): void {
    const { post, message, page } = step;
    const change = (fields: Partial<StoredMessage>): void => this.#store.changeMessage(message.id, fields);
    // A card entity that was never sent is cheaper to create again than to correct.
    const unseen = message.messageId === null && message.doubtSince === null;
    const becomes = (form: StoredMessage["form"], frozen: boolean): void =>
      message.messageId === null
        ? change({ form, cardId: null })
        : this.#store.replaceMessage(message, { frozen }, form);
    switch (remedy) {
      case "hold": {
        const incident = CODES.quota.has(failure.code) ? INCIDENTS.quota : INCIDENTS.setup;
        const cause = explain(failure, "im:message:send_as_bot").explanation;
        const alert = phraseOf(FEISHU_WORDING, (say, language) => say.alert.held(cause[language]));
        this.#tell(step, incident, alert);
        break;
      }
      case "skip_sequence":
        change({ sequence: message.sequence * 2 + SEQUENCE_LEAP });
        break;
      case "reopen_stream":
        change({ streamingSince: 0 });
        break;
      case "without_cardkit": {
        this.#cardKitRefusedAt = this.#clock.monotonic();
        change({ form: "inline", cardId: null });
        const alert = phraseOf(FEISHU_WORDING, (say) =>
          say.alert.noStreaming(say.failure.missingScope("cardkit:card:write")),
        );
        this.#tell(step, INCIDENTS.cardKit, alert);
        break;
      }
      case "mask_contacts":
      case "mask_numbers":
        this.#store.changePost(post.id, { masked: true });
        // An entity that the audit refuses cannot have arrived in an earlier try.
        if (message.messageId === null) change({ cardId: null });
        break;
      case "redirect":
        this.#store.changePost(post.id, { to: fallbackOf(this.#store, post) ?? post.to });
        break;
      case "send_afresh": {
        // The old entity is then closed as a leftover, in case it did arrive.
        const form = step.ordinal === 0 && page.kind === "card" && page.working ? "entity" : "inline";
        this.#store.replaceMessage(message, { messageId: "", doubtSince: null }, form);
        break;
      }
      case "as_inline":
        becomes("inline", false);
        break;
      case "assume_sent":
        change({ messageId: "", doubtSince: null });
        break;
      case "new_card":
        becomes("inline", true);
        break;
      case "as_text":
        becomes("text", message.form === "text");
        break;
      case "notice":
        change({ refused: page.digest, ...(message.messageId === null && { form: "text", cardId: null }) });
        this.#reportLoss(step, failure);
        break;
      case "freeze":
        change({ frozen: true });
        break;
      case "without_charts":
      case "drop":
        if (unseen) change({ cardId: null });
        break;
      case "give_up":
        this.#reportLoss(step, failure);
        break;
    }
  }

  /** Alerts the owners at most once a day for each error code. */
  reportDelay(step: Step, failure: CallFailure): void {
    const cause = explain(failure).explanation;
    const alert = phraseOf(FEISHU_WORDING, (say, language) => say.alert.delayed(step.post.chat, cause[language]));
    this.#tell(step, `feishu:delayed:${failure.code}:${beijingDay(this.#clock.now())}`, alert);
  }

  /** Alerts the owners at most once a day for each chat and error code. */
  #reportLoss(step: Step, failure: CallFailure): void {
    const { chat, id } = step.post;
    const cause = explain(failure).explanation;
    const alert = phraseOf(FEISHU_WORDING, (say, language) => say.alert.undelivered(chat, id, cause[language]));
    this.#tell(step, `feishu:undelivered:${chat}:${failure.code}:${beijingDay(this.#clock.now())}`, alert);
  }

  /** Alerts are posts to a person, so a failure of such a post raises no alert: that would loop. */
  #tell({ post }: Step, incident: string, message: Phrase): void {
    if (!("user" in post.to)) this.#alerts.raise(incident, message);
  }
}
