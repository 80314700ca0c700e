import type { Database } from "../store/database.ts";
import { onAbort } from "../support/clock.ts";
import { phraseOf } from "../support/language.ts";
import { type OpenCard, skipAmong } from "./answers.ts";
import { closedView } from "./cards.ts";
import { intercept } from "./intercept.ts";
import { type HandOffParts, OpenRequest } from "./open-request.ts";
import type { HandOff, HelpRequest } from "./port.ts";
import { HandOffStore } from "./store.ts";
import { HAND_OFF_WORDING } from "./wording.ts";

export type HandOffOptions = Omit<HandOffParts, "store"> & { db: Database };

/** `start` closes the cards that an earlier process left open, and this process's own when `signal` is aborted. */
export function createHandOff({ db, ...options }: HandOffOptions): HandOff & { start(signal: AbortSignal): void } {
  const { outbox, clock, owners } = options;
  const store = new HandOffStore(db, clock);
  const parts = { ...options, store };
  const latest = new Map<string, OpenRequest>();

  const openCards = (): OpenCard[] =>
    [...latest.values()].flatMap((request) => (request.ended ? [] : request.cards.map((card) => ({ request, card }))));

  /**
   * An advisor has one open request, which a new question joins. If no question waits for it, it is replaced when the
   * new question will wait or has met another kind of challenge.
   */
  function requestFor(help: HelpRequest): OpenRequest {
    const { advisor, challenge, asker } = help;
    const open = latest.get(advisor.id);
    const willWait = asker !== undefined && (challenge.kind === "picture" || owners.includes(asker.user));
    if (open && !open.ended && (open.waiting.length > 0 || (!willWait && open.state.kind === challenge.kind))) {
      challenge.dismiss().catch(() => {});
      return open;
    }
    open?.end("replaced");
    const request = new OpenRequest(help, parts);
    latest.set(advisor.id, request);
    return request;
  }

  return {
    start(signal) {
      const live = new Set(openCards().map(({ card }) => card.id));
      for (const card of store.openCards().filter(({ id }) => !live.has(id))) {
        store.recordCard(card, false, () =>
          outbox.revise(card.id, closedView(card.advisorTitle, "restarted", card.language)),
        );
      }
      onAbort(signal, () => {
        for (const request of latest.values()) request.end("restarted");
      });
    },
    async ask(help, signal) {
      const request = requestFor(help);
      return help.asker?.to ? request.join(help.asker, signal) : false;
    },
    intercept: (event, addressed) => intercept(event, addressed, openCards(), parts),
    withheld: (message) => store.wasWithheld(message),
    skip(chat, user) {
      const inChat = openCards().filter(({ card }) => card.asker?.chat === chat);
      const reply = skipAmong(inChat, { user, isOwner: owners.includes(user) });
      return phraseOf(HAND_OFF_WORDING, (say) => say.replies[reply]);
    },
  };
}
