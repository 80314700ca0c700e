import type { ChatClick, ChatEvent, ChatMessage, Toast } from "../chat/events.ts";
import { sentence } from "../chat/view.ts";
import type { Language, Phrase } from "../support/language.ts";
import { LIMITS } from "../support/limits.ts";
import { messageOf } from "../support/result.ts";
import { asksForCode, type Person, recipientOf, type Showing, skipAmong } from "./answers.ts";
import { OpenRequest, type Surroundings } from "./open-request.ts";
import { REPLIES } from "./phrases.ts";
import { readTyped, tidyCode } from "./typed.ts";

export type Kept = { toast?: Toast };

const languageAmong = (showings: Showing[]): Language => showings.at(-1)?.card.language ?? "zh";

/** Takes the events that answer one of the `open` cards, or that could hold a code. */
export function intercept(event: ChatEvent, open: Showing[], around: Surroundings): Kept | undefined {
  if (event.type !== "click" && event.type !== "message") return undefined;
  const { outbox, ledger, owners, log } = around;
  const person: Person = { user: event.sender, isOwner: owners.includes(event.sender) };
  const isBefore = ({ card }: Showing, direct: boolean): boolean =>
    card.asker ? card.asker.chat === event.chat : direct && card.user === person.user;

  /** Returns the refusal, if there is one. */
  function enter(code: string, showings: Showing[], onWrong?: () => void): Phrase | undefined {
    const recipient = recipientOf(showings, person);
    if (!(recipient instanceof OpenRequest)) return recipient;
    if (!code) return REPLIES.empty;
    recipient
      .submit(code)
      .then((mayTryAgain) => mayTryAgain && onWrong?.())
      .catch((error: unknown) => log.warn({ reason: messageOf(error) }, "Could not say that a code was wrong"));
    return undefined;
  }

  function click({ id, sender, action, input }: ChatClick): Kept | undefined {
    const isSkip = action.command === "skip" && action.argument.startsWith("help-");
    if (!isSkip && action.command !== "code") return undefined;
    if (ledger.wasWithheld(id)) return {};
    ledger.withhold({ id, sender });
    // An owner's card was sent to their direct chat, so that is where a click on it comes from.
    const showings = open.filter((showing) => showing.card.id === action.argument && isBefore(showing, true));
    const said = isSkip ? skipAmong(showings, person) : (enter(tidyCode(input ?? ""), showings) ?? REPLIES.checking);
    const tone = said === REPLIES.checking || said === REPLIES.skipped ? "info" : "warning";
    return { toast: { tone, text: said[languageAmong(showings)] } };
  }

  function message({ id, chat, sender, text, direct, mentions, parent }: ChatMessage): Kept | undefined {
    const typed = readTyped(text);
    if (!typed) return undefined;
    if (ledger.wasWithheld(id)) return {};
    const before = open.filter((showing) => isBefore(showing, direct));
    if (typed.kind === "bare" && !before.some(asksForCode)) return undefined;
    // Only here is it known that a chat is an owner's direct one; any other `/skip` is an ordinary command.
    if (typed.kind === "skip" && before.every(({ card }) => card.asker)) return undefined;
    const isFlood = ledger.withhold({ id, sender }) > LIMITS.messagesPerMinute;
    const quoted = parent === undefined ? undefined : outbox.postOf(chat, parent);
    const pointedAt = before.filter(({ card }) => card.id === quoted?.id);
    const showings = pointedAt.length > 0 ? pointedAt : before;
    const reply = (phrase: Phrase): void => {
      const view = sentence(phrase[languageAmong(showings)]);
      if (!isFlood) outbox.post({ id: `code-${id}`, chat, to: { replyTo: id }, content: { kind: "view", view } });
    };
    const said =
      typed.kind === "skip" ? skipAmong(showings, person) : enter(typed.code, showings, () => reply(REPLIES.wrong));
    // A word that someone said to the group, and not to the bot, needs no refusal.
    const isAside = typed.kind === "bare" && !direct && mentions.length === 0 && !quoted;
    if (said && !isAside) reply(said);
    return {};
  }

  return event.type === "click" ? click(event) : message(event);
}
