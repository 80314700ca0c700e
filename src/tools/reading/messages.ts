import type { Attachment } from "../../chat/events.ts";
import type { FetchedMessage } from "../../chat/platform.ts";
import type { Language } from "../../support/language.ts";
import { READING_WORDING } from "./wording.ts";

/** The text may go on to advisors, so nobody's name or id is put into it. */
export const anonymousText = (text: string, language: Language): string =>
  text.replace(/@_user_\d+|@?\bo[un]_[0-9a-f]{32}\b/g, READING_WORDING[language].someone).trim();

export function nameOf({ kind, name, unreadable, cardPreview }: Attachment, language: Language): string {
  const say = READING_WORDING[language];
  if (unreadable) return [say.unreadable[unreadable].name, name].filter(Boolean).join(" ");
  return name || (cardPreview === undefined ? say.kinds[kind] : say.card);
}

/** The platform does not serve the pictures and files inside a forward, so they are only named. */
export function transcriptOf(messages: FetchedMessage[], language: Language): string {
  const lines = messages.map(({ text, attachments }, index) => {
    const named = attachments.map((attachment) => `[${nameOf(attachment, language)}]`);
    const said = [anonymousText(text, language), ...named].filter(Boolean).join(" ");
    return `${index + 1}. ${said || READING_WORDING[language].message.recalled}`;
  });
  return lines.join("\n");
}

/** Why the attachments of a card or a forward were not read, each reason once. */
export function whyUnread(attachments: Attachment[], language: Language): string | undefined {
  const say = READING_WORDING[language];
  const reasons = attachments.flatMap(({ kind, unreadable }) => {
    if (unreadable) return say.unreadable[unreadable].problem;
    return kind === "forward" ? [] : say.message.forwardedFiles;
  });
  return [...new Set(reasons)].join(" ") || undefined;
}
