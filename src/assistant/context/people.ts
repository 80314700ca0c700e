import { correctionOf } from "../task/corrections.ts";
import type { TaskHandle } from "../task/handle.ts";
import { colleaguesTasks } from "./colleagues.ts";
import { earlierTasks, historyOf } from "./conversation.ts";
import { peopleInNotes } from "./notes.ts";
import { peopleOf } from "./said.ts";

/** Every name that a task's draft may have been shown, and so may repeat. */
export function peopleKnownTo(handle: TaskHandle): string[] {
  const colleagues = colleaguesTasks(handle).flatMap((other) => [other, correctionOf(other) ?? other]);
  const tasks = [handle, ...earlierTasks(handle), ...historyOf(handle), ...colleagues];
  return [...new Set([...tasks.flatMap(({ task }) => peopleOf(task)), ...peopleInNotes(handle)])];
}
