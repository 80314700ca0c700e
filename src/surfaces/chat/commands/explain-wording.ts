import type { Wording } from "../../../support/language.ts";

const en = {
  summary: "how an answer was reached, and who reviewed it",
  title: "How I decided",
  earlier: (round: number): string => `Before this: round ${round}`,
  omitted: (count: number): string => `Earlier rounds left out: ${count}.`,
  source: (task: string): string => `All of this is read from the records of task ${task}.`,
};

const zh: typeof en = {
  summary: "这个回答是怎么来的，谁复核过",
  title: "我是怎么判断的",
  earlier: (round) => `在这之前：第 ${round} 轮`,
  omitted: (count) => `更早的 ${count} 轮从略。`,
  source: (task) => `以上都出自任务 ${task} 的记录。`,
};

export const EXPLAIN_WORDING: Wording<typeof en> = { en, zh };
