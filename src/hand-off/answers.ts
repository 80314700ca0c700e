import type { HelpCard, OpenRequest } from "./open-request.ts";
import type { Reply } from "./wording.ts";

/** A card, and the request that it shows. */
export interface OpenCard {
  request: OpenRequest;
  card: HelpCard;
}

export interface Person {
  user: string;
  isOwner: boolean;
}

export const mayAct = ({ card }: OpenCard, { user, isOwner }: Person): boolean => isOwner || card.user === user;

export const asksForCode = ({ request }: OpenCard): boolean => ["picture", "sms"].includes(request.state.kind);

/** The request that a code from `person` is for, among the cards that they can see, or the reason to refuse it. */
export function recipientOf(cards: OpenCard[], person: Person): OpenRequest | Reply {
  if (cards.length === 0) return "nothingOpen";
  const forms = cards.filter((open) => asksForCode(open) && !open.request.state.needsWindow);
  if (forms.length === 0) return "takesNoCode";
  const inPlace = forms.filter(({ request, card }) => request.state.kind === "picture" || !card.asker);
  if (inPlace.length === 0) return "privately";
  const allowed = inPlace.filter((open) => mayAct(open, person)).map(({ request }) => request);
  const urgent = allowed.filter((request) => request.waiting.length > 0);
  const [request, another] = new Set(urgent.length > 0 ? urgent : allowed);
  if (!request) return "stranger";
  if (another) return "ambiguous";
  return request.busy ? "busy" : request;
}

/**
 * Skips the person's own waiting questions on these cards or, if they have none, all that they may skip. The card in
 * an owner's direct chat covers every question that waits for its request.
 */
export function skipAmong(cards: OpenCard[], person: Person): Reply {
  const waiting = cards.flatMap(({ request, card }) =>
    request.waiting.filter((each) => !card.asker || each === card).map((each) => ({ request, card: each })),
  );
  if (waiting.length === 0) return "nothingToSkip";
  const own = waiting.filter(({ card }) => card.user === person.user);
  const chosen = own.length > 0 ? own : waiting.filter((open) => mayAct(open, person));
  for (const { request, card } of chosen) request.leave(card, "skipped");
  return chosen.length > 0 ? "skipped" : "mayNotSkip";
}
