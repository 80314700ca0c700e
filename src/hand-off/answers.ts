import type { Phrase } from "../support/language.ts";
import type { Card, OpenRequest } from "./open-request.ts";
import { REPLIES } from "./phrases.ts";

/** A card, and the request that it shows. */
export interface Showing {
  request: OpenRequest;
  card: Card;
}

export interface Person {
  user: string;
  isOwner: boolean;
}

const mayAct = ({ card }: Showing, { user, isOwner }: Person): boolean => isOwner || card.user === user;

export const asksForCode = ({ request }: Showing): boolean => ["picture", "sms"].includes(request.state.kind);

/** The request that a code from `person` is for, among the cards before them, or why it is for none. */
export function recipientOf(showings: Showing[], person: Person): OpenRequest | Phrase {
  if (showings.length === 0) return REPLIES.nothingOpen;
  const forms = showings.filter((showing) => asksForCode(showing) && !showing.request.state.needsWindow);
  if (forms.length === 0) return REPLIES.takesNoCode;
  const inPlace = forms.filter(({ request, card }) => request.state.kind === "picture" || !card.asker);
  if (inPlace.length === 0) return REPLIES.privately;
  const allowed = inPlace.filter((showing) => mayAct(showing, person)).map(({ request }) => request);
  const urgent = allowed.filter((request) => request.waiting.length > 0);
  const [request, another] = new Set(urgent.length > 0 ? urgent : allowed);
  if (!request) return REPLIES.stranger;
  if (another) return REPLIES.ambiguous;
  return request.busy ? REPLIES.busy : request;
}

/** An owner's own card stands for every question that waits; among a chat's, their own questions come first. */
export function skipAmong(showings: Showing[], person: Person): Phrase {
  const waiting = showings.flatMap(({ request, card }) =>
    request.waiting.filter((each) => !card.asker || each === card).map((each) => ({ request, card: each })),
  );
  if (waiting.length === 0) return REPLIES.nothingToSkip;
  const own = waiting.filter(({ card }) => card.user === person.user);
  const chosen = own.length > 0 ? own : waiting.filter((showing) => mayAct(showing, person));
  for (const { request, card } of chosen) request.leave(card, "skipped");
  return chosen.length > 0 ? REPLIES.skipped : REPLIES.mayNotSkip;
}
