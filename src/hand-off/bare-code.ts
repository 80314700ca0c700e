import { asksForCode, mayAct, type OpenCard, type Person } from "./answers.ts";
import type { Shape } from "./typed.ts";

/** A question is held up at this moment by a picture whose characters `person` may type. */
function isWaitingOn(open: OpenCard, person: Person): boolean {
  const { request, card } = open;
  const waits = card.asker ? card.resume !== undefined : request.waiting.length > 0;
  return waits && mayAct(open, person) && request.state.kind === "picture" && !request.state.needsWindow;
}

/**
 * Whether a word typed alone may be the code for this card. A request stays open for half an hour, so the less a
 * code is expected from this person, the more the word has to look like one. No model can be asked to judge,
 * because no model may see a code.
 */
export function mayBeCodeFor(open: OpenCard, shape: Shape, person: Person): boolean {
  if (!asksForCode(open)) return false;
  switch (shape) {
    case "code":
      return true;
    case "capitals":
      return open.request.state.kind === "picture" && open.card.departure !== "skipped";
    case "word":
      return isWaitingOn(open, person);
  }
}
