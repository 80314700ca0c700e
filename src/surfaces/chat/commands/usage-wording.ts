import { CONSULTING_SHARE, PERSONAL_SHARE } from "../../../settings/budget.ts";
import type { Usage } from "../../../store/shared.ts";
import type { Wording } from "../../../support/language.ts";
import { yuan } from "../../../support/text.ts";

const STOPS_AT = `${CONSULTING_SHARE * 100}%`;

const en = {
  summary: "today's spend against the budget",
  title: "Today's usage",
  you: "You",
  chat: "This chat",
  everyone: "All chats",
  notCounted: "Not counted",
  byModel: "This chat, by model",
  against: (spent: number, limit: number): string => `${yuan(spent)} of ${yuan(limit)}`,
  calls: (usage: Usage): string =>
    `${yuan(usage.yuan)} · ${usage.calls} ${usage.calls === 1 ? "call" : "calls"} · ${usage.inputTokens} tokens in, ${usage.outputTokens} out`,
  estimated: (calls: number): string =>
    `Calls counted by estimate, as they were stopped or cut or reported no usage: ${calls}.`,
  unpriced: (calls: number): string => `Calls to models with no price, left out of the amount: ${calls}.`,
  state: {
    open: "There is room to answer and to consult.",
    answersOnly: "Your share or the whole budget is nearly spent: I still answer, but ask no other AI.",
    closed: "Your share or the whole budget is spent, so I cannot answer any more today.",
  },
  rules: (budget: number, zone: string): string =>
    `The daily budget is ${yuan(budget)}, and one person may use ${PERSONAL_SHARE * 100}% of it. Consulting stops at ${STOPS_AT} of either. Both renew at midnight, ${zone}.`,
};

const zh: typeof en = {
  summary: "今天花了多少，还剩多少额度",
  title: "今天的用量",
  you: "你",
  chat: "本会话",
  everyone: "所有会话",
  notCounted: "未计入预算",
  byModel: "本会话按模型",
  against: (spent, limit) => `已用 ${yuan(spent)}，额度 ${yuan(limit)}`,
  calls: (usage) =>
    `${yuan(usage.yuan)} · ${usage.calls} 次调用 · 输入 ${usage.inputTokens}、输出 ${usage.outputTokens} tokens`,
  estimated: (calls) => `其中 ${calls} 次调用被中止、中断或没有报告用量，按估算计入。`,
  unpriced: (calls) => `其中 ${calls} 次调用的模型没有标价，未计入金额。`,
  state: {
    open: "额度充足，可以正常回答和请教。",
    answersOnly: "你的额度或总预算快用完了：我照常回答，但暂不请教其他 AI。",
    closed: "你的额度或总预算已经用完，今天不能再回答了。",
  },
  rules: (budget, zone) =>
    `每天总预算 ${yuan(budget)}，每人最多用 ${PERSONAL_SHARE * 100}%；用到 ${STOPS_AT} 就不再请教其他 AI。${zone}零点重置。`,
};

export const USAGE_WORDING: Wording<typeof en> = { en, zh };
