import type { Usage } from "../../../store/shared.ts";
import type { Wording } from "../../../support/language.ts";
import { yuan } from "../../../support/text.ts";

// A cost of zero is left out: it means that the catalogue has no price, not that the model is free.
const costOf = (usage: Usage): string => (usage.yuan > 0 ? ` · ${yuan(usage.yuan)}` : "");

const en = {
  summary: "where a question stands",
  title: (state: string): string => `Status: ${state}`,
  advisors: "Advisors",
  footer: (task: string, usage: Usage): string =>
    `Task ${task} · ${usage.inputTokens + usage.outputTokens} tokens${costOf(usage)}`,
};

const zh: typeof en = {
  summary: "一个问题处理到哪一步了",
  title: (state) => `任务状态：${state}`,
  advisors: "顾问",
  footer: (task, usage) => `任务 ${task} · ${usage.inputTokens + usage.outputTokens} tokens${costOf(usage)}`,
};

export const STATUS_WORDING: Wording<typeof en> = { en, zh };
