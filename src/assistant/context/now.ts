import { localTime, weekdayOf, zoneInWords } from "../../support/time-zone.ts";
import type { TaskHandle } from "../task/handle.ts";
import type { ContextItem } from "./item.ts";

/** Models cannot work out the weekday. */
export function timeItem(now: number, zone: string): ContextItem {
  const text = `${weekdayOf(now, zone, "en")} ${localTime(now, zone)}, ${zoneInWords(zone, "en")}`;
  return { source: "clock", label: "Now", text, mayLeave: true };
}

/** It goes last, so that all before it can come from a vendor's cache. */
export function nowItem({ services }: TaskHandle): ContextItem {
  return timeItem(services.clock.now(), services.settings.timeZone);
}
