import type { Block, View } from "../../chat/view.ts";
import { finalDecision } from "../actions/reconsider.ts";
import { TaskHandle } from "../task/handle.ts";
import type { Services } from "../task/services.ts";
import { markedIfCorrected } from "./corrected.ts";
import { withHeard } from "./heard.ts";
import { progressOf } from "./progress.ts";
import { plainView, resultView } from "./result.ts";
import { withSchedule } from "./schedules.ts";
import { withSources } from "./sources.ts";
import { consultingView, draftingView } from "./working.ts";

/** A task's card, from its stored state. Undefined once the task is forgotten. */
export function viewOfTask(services: Services, chat: string, id: string): View | undefined {
  const task = services.tasks.get({ chat }, id);
  if (!task) return undefined;
  const handle = new TaskHandle(services, task);
  return withSchedule(handle, withHeard(handle, withSources(handle, viewOf(handle))));
}

function viewOf(handle: TaskHandle): View {
  const { task } = handle;
  if (task.status === "running") return task.state.round ? consultingView(handle) : draftingView(handle);
  return markedIfCorrected(handle, finalDecision(handle)?.basis === "draft" ? plainView(handle) : resultView(handle));
}

/** The step and the newest marker that a running task's card shows. Empty for any other task. */
export function progressOfTask(services: Services, chat: string, id: string): Block[] {
  const task = services.tasks.get({ chat }, id);
  if (task?.status !== "running") return [];
  const { title, blocks } = progressOf(new TaskHandle(services, task), services.consultations.markersOf(id));
  return [
    { kind: "text", text: title },
    ...blocks.map((block): Block => (block.kind === "lines" ? { ...block, isMarkers: true } : block)),
  ];
}
