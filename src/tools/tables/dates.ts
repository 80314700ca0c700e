import { DAY } from "../../support/clock.ts";

export type DateOrder = "dayFirst" | "monthFirst";

/** A date in its standard form, for each order in which it makes sense. */
export type WrittenDate = Partial<Record<DateOrder, string>>;

const LONGEST = 40;
const MONTHS = "january february march april may june july august september october november december".split(" ");
const TIME = /(?:T|,? +)(上午|下午)? ?(\d{1,2}):(\d\d)(?::(\d\d)(\.\d+)?)? ?([ap]m)? ?(Z|[+-]\d\d:?\d\d)?$/i;
const YEAR_FIRST = /^(\d{4}) ?[-/.年] ?(\d{1,2}) ?[-/.月] ?(\d{1,2}) ?[日号]?$/;
// With dots and a short year it could be a version.
const YEAR_LAST = /^(\d{1,2})[-/.](\d{1,2})(?:[-/.](?=\d{4})|[-/])(\d{4}|\d\d)$/;
const DAY_THEN_NAME = /^(\d{1,2})(?:st|nd|rd|th)?[- ]([a-z]{3,9})\.?[-, ]+(\d{4}|\d\d)$/i;
const NAME_THEN_DAY = /^([a-z]{3,9})\.? (\d{1,2})(?:st|nd|rd|th)?,? (\d{4})$/i;

const twoDigits = (value: number | string): string => String(value).padStart(2, "0");
const monthNamed = (name = ""): string => String(MONTHS.findIndex((one) => one.startsWith(name.toLowerCase())) + 1);

function dayOf(year = "", month = "", day = ""): string | undefined {
  // Excel's rule for a year of two digits.
  const fullYear = year.length === 2 ? `${Number(year) < 30 ? 20 : 19}${year}` : year;
  const text = `${fullYear}-${twoDigits(month)}-${twoDigits(day)}`;
  return new Date(`${text}T00:00:00Z`).getUTCDate() === Number(day) ? text : undefined;
}

function daysOf(text: string): (string | undefined)[] {
  const yearLast = YEAR_LAST.exec(text);
  if (yearLast) return [dayOf(yearLast[3], yearLast[2], yearLast[1]), dayOf(yearLast[3], yearLast[1], yearLast[2])];
  const [numeric, dayFirst, nameFirst] = [YEAR_FIRST, DAY_THEN_NAME, NAME_THEN_DAY].map((form) => form.exec(text));
  const day =
    (numeric && dayOf(numeric[1], numeric[2], numeric[3])) ??
    (dayFirst && dayOf(dayFirst[3], monthNamed(dayFirst[2]), dayFirst[1])) ??
    (nameFirst && dayOf(nameFirst[3], monthNamed(nameFirst[1]), nameFirst[2])) ??
    undefined;
  return [day, day];
}

function timeOf([, chineseHalf, hour, minute, second = "00", fraction = "", latinHalf, zone = ""]: string[]): string {
  const half = chineseHalf ?? latinHalf;
  const hours = half ? (Number(hour) % 12) + (/下午|pm/i.test(half) ? 12 : 0) : Number(hour);
  const time = ` ${twoDigits(hours)}:${minute}:${second}${Number(fraction) ? fraction : ""}${zone}`;
  return time === " 00:00:00" ? "" : time;
}

export function readDate(written: string): WrittenDate | undefined {
  if (written.length > LONGEST || written.length < 6) return undefined;
  const text = written.normalize("NFKC");
  const clock = TIME.exec(text);
  const [dayFirst, monthFirst] = daysOf(text.slice(0, clock?.index)).map(
    (day) => day && day + (clock ? timeOf(clock) : ""),
  );
  return dayFirst || monthFirst ? { dayFirst, monthFirst } : undefined;
}

const DAYS_BEFORE_1970 = { 1900: 25_569, 1904: 24_107 };

/** Spreadsheets count days from the start of `epoch`. Excel counts a 29 February 1900, which there was not. */
export const dateOfDayCount = (days: number, epoch: 1900 | 1904 = 1900): string =>
  dateText((days + Number(epoch === 1900 && days < 60) - DAYS_BEFORE_1970[epoch]) * DAY);

/** `ms` counts from 1970 on the wall clock of wherever the date is meant. */
export const dateText = (ms: number): string =>
  new Date(Math.round(ms / 1000) * 1000).toISOString().slice(0, 19).replace("T", " ").replace(" 00:00:00", "");
