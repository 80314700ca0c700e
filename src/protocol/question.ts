import type { Language } from "../support/language.ts";
import { MOST_FOLLOW_UPS } from "./review.ts";
import { QUESTION_WORDING } from "./wording.ts";

export interface QuestionParts {
  botName: string;
  /** The user's own words. */
  goal: string;
  /** Further background, such as what a file held. */
  background: string[];
  attempts: { tried: string; result: string }[];
  stuck: string;
  /** A question of fact has no root cause to analyse. */
  asksFact: boolean;
  language: Language;
}

/** What the question calls each attempt. */
export const attemptLabel = (index: number): string =>
  index < 26 ? String.fromCharCode(65 + index) : String(index + 1);

const FORMS = {
  problem: {
    greeting: "你好，我有一个技术问题想请教：",
    goal: "用户想实现",
    asks: ["分析根因", "给出可行方案", "指出可能的坑"],
  },
  fact: {
    greeting: "你好，我有一个问题想请你核实：",
    goal: "用户想知道",
    asks: ["给出你的答案", "说明依据或出处", "指出例外和没把握的地方"],
  },
};

const BRIEFLY =
  "有人在等：请先给结论，除代码外不超过 300 字；之后的追问只答新增的部分。用户看不到这封信，请写成可以直接给用户看的话，不用寒暄，也不要用方案编号指代。";

export function composeQuestion(parts: QuestionParts): string {
  const { botName, goal, background, attempts, stuck, language } = parts;
  const form = FORMS[parts.asksFact ? "fact" : "problem"];
  const tries = attempts.map(({ tried, result }, index) => `- 方案${attemptLabel(index)}：${tried} → 结果：${result}`);
  return [
    form.greeting,
    "【背景】",
    `- ${form.goal}：${goal}`,
    ...background.map((line) => `- ${line}`),
    `- 我（${botName}）是用户的AI助手`,
    "【我的尝试】",
    ...(tries.length > 0 ? tries : ["- 还没有可用的方案"]),
    "【问题】",
    `- 当前卡在：${stuck}`,
    "【请帮我】",
    ...form.asks.map((ask, index) => `${index + 1}. ${ask}`),
    BRIEFLY,
    ...QUESTION_WORDING[language].answerIn,
  ].join("\n");
}

/** The follow-up after `exchange`, for when the assistant's model cannot word one. */
export function stockFollowUp(exchange: number, hasPlan: boolean, language: Language): string {
  const questions = QUESTION_WORDING[language][hasPlan ? "confirming" : "pressing"];
  return questions[Math.min(exchange, MOST_FOLLOW_UPS - 1)] ?? "";
}
