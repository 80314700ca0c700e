import type { Database } from "../store/database.ts";
import { onAbort } from "../support/clock.ts";
import { type Showing, skipAmong } from "./answers.ts";
import { closedView } from "./cards.ts";
import { intercept } from "./intercept.ts";
import { Ledger } from "./ledger.ts";
import { OpenRequest, type Surroundings } from "./open-request.ts";
import type { HandOff, HelpRequest } from "./port.ts";

export type HandOffOptions = Omit<Surroundings, "ledger"> & { db: Database };

/** `start` closes the cards that an earlier run left open, and this run's own when `signal` is aborted. */
export function createHandOff({ db, ...options }: HandOffOptions): HandOff & { start(signal: AbortSignal): void } {
  const { outbox, clock, owners } = options;
  const ledger = new Ledger(db, clock);
  const around = { ...options, ledger };
  const latest = new Map<string, OpenRequest>();

  const showings = (): Showing[] =>
    [...latest.values()].flatMap((request) => (request.ended ? [] : request.cards.map((card) => ({ request, card }))));

  /** An advisor has one open request. One that nobody waits for gives way to a challenge that somebody will. */
  function requestFor(help: HelpRequest): OpenRequest {
    const { advisor, challenge, asker } = help;
    const open = latest.get(advisor.id);
    const willWait = asker !== undefined && (challenge.kind === "picture" || owners.includes(asker.user));
    if (open && !open.ended && (open.waiting.length > 0 || (!willWait && open.state.kind === challenge.kind))) {
      challenge.dismiss().catch(() => {});
      return open;
    }
    open?.end("replaced");
    const request = new OpenRequest(help, around);
    latest.set(advisor.id, request);
    return request;
  }

  return {
    start(signal) {
      const live = new Set(showings().map(({ card }) => card.id));
      for (const card of ledger.openCards().filter(({ id }) => !live.has(id))) {
        ledger.recordCard(card, false, () =>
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
    intercept: (event) => intercept(event, showings(), around),
    withheld: (message) => ledger.wasWithheld(message),
    skip: (chat, user) =>
      skipAmong(
        showings().filter(({ card }) => card.asker?.chat === chat),
        { user, isOwner: owners.includes(user) },
      ),
  };
}
