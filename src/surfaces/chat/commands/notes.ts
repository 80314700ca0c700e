import { keepNote } from "../../../assistant/chat-tools/remember.ts";
import { CHAT_TOOL_WORDING } from "../../../assistant/chat-tools/wording.ts";
import { TaskHandle } from "../../../assistant/task/handle.ts";
import type { Services } from "../../../assistant/task/services.ts";
import type { Toast } from "../../../chat/events.ts";
import type { Block } from "../../../chat/view.ts";
import type { NoRoom, Note } from "../../../store/notes.ts";
import { phraseOf } from "../../../support/language.ts";
import type { Result } from "../../../support/result.ts";
import { localDay } from "../../../support/time-zone.ts";
import type { Command, Invocation } from "../command.ts";
import { authorNames } from "./authors.ts";
import { NOTES_WORDING } from "./notes-wording.ts";

const warning = (text: string): Toast => ({ tone: "warning", text });

function outcomeOf(added: Result<Note, NoRoom>, { language }: Invocation): Toast {
  const say = CHAT_TOOL_WORDING[language];
  return added.ok
    ? { tone: "success", text: say.noted(added.value.id, added.value.text) }
    : warning(say.noRoom(added.error));
}

/** The button under a note that the model proposed. Its argument is the task's id, a dot and the note's place. */
function confirm(services: Services, invocation: Invocation): Toast {
  const { chat, user, argument, language } = invocation;
  const task = invocation.task && services.tasks.get({ chat }, invocation.task.id);
  const proposed = task?.state.chatNotes?.[Number(argument.split(".")[1])];
  if (!task || !proposed) return warning(NOTES_WORDING[language].gone);
  if (task.asker !== user) return warning(NOTES_WORDING[language].onlyAsker);
  services.outbox.revise(task.id);
  return outcomeOf(keepNote(new TaskHandle(services, task), proposed.text), invocation);
}

export const rememberCommand = (services: Services): Command => ({
  name: "remember",
  aliases: ["记住", "备忘"],
  summary: phraseOf(NOTES_WORDING, (say) => say.summary),
  run(invocation) {
    const { chat, user: author, argument: text, people = [], click, language } = invocation;
    if (click) return confirm(services, invocation);
    if (!text) return warning(NOTES_WORDING[language].rememberWhat);
    return outcomeOf(services.notes.add({ chat, author, at: services.clock.now(), text, people }), invocation);
  },
});

export function forgetNote({ notes }: Services, id: string, { chat, user, isOwner, language }: Invocation): Toast {
  const say = NOTES_WORDING[language];
  const note = notes.ofChat(chat).find((one) => one.id === id);
  if (!note) return warning(say.noSuchNote(id));
  if (note.author !== user && !isOwner) return warning(say.notYours);
  notes.delete(chat, id);
  return { tone: "success", text: say.removed(id) };
}

/** The chat's notes that hold every word of the argument. */
export function notesMatching({ notes }: Services, { chat, argument }: Invocation): Note[] {
  const words = argument.toLowerCase().split(/\s+/);
  return notes.ofChat(chat).filter(({ text }) => words.every((word) => text.toLowerCase().includes(word)));
}

export async function listNotes(services: Services, notes: Note[], invocation: Invocation): Promise<Block> {
  const say = NOTES_WORDING[invocation.language];
  const nameOf = await authorNames(services, notes, invocation);
  const lines = notes.map(({ id, text, author, at }) => [
    `📌 ${text} · ${nameOf(author)} · ${localDay(at, services.settings.timeZone)} · ${id}`,
  ]);
  return { kind: "lines", title: say.title(notes.length), lines };
}
