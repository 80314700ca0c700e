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
  language: Language;
}

const letter = (index: number): string => (index < 26 ? String.fromCharCode(65 + index) : String(index + 1));

export function composeQuestion({ botName, goal, background, attempts, stuck, language }: QuestionParts): string {
  const tries = attempts.map(({ tried, result }, index) => `- 方案${letter(index)}：${tried} → 结果：${result}`);
  return [
    "你好，我有一个技术问题想请教：",
    "【背景】",
    `- 用户想实现：${goal}`,
    ...background.map((line) => `- ${line}`),
    `- 我（${botName}）是用户的AI助手`,
    "【我的尝试】",
    ...(tries.length > 0 ? tries : ["- 还没有可用的方案"]),
    "【问题】",
    `- 当前卡在：${stuck}`,
    "【请帮我】",
    "1. 分析根因",
    "2. 给出可行方案",
    "3. 指出可能的坑",
    ...QUESTION_WORDING[language].answerIn,
  ].join("\n");
}

/** The follow-up after `exchange`, for when the assistant's model cannot word one. */
export function stockFollowUp(exchange: number, hasPlan: boolean, language: Language): string {
  const questions = QUESTION_WORDING[language][hasPlan ? "confirming" : "pressing"];
  return questions[Math.min(exchange, MOST_FOLLOW_UPS - 1)] ?? "";
}
