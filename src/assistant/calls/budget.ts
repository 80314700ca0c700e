import type { Phrase } from "../../support/language.ts";
import type { TaskHandle } from "../task/handle.ts";

export const PERSONAL_SHARE = 1 / 5;

/** Consulting stops here, which leaves the rest of the budget for plain answers. */
export const CONSULTING_SHARE = 0.8;

/** Why today's budget allows no more of `work`, if it does not. */
export async function overBudget(handle: TaskHandle, work: "answering" | "consulting"): Promise<Phrase | undefined> {
  const { shared, settings } = handle.services;
  const spent = await shared.spentToday(handle.task.asker);
  const share = work === "consulting" ? CONSULTING_SHARE : 1;
  const team = settings.dailyBudgetYuan;
  const personal = Number((team * PERSONAL_SHARE).toFixed(4));
  let whose: Phrase;
  if (spent.total >= team * share) whose = { zh: `今天的预算（${team} 元）`, en: `Today's budget (¥${team})` };
  else if (spent.user >= personal * share)
    whose = { zh: `你今天的个人额度（${personal} 元）`, en: `Your share for today (¥${personal})` };
  else return undefined;
  const remedy = {
    zh: "北京时间零点恢复，管理员也可以调高 XIAREN_DAILY_BUDGET。",
    en: "It renews at midnight in Beijing, or an owner can raise XIAREN_DAILY_BUDGET.",
  };
  return work === "consulting"
    ? {
        zh: `${whose.zh}快用完了，暂不请教其他 AI。${remedy.zh}`,
        en: `${whose.en} is nearly spent, so no other AI is asked. ${remedy.en}`,
      }
    : {
        zh: `${whose.zh}已经用完，暂时不能回答。${remedy.zh}`,
        en: `${whose.en} is spent, so I cannot answer for now. ${remedy.en}`,
      };
}
