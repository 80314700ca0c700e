import type { FetchedMessage } from "../../chat/platform.ts";
import type { Language } from "../../support/language.ts";
import { READING_WORDING } from "./wording.ts";

/** The text may go on to advisors, so nobody's name or id is put into it. */
export const anonymousText = ({ text }: FetchedMessage, language: Language): string =>
  text.replace(/@_user_\d+|@?\bo[un]_[0-9a-f]{32}\b/g, READING_WORDING[language].someone).trim();

/** The platform does not serve the pictures and files inside a forward, so they are only named. */
export function transcriptOf(messages: FetchedMessage[], language: Language): string {
  const lines = messages.map((message, index) => {
    const named = message.attachments.map(({ kind, name }) => `[${name ?? READING_WORDING[language].kinds[kind]}]`);
    return [`${index + 1}.`, anonymousText(message, language), ...named].filter(Boolean).join(" ");
  });
  return lines.join("\n");
}
