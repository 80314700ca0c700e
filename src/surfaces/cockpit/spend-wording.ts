import type { Wording } from "../../support/language.ts";

const people = (count: number): string => (count === 1 ? "1 person" : `${count} people`);

const en = {
  budget: "Today's budget",
  spent: "Spent",
  held: "Held for calls under way",
  limit: "Limit",
  consultingStopsAt: "Consulting stops at",
  eachPerson: "Each person's share",
  running: "within the budget",
  stoppedForSome: "stopped for some",
  waiting: "calls are waiting",
  consultingStopped: "consulting has stopped",
  answeringStopped: "answering has stopped",
  nobodyConsults: "No advisor or second model is asked. Plain answers go on.",
  nobodyAnswers: "Every question is refused.",
  allHeld: "What is left is held for calls under way, so new calls wait for them.",
  peopleNotConsulting: (count: number): string => `Consulting has stopped for ${people(count)} near their share.`,
  peopleNotAnswered: (count: number): string => `Answering has stopped for ${people(count)} whose share is used up.`,
  remedy: "The budget starts afresh at midnight. To go on now, raise XIAREN_DAILY_BUDGET and restart.",
  uncounted: " The budget does not limit them; give the prices in XIAREN_PRICES.",
  byDay: "Figures for each day",
  day: "Day",
};

const zh: typeof en = {
  budget: "今日预算",
  spent: "已花费",
  held: "为进行中的调用预留",
  limit: "上限",
  consultingStopsAt: "停止请教的额度",
  eachPerson: "每人份额",
  running: "预算充足",
  stoppedForSome: "部分人已停用",
  waiting: "调用在排队",
  consultingStopped: "已停止请教",
  answeringStopped: "已停止回答",
  nobodyConsults: "不再请教顾问和第二模型，普通回答照常。",
  nobodyAnswers: "所有提问都会被拒绝。",
  allHeld: "剩余额度都预留给了进行中的调用，新的调用要等它们结束。",
  peopleNotConsulting: (count) => `有 ${count} 人接近个人份额，已停止为其请教。`,
  peopleNotAnswered: (count) => `有 ${count} 人用完了个人份额，已停止回答其提问。`,
  remedy: "预算在午夜重新计算。要立即恢复，请调高 XIAREN_DAILY_BUDGET 后重启。",
  uncounted: "预算管不住这些调用，请在 XIAREN_PRICES 里写明价格。",
  byDay: "每天的数字",
  day: "日期",
};

export const SPEND_WORDING: Wording<typeof en> = { en, zh };
