// A schedule in words, for cards and for the model.
import type { Block, Button } from "../../chat/view.ts";
import type { Schedule } from "../../store/schedules.ts";
import { MINUTE } from "../../support/clock.ts";
import type { Language } from "../../support/language.ts";
import { excerpt } from "../../support/text.ts";
import { localTime, weekdayOf, zoneInWords } from "../../support/time-zone.ts";
import { SCHEDULE_WORDING } from "./wording.ts";

const TOLD_CHARACTERS = 500;

type Setting = Pick<Schedule, "timeZone" | "language">;

export function timeInWords(at: number, { timeZone, language }: Setting): string {
  const [day = "", time = ""] = localTime(at, timeZone).split(" ");
  return SCHEDULE_WORDING[language].time(weekdayOf(at, timeZone, language), day, time);
}

export const titleOf = ({ kind, text, language }: Pick<Schedule, "kind" | "text" | "language">): string =>
  SCHEDULE_WORDING[language].titled(SCHEDULE_WORDING[language].kind[kind], text);

/** Its rule, or its one time, with the zone. */
export function whenOf(schedule: Setting & Pick<Schedule, "ruleInWords" | "dueAt">): string {
  const { ruleInWords, dueAt, timeZone, language } = schedule;
  const when = ruleInWords ?? timeInWords(dueAt, schedule);
  return SCHEDULE_WORDING[language].inZone(when, zoneInWords(timeZone, language));
}

/** Nothing for one that mentions its author alone. */
export const whomOf = ({ reminds, language }: Pick<Schedule, "reminds" | "language">): string[] =>
  reminds ? [SCHEDULE_WORDING[language].reminds(reminds.map(({ name }) => name))] : [];

/** One line, for the model. */
export function describeSchedule(schedule: Schedule, asker: string): string {
  const { id, author, status, cron } = schedule;
  const whose = author === asker ? "the user's" : "a colleague's";
  const title = titleOf({ ...schedule, text: excerpt(schedule.text, TOLD_CHARACTERS) });
  return [`${id} (${whose}, ${status})`, title, whenOf(schedule), cron ?? [], whomOf(schedule)].flat().join(" · ");
}

export const nextInWords = (times: number[], setting: Setting): string =>
  SCHEDULE_WORDING[setting.language].next(times.map((at) => timeInWords(at, setting)));

/** Undefined if a run that begins `now` is on time. */
export function latenessOf(schedule: Schedule, now: number): string | undefined {
  const { dueAt, cron, language } = schedule;
  const minutes = Math.floor((now - dueAt) / MINUTE);
  return minutes < 1
    ? undefined
    : SCHEDULE_WORDING[language].late(timeInWords(dueAt, schedule), minutes, cron !== null);
}

export const scheduleButton = (verb: "cancel" | "resume", id: string, language: Language): Button => ({
  label: SCHEDULE_WORDING[language][verb],
  action: { command: "schedules", argument: `${verb} ${id}` },
  style: "small",
});

export const cancelling = (id: string, language: Language): Block[] => [
  { kind: "buttons", buttons: [scheduleButton("cancel", id, language)] },
  { kind: "text", style: "note", text: SCHEDULE_WORDING[language].orType(`/schedules cancel ${id}`) },
];
