import type { Wording } from "../../../support/language.ts";

const en = {
  summary: "check the set-up and the records (owners only)",
  ownersOnly: "/check is for the bot's owners (XIAREN_OWNERS). For the reasons behind an answer, use /explain.",
  title: (count: number): string => `Check: ${count || "no"} ${count === 1 ? "finding" : "findings"}`,
  checks: "Checks",
  findings: "Findings",
  status: { passed: "passed", failed: "failed", not_run: "not run" },
  more: (count: number): string => `Not listed: ${count} more.`,
  scope: "Of the records, this covers only this chat's. For every chat's, run xiaren reasoning check.",
};

const zh: typeof en = {
  summary: "检查配置和记录是否守规（仅限管理员）",
  ownersOnly: "/check 只有管理员（XIAREN_OWNERS）能用。想知道某个回答的依据，请用 /explain。",
  title: (count) => (count === 0 ? "检查：没有发现问题" : `检查：发现 ${count} 个问题`),
  checks: "检查项",
  findings: "问题",
  status: { passed: "通过", failed: "未通过", not_run: "未运行" },
  more: (count) => `另有 ${count} 个问题未列出。`,
  scope: "记录只看了本会话的。要检查所有会话，请运行 xiaren reasoning check。",
};

export const CHECK_WORDING: Wording<typeof en> = { en, zh };
