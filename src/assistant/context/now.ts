import type { ScheduledRun } from "../../store/task-state.ts";
import { localDay, localTime, weekdayOf, zoneInWords } from "../../support/time-zone.ts";
import type { TaskHandle } from "../task/handle.ts";
import type { ContextItem } from "./item.ts";

/** Models cannot work out the weekday. */
export function timeItem(now: number, zone: string): ContextItem {
  const text = `${weekdayOf(now, zone, "en")} ${localTime(now, zone)}, ${zoneInWords(zone, "en")}`;
  return { source: "clock", label: "Now", text, mayLeave: true };
}

function describeRun({ setAt, cron, lastRanAt, late }: ScheduledRun, zone: string): string {
  const since = lastRanAt
    ? `It was last answered at ${localTime(lastRanAt, zone)}, so what is new is what came after that, unless it names a period.`
    : "It has not been answered before.";
  return [
    `The user's message is not being typed now: they scheduled it on ${localDay(setAt, zone)}, and the schedule is running now.`,
    cron && `It repeats by the cron rule "${cron}". ${since}`,
    late && `It was due at ${localTime(late.dueAt, zone)} and is late; words such as "today" count from then.`,
    "The timing is taken care of. What is wanted is the result itself, and nobody may be there to answer a question back.",
  ]
    .filter(Boolean)
    .join(" ");
}

/** It goes last, so that all before it can come from a vendor's cache. */
export function nowItem({ task, services }: TaskHandle, now: number = services.clock.now()): ContextItem {
  const { timeZone } = services.settings;
  const item = timeItem(now, timeZone);
  const { scheduled } = task.request;
  return scheduled ? { ...item, text: `${item.text}. ${describeRun(scheduled, timeZone)}` } : item;
}
