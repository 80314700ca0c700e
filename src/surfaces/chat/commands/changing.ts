import { TaskHandle } from "../../../assistant/task/handle.ts";
import type { Services } from "../../../assistant/task/services.ts";
import type { Toast } from "../../../chat/events.ts";
import { mayChange } from "../aim.ts";
import type { Command, Invocation } from "../command.ts";
import { CONTROL_WORDING } from "./control-wording.ts";

/** Runs `change` on the task that the command aims at, if it is there and is this person's to change. */
export function changing(
  services: Services,
  change: (handle: TaskHandle, invocation: Invocation) => Toast,
): Command["run"] {
  return (invocation) => {
    const say = CONTROL_WORDING[invocation.language];
    const task = invocation.task && services.tasks.get({ chat: invocation.chat }, invocation.task.id);
    if (!task) return { tone: "warning", text: say.noSuchTask };
    if (!mayChange(services, task, invocation.user)) return { tone: "warning", text: say.notYours };
    return change(new TaskHandle(services, task), invocation);
  };
}
