import type { Recollection } from "../../store/recall.ts";
import { localDay } from "../../support/time-zone.ts";
import type { TaskHandle } from "../task/handle.ts";
import type { ContextItem } from "./item.ts";
import { reportsKnowledge } from "./knowledge.ts";

const TASKS_RECALLED = 3;

/** What this chat has concluded on the question's topic before, once for each task. */
export function recollectionsOf(handle: TaskHandle): Recollection[] {
  const { task, services } = handle;
  // The page may have been changed, closed or removed since. If not, a search finds it.
  const isFromWiki = (found: Recollection): boolean => {
    const other = handle.other(found.task);
    return other !== undefined && reportsKnowledge(other);
  };
  // Its own entries can lead to another task only through a conclusion that has been corrected.
  const besides = handle.answer ? undefined : task.id;
  return services.recall
    .relevantTo(task.chat, task.request.text, TASKS_RECALLED + 1, besides)
    .filter((found) => found.task !== task.id && !isFromWiki(found))
    .slice(0, TASKS_RECALLED);
}

export function recalledItems(handle: TaskHandle): ContextItem[] {
  return recollectionsOf(handle).map(({ at, subject, text, status }) => ({
    source: "memory",
    label: `From this chat's memory of ${localDay(at, handle.services.settings.timeZone)}: an answer on "${subject}", ${status}`,
    text,
    mayLeave: false,
  }));
}
