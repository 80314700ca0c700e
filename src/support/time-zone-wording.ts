import type { Wording } from "./language.ts";

const en = {
  weekdays: ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"],
  beijing: "Beijing time",
  other: (zone: string): string => `${zone} time`,
};

const zh: typeof en = {
  weekdays: ["周日", "周一", "周二", "周三", "周四", "周五", "周六"],
  beijing: "北京时间",
  other: (zone) => `${zone} 时间`,
};

export const TIME_ZONE_WORDING: Wording<typeof en> = { en, zh };
