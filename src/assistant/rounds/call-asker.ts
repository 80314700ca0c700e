import { MINUTE } from "../../support/clock.ts";
import type { TaskHandle } from "../task/handle.ts";
import { ROUND_WORDING } from "./wording.ts";

const LONG_TASK_MS = MINUTE;

/** A card that changes notifies nobody, and after a minute the asker has looked away. */
export function callAsker(handle: TaskHandle, about: keyof (typeof ROUND_WORDING)["en"]["call"]): void {
  const { task, state, services } = handle;
  if (services.clock.now() - state.startedAt <= LONG_TASK_MS) return;
  const text = handle.say(ROUND_WORDING).call[about];
  handle.post(`${task.id}/call/${state.startedAt}`, {
    kind: "view",
    view: { blocks: [{ kind: "mention", user: task.asker, text }] },
  });
}
