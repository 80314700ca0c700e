import { CONSULTING_SHARE, PERSONAL_SHARE } from "../../../assistant/calls/budget.ts";
import type { Usage } from "../../../store/shared.ts";
import { sumOf } from "../../../store/shared-spend.ts";
import { yuan } from "../../../support/text.ts";
import type { Command } from "../command.ts";
import { folded, note, type ReadingParts, section } from "./reading-parts.ts";

const STOPS_AT = `${CONSULTING_SHARE * 100}%`;

const WORDING = {
  zh: {
    title: "今天的用量",
    you: "你",
    chat: "本会话",
    everyone: "所有会话",
    byModel: "本会话按模型",
    against: (spent: number, limit: number): string => `已用 ${yuan(spent)}，额度 ${yuan(limit)}`,
    calls: (usage: Usage): string =>
      `${yuan(usage.yuan)} · ${usage.calls} 次调用 · 输入 ${usage.inputTokens}、输出 ${usage.outputTokens} tokens`,
    unpriced: (calls: number): string => `其中 ${calls} 次调用的模型没有标价，未计入金额。`,
    state: {
      open: "额度充足，可以正常回答和请教。",
      answersOnly: "你的额度或总预算快用完了：我照常回答，但暂不请教其他 AI。",
      closed: "你的额度或总预算已经用完，今天不能再回答了。",
    },
    rules: (budget: number): string =>
      `每天总预算 ${yuan(budget)}，每人最多用 ${PERSONAL_SHARE * 100}%；用到 ${STOPS_AT} 就不再请教其他 AI。北京时间零点重置。`,
  },
  en: {
    title: "Today's usage",
    you: "You",
    chat: "This chat",
    everyone: "All chats",
    byModel: "This chat, by model",
    against: (spent: number, limit: number): string => `${yuan(spent)} of ${yuan(limit)}`,
    calls: (usage: Usage): string =>
      `${yuan(usage.yuan)} · ${usage.calls} ${usage.calls === 1 ? "call" : "calls"} · ${usage.inputTokens} tokens in, ${usage.outputTokens} out`,
    unpriced: (calls: number): string => `Calls to models with no price, left out of the amount: ${calls}.`,
    state: {
      open: "There is room to answer and to consult.",
      answersOnly: "Your share or the whole budget is nearly spent: I still answer, but ask no other AI.",
      closed: "Your share or the whole budget is spent, so I cannot answer any more today.",
    },
    rules: (budget: number): string =>
      `The daily budget is ${yuan(budget)}, and one person may use ${PERSONAL_SHARE * 100}% of it. Consulting stops at ${STOPS_AT} of either. Both renew at midnight in Beijing.`,
  },
};

export const usageCommand = ({ shared, dailyBudgetYuan: budget }: ReadingParts): Command => ({
  name: "usage",
  aliases: ["用量", "花费", "花費"],
  summary: { zh: "今天花了多少，还剩多少额度", en: "today's spend against the budget" },
  async run({ chat, user, isOwner, language }) {
    const say = WORDING[language];
    const [spent, models] = await Promise.all([shared.spentToday(user), shared.usage({ chat }, 1)]);
    const share = budget * PERSONAL_SHARE;
    const reached = (part: number): boolean => spent.total >= budget * part || spent.user >= share * part;
    const state = reached(1) ? "closed" : reached(CONSULTING_SHARE) ? "answersOnly" : "open";
    const here = sumOf(models);
    return {
      header: { title: say.title, tone: state === "open" ? "blue" : "orange" },
      blocks: [
        ...section(say.you, [say.against(spent.user, share), say.state[state]]),
        ...section(say.chat, [say.calls(here), ...(here.unpricedCalls > 0 ? [say.unpriced(here.unpricedCalls)] : [])]),
        ...section(say.everyone, isOwner ? [say.against(spent.total, budget)] : []),
        ...folded(
          say.byModel,
          models.map((usage) => `${usage.model} · ${say.calls(usage)}`),
        ),
        note(say.rules(budget)),
      ],
    };
  },
});
