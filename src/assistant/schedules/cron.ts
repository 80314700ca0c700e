// Cron rules. Load this with `import()`: most bots never need its libraries.
import { Cron } from "croner";
import cronstrue from "cronstrue";
import "cronstrue/locales/zh_CN.js";
import { DAY, MINUTE } from "../../support/clock.ts";
import type { Language } from "../../support/language.ts";
import { LIMITS } from "../../support/limits.ts";
import { fail, ok, type Result } from "../../support/result.ts";
import { localTime } from "../../support/time-zone.ts";
import { SCHEDULE_WORDING } from "./wording.ts";

// With `no-wildcard`, "0 2,14 * * *" runs once on the nights when the clocks change, as "0 2 * * *" does.
const READING = { mode: "5-part", sloppyRanges: true, fixedTimeRule: "no-wildcard" } as const;

// The library would also take a date, or a nickname such as `@reboot`.
const FIVE_FIELDS = /^[\w*,/?#-]+( [\w*,/?#-]+){4}$/;

export const timesAfter = (cron: string, timezone: string, after: number, count: number): number[] =>
  new Cron(cron, { ...READING, timezone }).nextRuns(count, new Date(after)).map(Number);

/** Two times of day that follow each other too closely, also over midnight. */
function tooClose(cron: string): [string, string] | undefined {
  const [minutes, hours] = cron.split(" ");
  const daily = new Cron(`${minutes} ${hours} * * *`, { ...READING, utcOffset: 0 });
  const times = daily.nextRuns(DAY / LIMITS.scheduleGapMs + 1, new Date(DAY - MINUTE)).map(Number);
  const second = times.findIndex((at, index) => at - (times[index - 1] ?? 0) < LIMITS.scheduleGapMs);
  const timeOfDay = (index: number): string => localTime(times[index] ?? 0, "UTC").slice(11);
  return second < 0 ? undefined : [timeOfDay(second - 1), timeOfDay(second)];
}

export interface Rule {
  cron: string;
  inWords: string;
  /** The first few times. */
  times: number[];
}

/** The failure is a sentence that says what to change. */
export function readRule(text: string, zone: string, now: number, language: Language): Result<Rule, string> {
  const { refusal, locale, tidyRule } = SCHEDULE_WORDING[language];
  const cron = text.trim().split(/\s+/).join(" ");
  if (!FIVE_FIELDS.test(cron)) return fail(refusal.unreadableRule(cron));
  try {
    const times = timesAfter(cron, zone, now, 3);
    if (times.length === 0) return fail(refusal.never(cron));
    const close = tooClose(cron);
    if (close) return fail(refusal.tooOften(...close));
    const inWords = tidyRule(cronstrue.toString(cron, { locale, use24HourTimeFormat: true, verbose: true }));
    return ok({ cron, inWords, times });
  } catch {
    return fail(refusal.unreadableRule(cron));
  }
}
