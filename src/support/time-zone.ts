// Times as people read them in a zone, which is given by its IANA name.
import { BEIJING_OFFSET_MS, DAY, MINUTE } from "./clock.ts";
import type { Language } from "./language.ts";
import { TIME_ZONE_WORDING } from "./time-zone-wording.ts";

/** The default. It is worked out without `Intl`, whose zone data costs several megabytes. */
export const BEIJING = "Asia/Shanghai";

const formats = new Map<string, Intl.DateTimeFormat>();

function formatOf(timeZone: string): Intl.DateTimeFormat {
  const format = formats.get(timeZone) ?? new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "longOffset" });
  formats.set(timeZone, format);
  return format;
}

/** Offsets and abbreviations are refused: `CST` is Chicago to `Intl`, and `Etc/GMT+8` lies west of Greenwich. */
export function isTimeZone(name: string): boolean {
  if (!/^(UTC|(?!Etc\/GMT)[a-z]+\/[\w/+-]+)$/i.test(name)) return false;
  try {
    return name === BEIJING || Boolean(formatOf(name));
  } catch {
    return false;
  }
}

function offsetAt(at: number, zone: string): number {
  if (zone === BEIJING) return BEIJING_OFFSET_MS;
  const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d\d):(\d\d)/.exec(formatOf(zone).format(at)) ?? [];
  return (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * MINUTE;
}

/** `2026-01-31 14:05`. */
export const localTime = (at: number, zone: string): string =>
  new Date(at + offsetAt(at, zone)).toISOString().slice(0, 16).replace("T", " ");

export const localDay = (at: number, zone: string): string => localTime(at, zone).slice(0, 10);

/** By the calendar, since a day on which the clocks change is not 24 hours long. */
export const daysAgo = (days: number, now: number, zone: string): string =>
  new Date(Date.parse(localDay(now, zone)) - days * DAY).toISOString().slice(0, 10);

export const weekdayOf = (at: number, zone: string, language: Language): string =>
  TIME_ZONE_WORDING[language].weekdays[new Date(localDay(at, zone)).getUTCDay()] ?? "";

/** `Beijing time`, or `Europe/Berlin time`. */
export const zoneInWords = (zone: string, language: Language): string =>
  zone === BEIJING ? TIME_ZONE_WORDING[language].beijing : TIME_ZONE_WORDING[language].other(zone);

/** A time that daylight saving repeats is the first of the two, and one that it skips moves on with the clocks. */
function instantOf(onTheWall: number, zone: string): number {
  const [before, after] = [offsetAt(onTheWall - DAY, zone), offsetAt(onTheWall + DAY, zone)];
  return onTheWall - ([before, after].find((offset) => offsetAt(onTheWall - offset, zone) === offset) ?? before);
}

const TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?)?$/;

/** An ISO time, in `zone` unless it has an offset. A bare day stands for `timeOfDay` on it. */
export function readTime(text: string, zone: string, timeOfDay: string): number | undefined {
  const [, day = "", time = timeOfDay, offset] = TIME.exec(text.trim()) ?? [];
  const at = Date.parse(`${day}T${time}${offset ?? "Z"}`);
  // `Date` takes 30 February for a day in March.
  if (!day || Number.isNaN(at) || !new Date(day).toISOString().startsWith(day)) return undefined;
  return offset ? at : instantOf(at, zone);
}
