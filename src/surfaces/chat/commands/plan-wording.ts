import { REASONING_WORDING } from "../../../reasoning/wording.ts";
import type { Wording } from "../../../support/language.ts";
import { CAPABILITIES, CONFIDENCES, MATERIALITIES } from "../../../vocabulary/reasoning.ts";

const listed = (names: Record<string, string>): string => Object.values(names).join("、");

const en = {
  summary: "whom I would ask when unsure",
  title: (outcome: string): string => `Plan: ${outcome}`,
  given: (materiality: string, confidence: string): string =>
    `If a question's importance is “${materiality}” and my confidence is “${confidence}”:`,
  selected: "I would ask",
  review: "I would review it myself",
  excluded: "Who is left out, and why",
  hint: "This is a preview and records nothing. Try other terms: /plan high low",
  usage: `Type /plan importance confidence capabilities; each is optional. Importance is one of ${MATERIALITIES.join(", ")}; confidence is one of ${CONFIDENCES.join(", ")}; capabilities are any of ${CAPABILITIES.join(", ")}.`,
};

const zh: typeof en = {
  summary: "拿不准时我会请教谁",
  title: (outcome) => `计划：${outcome}`,
  given: (materiality, confidence) => `假如问题的重要程度为「${materiality}」，我的把握为「${confidence}」：`,
  selected: "会请教",
  review: "自行复核的步骤",
  excluded: "不请教的顾问及原因",
  hint: "这只是预演，不会留下记录。换个条件试试：/plan 很重要 低",
  usage: `用法：/plan 重要程度 把握 能力，都可以省略。重要程度可选${listed(REASONING_WORDING.zh.materiality)}；把握可选${listed(REASONING_WORDING.zh.confidence)}；能力可选${listed(REASONING_WORDING.zh.capability)}。`,
};

export const PLAN_COMMAND_WORDING: Wording<typeof en> = { en, zh };
