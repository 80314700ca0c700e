import type { Wording } from "../support/language.ts";

const en = {
  /** `consoleUrl` is the app's page in the developer console. */
  range: (consoleUrl: string): string =>
    `Only people in the app's availability range can find the bot or get its direct messages (others cause error 230013), and a new app's range may hold only its creator. Add your team and every owner under Version Management & Release at ${consoleUrl}, and publish that version.`,
};

const zh: typeof en = {
  range: (consoleUrl) =>
    `只有应用可用范围内的人才能搜到机器人、收到它的私聊（范围外会报 230013），而新应用的可用范围可能只有创建者。请在 ${consoleUrl} 的「版本管理与发布」里加入团队成员和所有负责人，并发布该版本。`,
};

export const AVAILABILITY_RANGE_WORDING: Wording<typeof en> = { en, zh };
