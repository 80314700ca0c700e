import { type Purpose, reachedLimit } from "../../settings/budget.ts";
import type { TaskHandle } from "../task/handle.ts";
import { CALL_WORDING } from "./wording.ts";

/** Why today's budget allows no more of `purpose`, if it does not. */
export async function overBudget(handle: TaskHandle, purpose: Purpose): Promise<string | undefined> {
  const limit = reachedLimit(handle.policy, await handle.services.shared.spentToday(handle.task.asker), purpose);
  const say = handle.say(CALL_WORDING);
  return limit && say.limit(limit) + say.stops[purpose] + say.remedy;
}
