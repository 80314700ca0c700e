// A workbook stores a date as a number of days, and only the cell's format says that it is one.
import { DAY } from "../../support/clock.ts";
import { dateOfDayCount } from "../tables/dates.ts";
import type { OfficePackage } from "./package.ts";

/** `digits` pads an id with zeros, as the format `000000` does. */
export type CellFormat = "date" | "time" | { digits: number } | undefined;

/** The formats that a workbook need not spell out. Those from 27 on are East Asian. */
const BUILT_IN_DATES = [14, 15, 16, 17, 22, 27, 28, 29, 30, 31, 36, 50, 51, 52, 53, 54, 57, 58];
const BUILT_IN_TIMES = [18, 19, 20, 21, 32, 33, 34, 35, 45, 46, 47, 55, 56];
const DAYS_BEFORE_9999 = 2_957_000;

function formatOf(id: number, code: string | undefined): CellFormat {
  if (code === undefined)
    return BUILT_IN_DATES.includes(id) ? "date" : BUILT_IN_TIMES.includes(id) ? "time" : undefined;
  if (/^00+$/.test(code)) return { digits: Math.min(code.length, 30) };
  const letters = code.replace(/"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]|General/gi, "");
  if (/[yd]/i.test(letters)) return "date";
  if (/[hs]/i.test(letters)) return "time";
  return /m/i.test(letters) ? "date" : undefined;
}

/** By the index that a cell names as its style. */
export async function readFormats(file: OfficePackage, path: string): Promise<CellFormat[]> {
  const codes = new Map<number, string | undefined>();
  const formats: CellFormat[] = [];
  let inCellFormats = false;
  await file.visit(path, {
    open(name, attribute) {
      const id = Number(attribute("numFmtId"));
      if (name === "numFmt") codes.set(id, attribute("formatCode"));
      else if (name === "cellXfs") inCellFormats = true;
      else if (name === "xf" && inCellFormats) formats.push(formatOf(id, codes.get(id)));
    },
    close(name) {
      if (name === "cellXfs") inCellFormats = false;
    },
  });
  return formats;
}

export function formatted(value: number, format: CellFormat, epoch: 1900 | 1904): string | number {
  if (!format || value < 0) return value;
  if (typeof format === "object") return Number.isInteger(value) ? String(value).padStart(format.digits, "0") : value;
  if (value > DAYS_BEFORE_9999) return value;
  // A time of day can hide a whole date; a duration is never that long.
  if (format === "date" || value > 10_000) return dateOfDayCount(value, epoch);
  const seconds = Math.round((value * DAY) / 1000);
  return [seconds / 3600, (seconds / 60) % 60, seconds % 60]
    .map((part) => String(Math.floor(part)).padStart(2, "0"))
    .join(":");
}
