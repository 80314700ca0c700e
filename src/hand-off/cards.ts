import type { Challenge } from "../advisors/transport.ts";
import type { Block, Button, View } from "../chat/view.ts";
import { titleIn } from "../reasoning/availability.ts";
import type { Language } from "../support/language.ts";
import type { HelpRequest } from "./port.ts";
import { HAND_OFF_WORDING } from "./wording.ts";

export const TRIES = 3;

/** Why a question stopped waiting while its challenge was still open. */
export type Departure = "timeout" | "skipped" | "cannot_help" | "stopped";

export type Ending = "solved" | "withdrawn" | "replaced" | "expired" | "restarted";

export interface ChallengeState {
  advisor: HelpRequest["advisor"];
  kind: Challenge["kind"];
  image?: string;
  wrongCodes: number;
  /** It cannot be passed from a chat, only in the window that `xiaren login` opens. */
  needsWindow: boolean;
}

export interface CardState {
  id: string;
  language: Language;
  /** An owner's card is in their direct chat. */
  audience: "asker" | "owner";
  /** A question is waiting that this card's reader may skip. */
  waiting: boolean;
  departure?: Departure;
}

export function closedView(advisorTitle: string, ending: Ending, language: Language): View {
  const say = HAND_OFF_WORDING[language];
  const solved = ending === "solved";
  return {
    header: {
      title: `${advisorTitle} · ${solved ? say.solvedTitle : say.closedTitle}`,
      tone: solved ? "green" : "grey",
    },
    blocks: [{ kind: "text", text: say.endings[ending] }],
  };
}

export function openView(challenge: ChallengeState, card: CardState): View {
  const { advisor, kind, image, wrongCodes, needsWindow } = challenge;
  const say = HAND_OFF_WORDING[card.language];
  const text = (words: string, style?: "strong" | "note"): Block => ({ kind: "text", text: words, style });
  const button = (command: string, label: string): Button => ({ label, action: { command, argument: card.id } });
  const canHelp = card.audience === "owner" || (kind === "picture" && !needsWindow);
  const advisorTitle = titleIn(card.language, advisor);
  const blocks = [text(`${advisorTitle} ${say.demands[kind]}`)];

  if (wrongCodes >= TRIES) blocks.push(text(say.outOfTries(TRIES)));
  if (!canHelp) {
    blocks.push(text(say.ownersTold));
  } else if (!needsWindow) {
    if (wrongCodes > 0) blocks.push(text(say.triesLeft(TRIES - wrongCodes), "strong"));
    if (image) blocks.push({ kind: "image", key: image, alt: kind === "qr" ? say.qrAlt : say.captchaAlt });
    if (kind !== "qr") {
      const submit: Button = { ...button("code", say.submit), style: "primary" };
      blocks.push({ kind: "form", placeholder: say.placeholder, submit }, text(say.orByCommand, "note"));
    }
  }
  if (card.audience === "owner") {
    const command = `xiaren login ${advisor.id}`;
    blocks.push(needsWindow ? text(say.useWindow(command)) : text(say.orUseWindow(command), "note"));
  }
  if (card.departure) blocks.push(text(say.departures[card.departure]));
  if (card.waiting) blocks.push(text(say.waiting, "note"), { kind: "buttons", buttons: [button("skip", say.skip)] });
  else if (canHelp) blocks.push(text(say.helpsLater(advisorTitle), "note"));
  const title = canHelp ? say.titles[kind] : say.ownerNeededTitle(advisorTitle);
  return { header: { title, tone: "orange" }, blocks };
}
