// Listing and cancelling schedules in words. Without these, a model can only claim to have done it.
import { z } from "zod";
import type { Schedule } from "../../store/schedules.ts";
import type { ShownSchedule } from "../../store/task-state.ts";
import { LIMITS } from "../../support/limits.ts";
import { ok } from "../../support/result.ts";
import { defineTool, type ToolResult } from "../../tools/define-tool.ts";
import type { Tool } from "../../tools/tool.ts";
import { cancelSchedule, changeable } from "../schedules/cancel.ts";
import { describeSchedule, titleOf, whenOf } from "../schedules/describe.ts";
import { SCHEDULE_WORDING } from "../schedules/wording.ts";
import type { TaskHandle } from "../task/handle.ts";
import type { PhaseWork } from "../task/phase-work.ts";
import { onlyIfAsked } from "./only-if-asked.ts";
import { dropRefusal, refuse } from "./refusals.ts";

const ASKED = { action: "cancel, stop or change a reminder or a scheduled job", most: LIMITS.schedulesPerChat };
const CANCELLED = "Cancelled. The card shows which.";

export function showOnCard(handle: TaskHandle, shown: ShownSchedule): void {
  handle.patch({ schedules: [...(handle.state.schedules ?? []).filter(({ id }) => id !== shown.id), shown] });
}

/** A call that is repeated, by the model or after a crash, no longer finds the schedule itself. */
export const cancelledBy = ({ state }: TaskHandle, id: string): ShownSchedule | undefined =>
  state.schedules?.find((shown) => shown.id === id && shown.role === "cancelled");

export function cancelAndShow(handle: TaskHandle, schedule: Schedule, successor?: string): void {
  cancelSchedule(handle.services, schedule);
  showOnCard(handle, {
    id: schedule.id,
    title: titleOf(schedule),
    times: [whenOf(schedule)],
    role: "cancelled",
    successor,
  });
}

async function cancel(work: PhaseWork, id: string, run: string): Promise<ToolResult> {
  if (cancelledBy(work, id)) return ok(CANCELLED);
  const say = work.say(SCHEDULE_WORDING);
  const found = changeable(work.services, id, work.task);
  // Every refusal has the same title, as a further try names another id.
  const slip = { tool: CANCEL_SCHEDULE.name, title: "" };
  if (!found.ok) return work.commit(() => refuse(work, { ...slip, sentence: say.refusal.notCancelled(found.error) }));
  const making = { ...ASKED, title: say.toCancel(titleOf(found.value)), details: whenOf(found.value) };
  const held = await onlyIfAsked(work, run, making);
  return work.commit(() => {
    dropRefusal(work, slip.tool, slip.title);
    if (!held) cancelAndShow(work, found.value);
    return held ?? ok(CANCELLED);
  });
}

function list({ services, task }: TaskHandle): ToolResult {
  const lines = services.schedules.list({ chat: task.chat }).map((one) => describeSchedule(one, task.asker));
  return ok(lines.join("\n") || "There are none.");
}

export const LIST_SCHEDULES = {
  name: "list_schedules",
  description: "Lists this chat's reminders and scheduled questions, with their ids.",
  effect: "reads",
  input: z.object({}),
} as const;

export const CANCEL_SCHEDULE = {
  name: "cancel_schedule",
  description: "Cancels one. To change one, call schedule with replaces instead.",
  effect: "delivers",
  resumes: true,
  input: z.object({ id: z.string().trim() }),
} as const;

/** Offered only where there is something to list. */
export const changingTools = (work: PhaseWork): Tool[] =>
  work.services.schedules.hasAny(work.task.chat) || work.state.schedules || work.task.request.confirms
    ? [
        defineTool({ ...LIST_SCHEDULES, run: async () => list(work) }),
        defineTool({ ...CANCEL_SCHEDULE, run: ({ id }, { run }) => cancel(work, id, run) }),
      ]
    : [];
