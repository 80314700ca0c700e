import type { WithinBudget } from "../../models/model.ts";
import { type NoRoom, type Purpose, reachedLimit } from "../../settings/budget.ts";
import { fail } from "../../support/result.ts";
import { zoneInWords } from "../../support/time-zone.ts";
import type { TaskHandle } from "../task/handle.ts";
import type { PhaseWork } from "../task/phase-work.ts";
import { withReservation } from "./reserve.ts";
import { CALL_WORDING } from "./wording.ts";

const remedy = (handle: TaskHandle): string =>
  handle.say(CALL_WORDING).remedy(zoneInWords(handle.services.settings.timeZone, handle.task.language));

function explained(handle: TaskHandle, noRoom: NoRoom, purpose: Purpose): string {
  const say = handle.say(CALL_WORDING);
  return say.limit(noRoom) + (noRoom.isReserved ? say.reserved : say.stops[purpose] + remedy(handle));
}

/** Why today's budget allows no more of `purpose`, if it does not. */
export async function overBudget(handle: TaskHandle, purpose: Purpose): Promise<string | undefined> {
  const spent = await handle.services.shared.spentToday(handle.task.asker);
  const usedUp = purpose === "consulting" && reachedLimit(handle.policy, spent, "answering");
  const say = handle.say(CALL_WORDING);
  if (usedUp) return say.limit(usedUp) + say.spentAndNotConsulting + remedy(handle);
  const limit = reachedLimit(handle.policy, spent, purpose);
  return limit && explained(handle, { ...limit, isReserved: false }, purpose);
}

/** The card shows a wait for the budget, and the task's clock stands still for it. */
async function showWaiting({ services, task, conditions }: PhaseWork, wait: Promise<unknown>): Promise<void> {
  const { live, outbox } = services;
  live.awaitingBudget.add(task.id);
  outbox.redraw(task.id);
  await conditions.deadline.excluding(wait);
  live.awaitingBudget.delete(task.id);
  outbox.redraw(task.id);
}

/** Puts a task's paid calls on its asker's share of the budget. */
export function budgetFor(work: PhaseWork, purpose: Purpose, signal = work.signal): WithinBudget {
  return async (yuan, call) => {
    const claim = { yuan, purpose, user: work.task.asker, dailyBudgetYuan: work.policy.dailyBudgetYuan };
    const onWait = (wait: Promise<unknown>): void => void showWaiting(work, wait);
    const made = await withReservation(work.services, claim, { signal, onWait }, call);
    return made.ok ? made : fail(explained(work, made.error, purpose));
  };
}
