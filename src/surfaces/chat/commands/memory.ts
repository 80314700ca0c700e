import { forgetTask } from "../../../assistant/actions/end.ts";
import { scheduleIdIn } from "../../../assistant/schedules/run-id.ts";
import { TaskHandle } from "../../../assistant/task/handle.ts";
import type { Services } from "../../../assistant/task/services.ts";
import type { Block } from "../../../chat/view.ts";
import type { MemoryEntry } from "../../../store/memory.ts";
import { noteIdIn } from "../../../store/notes.ts";
import type { Schedule } from "../../../store/schedules.ts";
import { type Language, phraseOf } from "../../../support/language.ts";
import { localDay } from "../../../support/time-zone.ts";
import { idIn } from "../aim.ts";
import type { Command } from "../command.ts";
import { changing } from "./changing.ts";
import { MEMORY_WORDING } from "./memory-wording.ts";
import { forgetNote, listNotes, notesMatching } from "./notes.ts";

const SHOWN = 8;

const show = (
  { subject, snippet, source, kind, at, task }: MemoryEntry,
  correction: string | undefined,
  language: Language,
  zone: string,
): Block[] => [
  { kind: "lines", title: subject, lines: [[snippet]] },
  {
    kind: "text",
    style: "note",
    text: `${source} · ${MEMORY_WORDING[language].kind[kind]} · ${localDay(at, zone)} · ${task}${correction ? MEMORY_WORDING[language].correctedBy(correction) : ""}`,
  },
];

const memory = (services: Services): Command => ({
  name: "memory",
  aliases: ["记忆"],
  summary: phraseOf(MEMORY_WORDING, (say) => say.summary),
  run(invocation) {
    const { memory, recall } = services;
    const { chat, argument, language } = invocation;
    const notes = notesMatching(services, invocation);
    const entries = argument ? memory.search(chat, argument, SHOWN) : memory.recent(chat, SHOWN);
    if (entries.length + notes.length === 0) return { tone: "info", text: MEMORY_WORDING[language].nothingFound };
    const header = { tone: "blue", title: MEMORY_WORDING[language].title } as const;
    const blocks = entries.flatMap((entry) =>
      show(entry, recall.correctionOf(chat, entry.task), language, services.settings.timeZone),
    );
    if (notes.length === 0) return { header, blocks };
    return listNotes(services, notes, invocation).then((listed) => ({ header, blocks: [listed, ...blocks] }));
  },
});

function forget(services: Services, onForgotten: (task: string) => void): Command {
  const erase = (handle: TaskHandle): void => {
    forgetTask(handle);
    onForgotten(handle.task.id);
  };
  const staying = (chat: string, language: Language, isMeant: (schedule: Schedule) => boolean): string => {
    const count = services.schedules.list({ chat }).filter(isMeant).length;
    return count > 0 ? MEMORY_WORDING[language].schedulesStay(count) : "";
  };
  const forgetOne = changing(services, (handle, { language }) => {
    const { task } = handle;
    erase(handle);
    const stays = staying(
      task.chat,
      language,
      ({ id, madeBy }) => task.id === madeBy || id === scheduleIdIn(task.originId),
    );
    return { tone: "success", text: MEMORY_WORDING[language].forgotOne(task.id) + stays };
  });
  return {
    name: "forget",
    aliases: ["忘记", "忘掉"],
    summary: phraseOf(MEMORY_WORDING, (say) => say.forgetSummary),
    run(invocation) {
      const { chat, user, argument, language } = invocation;
      const note = noteIdIn(argument);
      if (note) return forgetNote(services, note, invocation);
      if (!argument || idIn(argument)) return forgetOne(invocation);
      if (!/^(all|全部)$/i.test(argument)) {
        return { tone: "warning", text: MEMORY_WORDING[language].forgetWhat };
      }
      const ids = services.tasks.idsIn(chat, user);
      for (const id of ids) {
        const task = services.tasks.get({ chat }, id);
        if (task) erase(new TaskHandle(services, task));
      }
      const stays = staying(chat, language, ({ author }) => author === user);
      return { tone: "success", text: MEMORY_WORDING[language].forgotAll(ids.length) + stays };
    },
  };
}

export const memoryCommands = (services: Services, onForgotten: (task: string) => void): Command[] => [
  memory(services),
  forget(services, onForgotten),
];
