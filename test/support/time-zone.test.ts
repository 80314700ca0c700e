import { expect, test } from "vitest";
import { parseSettings } from "../../src/settings/settings.ts";
import { createShared } from "../../src/store/shared.ts";
import { HOUR } from "../../src/support/clock.ts";
import { localTime, readTime } from "../../src/support/time-zone.ts";
import { VirtualClock } from "./clock.ts";
import { memoryDatabase } from "./database.ts";

test.each([
  ["2027-01-31 09:00", "Asia/Shanghai", "2027-01-31T01:00"],
  ["2027-01-31", "Asia/Kolkata", "2027-01-31T03:30"],
  ["2027-01-31T09:00:00", "UTC", "2027-01-31T09:00"],
  ["2027-07-01T09:00", "America/New_York", "2027-07-01T13:00"],
  ["2027-07-01T09:00+02:00", "America/New_York", "2027-07-01T07:00"],
  ["2027-07-01T09:00:00.000Z", "America/New_York", "2027-07-01T09:00"],
  // Skipped, and then repeated, by daylight saving.
  ["2027-03-14 02:30", "America/New_York", "2027-03-14T07:30"],
  ["2027-11-07 01:30", "America/New_York", "2027-11-07T05:30"],
  ["2027-10-31 02:30", "Europe/Berlin", "2027-10-31T00:30"],
  ["2027-10-31 09:00", "Europe/Berlin", "2027-10-31T08:00"],
])("%s in %s is %s UTC", (text, zone, utc) => {
  expect(readTime(text, zone, "09:00")).toBe(Date.parse(`${utc}Z`));
});

test.each(["", "明天", "09:00", "2027-02-29 09:00", "2027-04-31", "2027-13-01", "2027-01-01 25:00"])(
  "%j is no time",
  (text) => expect(readTime(text, "UTC", "09:00")).toBeUndefined(),
);

test("a time is shown as the zone's clocks show it", () => {
  const at = Date.parse("2027-07-01T02:00Z");
  expect(["Asia/Shanghai", "America/St_Johns"].map((zone) => localTime(at, zone))).toEqual([
    "2027-07-01 10:00",
    "2027-06-30 23:30",
  ]);
});

test.each(["Asia/Beijing", "CST", "+08:00", "UTC+8", "Etc/GMT+8"])("XIAREN_TIMEZONE=%s stops the start", (zone) => {
  expect(parseSettings({ XIAREN_TIMEZONE: zone }).error).toEqual([expect.stringMatching(/^XIAREN_TIMEZONE .*IANA/)]);
});

test("the budget's day ends at midnight in the zone", async () => {
  const clock = new VirtualClock(Date.parse("2027-01-01T15:00Z"));
  const shared = createShared({ db: memoryDatabase(), clock }, "Europe/London");
  await shared.addSpend({ provider: "p", model: "m", purpose: "draft", inputTokens: 1, outputTokens: 1, yuan: 3 });
  await clock.advance(8 * HOUR);
  expect((await shared.spentToday("")).total).toBe(3);
  await clock.advance(HOUR);
  expect((await shared.spentToday("")).total).toBe(0);
});
