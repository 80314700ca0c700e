import type { Wording } from "../../../support/language.ts";

const en = {
  summary: "which AIs I can ask now",
  title: (count: number, failing: number): string =>
    `Advisors: ${count} available${failing > 0 ? `, of which ${failing} failed last time` : ""}`,
  order: "In the order in which I ask them",
  nobody: "I can ask nobody right now. I still answer; when unsure, I review the answer myself and say so.",
  noBudget:
    "Your share or the whole budget has too little left, so I ask none of them for you today. /usage has the figures.",
  off: (count: number): string => `Not set up or turned off (${count})`,
  mode: (mode: string): string => `The mode is ${mode}.`,
};

const zh: typeof en = {
  summary: "现在能请教哪些 AI",
  title: (count, failing) => `顾问：${count} 位可用${failing > 0 ? `，其中 ${failing} 位上次调用失败` : ""}`,
  order: "按请教的先后顺序",
  nobody: "现在没有可以请教的顾问。我照常回答，拿不准时自行复核，并会注明。",
  noBudget: "你的额度或总预算不够了，今天不再为你请教顾问。详情见 /用量。",
  off: (count) => `未配置或未启用的（${count}）`,
  mode: (mode) => `当前是 ${mode} 模式。`,
};

export const ADVISORS_WORDING: Wording<typeof en> = { en, zh };
