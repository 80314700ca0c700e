import type { View } from "../../chat/view.ts";
import { TaskHandle } from "../task/handle.ts";
import type { Services } from "../task/services.ts";
import { plainView, restingView } from "./result.ts";
import { consultingView, draftingView } from "./working.ts";

/** A task's card, from its stored state. Undefined once the task is forgotten. */
export function viewOfTask(services: Services, chat: string, id: string): View | undefined {
  const task = services.tasks.get({ chat }, id);
  if (!task) return undefined;
  const handle = new TaskHandle(services, task);
  if (task.status === "running") return task.state.round ? consultingView(handle) : draftingView(handle);
  const isPlain = task.status === "done" && task.state.round?.triggers.length === 0;
  return isPlain ? plainView(handle) : restingView(handle);
}
