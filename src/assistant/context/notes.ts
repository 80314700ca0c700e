import { localDay } from "../../support/time-zone.ts";
import type { TaskHandle } from "../task/handle.ts";
import type { ContextItem } from "./item.ts";

/** One item, oldest note first, so that a new note leaves the start of the prompt as a vendor has cached it. */
export function noteItems({ task, services }: TaskHandle): ContextItem[] {
  const lines = services.notes
    .ofChat(task.chat)
    .map(({ at, text }) => `- (${localDay(at, services.settings.timeZone)}) ${text}`);
  const label = "This chat's notes: standing facts that its members asked to have kept in mind. The later one holds";
  return lines.length > 0 ? [{ source: "notes", label, text: lines.join("\n"), mayLeave: true }] : [];
}

export const peopleInNotes = ({ task, services }: TaskHandle): string[] =>
  services.notes.ofChat(task.chat).flatMap(({ people }) => people);
