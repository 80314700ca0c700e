import { beijingDay, beijingTime, type Clock } from "../../support/clock.ts";
import type { ContextItem } from "./item.ts";

const WEEKDAYS = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];

/** It goes last, so that all before it can come from a vendor's cache. Models cannot work out the weekday. */
export function nowItem(clock: Clock): ContextItem {
  const now = clock.now();
  const text = `${WEEKDAYS[new Date(beijingDay(now)).getUTCDay()]} ${beijingTime(now).slice(0, 16)}, Beijing time`;
  return { source: "clock", label: "Now", text, mayLeave: true };
}
