import type { ChatClick, ChatEvent, ChatMessage, Toast } from "../chat/events.ts";
import { replyingTo } from "../chat/outbox.ts";
import { sentence } from "../chat/view.ts";
import { LIMITS } from "../support/limits.ts";
import { messageOf } from "../support/result.ts";
import { type OpenCard, type Person, recipientOf, skipAmong } from "./answers.ts";
import { mayBeCodeFor } from "./bare-code.ts";
import { type HandOffParts, OpenRequest } from "./open-request.ts";
import { readTyped, tidyCode } from "./typed.ts";
import { HAND_OFF_WORDING, type Reply } from "./wording.ts";

export type Intercepted = { toast?: Toast };

const wordsOf = (reply: Reply, cards: OpenCard[]): string =>
  HAND_OFF_WORDING[cards.at(-1)?.card.language ?? "zh"].replies[reply];

/** Takes the events that answer one of `openCards`, or that could hold a code. */
export function intercept(
  event: ChatEvent,
  addressed: boolean,
  openCards: OpenCard[],
  parts: HandOffParts,
): Intercepted | undefined {
  if (event.type !== "click" && event.type !== "message") return undefined;
  const { outbox, store, owners, log } = parts;
  const person: Person = { user: event.sender, isOwner: owners.includes(event.sender) };
  const isVisible = ({ card }: OpenCard, direct: boolean): boolean =>
    card.asker ? card.asker.chat === event.chat : direct && card.user === person.user;

  /** Returns the refusal, if there is one. */
  function enter(code: string, cards: OpenCard[], onWrong?: () => void): Reply | undefined {
    const recipient = recipientOf(cards, person);
    if (!(recipient instanceof OpenRequest)) return recipient;
    if (!code) return "empty";
    recipient
      .submit(code)
      .then((mayTryAgain) => mayTryAgain && onWrong?.())
      .catch((error: unknown) => log.warn({ reason: messageOf(error) }, "Could not say that a code was wrong"));
    return undefined;
  }

  function click({ id, sender, action, input }: ChatClick): Intercepted | undefined {
    const isSkip = action.command === "skip" && action.argument.startsWith("help-");
    if (!isSkip && action.command !== "code") return undefined;
    if (store.wasWithheld(id)) return {};
    store.withhold({ id, sender });
    // An owner's card was sent to their direct chat, so that is where a click on it comes from.
    const cards = openCards.filter((open) => open.card.id === action.argument && isVisible(open, true));
    const said = isSkip ? skipAmong(cards, person) : (enter(tidyCode(input ?? ""), cards) ?? "checking");
    const tone = said === "checking" || said === "skipped" ? "info" : "warning";
    return { toast: { tone, text: wordsOf(said, cards) } };
  }

  function message({ id, chat, sender, text, direct, parent, thread }: ChatMessage): Intercepted | undefined {
    const typed = readTyped(text);
    if (!typed) return undefined;
    if (store.wasWithheld(id)) return {};
    const visible = openCards.filter((open) => isVisible(open, direct));
    // A `/skip` is taken here only in an owner's direct chat, which the ordinary command cannot recognise.
    if (typed.kind === "skip" && visible.every(({ card }) => card.asker)) return undefined;
    const quoted = parent === undefined ? undefined : outbox.postOf(chat, parent);
    const quotedCards = visible.filter(({ card }) => card.id === quoted?.id);
    const cards = quotedCards.length > 0 ? quotedCards : visible;
    if (typed.kind === "bare") {
      const shape = addressed && quotedCards.length > 0 ? "code" : typed.shape;
      if (shape === "word" && !addressed) return undefined;
      if (!cards.some((open) => mayBeCodeFor(open, shape, person))) return undefined;
    }
    const isFlood = store.withhold({ id, sender }) > LIMITS.messagesPerMinute;
    // A code that people tell each other is not tried. It is withheld so that quoting it cannot show it to a model.
    if (typed.kind === "bare" && !addressed) return {};
    const send = (reply: Reply): void => {
      const view = sentence(wordsOf(reply, cards));
      if (!isFlood)
        outbox.post({
          id: `code-${id}`,
          chat,
          to: replyingTo({ id, parent, thread }),
          content: { kind: "view", view },
        });
    };
    const onWrong = (): void => send(typed.kind === "bare" ? "wrongOrQuestion" : "wrong");
    const said = typed.kind === "skip" ? skipAmong(cards, person) : enter(typed.code, cards, onWrong);
    if (said) send(said);
    return {};
  }

  return event.type === "click" ? click(event) : message(event);
}
