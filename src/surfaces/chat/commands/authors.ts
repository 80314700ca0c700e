import type { Services } from "../../../assistant/task/services.ts";
import { SECOND, withDeadline } from "../../../support/clock.ts";
import type { Invocation } from "../command.ts";
import { NOTES_WORDING } from "./notes-wording.ts";

const NAMES_MS = 3 * SECOND;

/** What to call each one's author. One whose name cannot be had, such as one who has left, is shown by id. */
export async function authorNames(
  { chatHistory, clock }: Services,
  written: { author: string }[],
  { chat, user, language }: Invocation,
): Promise<(author: string) => string> {
  const others = written.map(({ author }) => author).filter((author) => author !== user);
  const names =
    chatHistory &&
    (await withDeadline(clock, NAMES_MS, undefined, (signal) => chatHistory.names(chat, others, signal)));
  return (author) => (author === user ? NOTES_WORDING[language].you : (names?.ok && names.value.get(author)) || author);
}
