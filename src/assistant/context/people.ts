import { correctionOf } from "../task/corrections.ts";
import type { TaskHandle } from "../task/handle.ts";
import { colleaguesTasks } from "./colleagues.ts";
import { earlierTasks, historyOf } from "./conversation.ts";
import { peopleInNotes } from "./notes.ts";
import { recollectionsOf } from "./recall.ts";
import { peopleOf } from "./said.ts";

// Finding them takes a search of the memory, and a phase asks for each text that it sends out.
const namedInOtherTasks = new WeakMap<TaskHandle, string[]>();

function peopleInOtherTasks(handle: TaskHandle): string[] {
  const colleagues = colleaguesTasks(handle).flatMap((other) => [other, correctionOf(other) ?? other]);
  const recalled = recollectionsOf(handle).flatMap(({ task }) => handle.other(task) ?? []);
  return [...earlierTasks(handle), ...historyOf(handle), ...colleagues, ...recalled].flatMap(({ task }) =>
    peopleOf(task),
  );
}

/** Every name that a task's draft may have been shown, and so may repeat. */
export function peopleKnownTo(handle: TaskHandle): string[] {
  const others = namedInOtherTasks.get(handle) ?? peopleInOtherTasks(handle);
  namedInOtherTasks.set(handle, others);
  return [...new Set([...peopleOf(handle.task), ...others, ...peopleInNotes(handle)])];
}

/** Names that `text` repeats from other exchanges. Its task keeps them, as it stays in view for longer than those do. */
export const peopleRepeatedIn = (text: string, handle: TaskHandle, history: TaskHandle[]): string[] =>
  [...history, ...colleaguesTasks(handle)].flatMap(({ task }) => peopleOf(task)).filter((name) => text.includes(name));
