import type { Wording } from "../support/language.ts";

const en = {
  title: "Needs an owner",
};

const zh: typeof en = {
  title: "需要管理员处理",
};

export const ALERT_WORDING: Wording<typeof en> = { en, zh };
