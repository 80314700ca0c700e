import { expect, test } from "vitest";
import { readRule } from "../../src/assistant/schedules/cron.ts";

test.each([
  ["0 18 * * *", "每天 18:00", "At 18:00, every day"],
  ["0 9 ? * MON", "每周一 09:00", "At 09:00, only on Monday"],
  ["0 10 1,15 * *", "每月 1 号和 15 号 10:00", "At 10:00, on day 1 and 15 of the month"],
  ["0 9 * * 1#2", "每月的第二个周一 09:00", "At 09:00, on the second Monday of the month"],
  ["0 * * * *", "每小时", "Every hour"],
  [" */10  * * * * ", "每隔 10 分钟", "Every 10 minutes"],
  ["0,30 * * * *", "在整点后的第 0 和 30 分钟，每小时", "At 0 and 30 minutes past the hour, every hour"],
])("%j is put into words", (rule, ...words) => {
  const inWords = (language) => readRule(rule, "Asia/Shanghai", 0, language).value.inWords;
  expect([inWords("zh"), inWords("en")]).toEqual(words);
});
