import type { Wording } from "../support/language.ts";
import type { Capability, Confidence, Materiality, Mode } from "../vocabulary/reasoning.ts";
import { REASONING_WORDING } from "./wording.ts";

const count = (n: number, noun: string): string => `${n} ${noun}${n === 1 ? "" : "s"}`;

const en = {
  named: "Asked for by name.",
  covers: (capabilities: Capability[]): string =>
    `First in order among those that cover ${capabilities.map((name) => REASONING_WORDING.en.capability[name]).join(", ")}.`,
  newProvider: "Next in order from a provider not yet chosen.",
  next: "Next in order.",
  askedAgain: "Asked in an earlier round, but nobody new is left.",
  alreadyAsked: "Already asked about this assessment.",
  askedEarlier: "Asked in an earlier round, so others go first.",
  busy: "Busy with other questions, so others go first.",
  notNeeded: "No opinion is needed.",
  budgetFilled: "Others ranked higher and filled the budget.",
  reuse: (day: string): string => `The same subject was concluded on ${day} and validated, so nobody is asked again.`,
  suppressed: (mode: Mode): string => `The ${mode} mode asks nobody about this, so it is decided locally.`,
  // Only high confidence bears on the plan, and `medium` may be no more than the default.
  noBudget: (materiality: Materiality, confidence: Confidence): string =>
    `With materiality rated ${materiality}${confidence === "high" ? " and confidence high" : ""}, no outside opinion is needed.`,
  enough: "The answers in hand or on their way already fill the budget.",
  nobody: "No advisor is available, so it is decided by local review.",
  nobodyLeft: "Every available advisor has been asked, so it is decided on what is in hand.",
  consult: (budget: number, chosen: number): string =>
    `${count(budget, "answer")} wanted${chosen < budget ? `, but only ${count(chosen, "advisor")} can be asked` : ""}.`,
  failover: "An earlier consultation gave no answer. ",
  namedMissing: (titles: string[]): string => ` Asked for by name but not available: ${titles.join(", ")}.`,
  localReview: [
    "State the hypothesis and its strongest alternative.",
    "List the assumptions and the evidence for each.",
    "Say what would falsify the hypothesis.",
    "Run the smallest experiment that tells the two apart.",
    "Conclude on that evidence.",
  ],
};

const zh: typeof en = {
  named: "用户点名要问它。",
  covers: (capabilities) =>
    `具备${capabilities.map((name) => REASONING_WORDING.zh.capability[name]).join("、")}能力，且排序最靠前。`,
  newProvider: "来自另一家厂商，且排序最靠前。",
  next: "按顺序轮到它。",
  askedAgain: "之前问过，但已没有别的顾问可问。",
  alreadyAsked: "这一轮已经问过。",
  askedEarlier: "之前问过，先问别的顾问。",
  busy: "正忙于别的问题，先问别的顾问。",
  notNeeded: "这次不需要外部意见。",
  budgetFilled: "名额已由排序更靠前的顾问占满。",
  reuse: (day) => `同一问题在 ${day} 已有验证过的结论，不再重复请教。`,
  suppressed: (mode) => `${mode} 模式下这类问题不请教其他 AI，改为自行判断。`,
  noBudget: (materiality, confidence) =>
    `重要程度为「${REASONING_WORDING.zh.materiality[materiality]}」${confidence === "high" ? `、把握为「${REASONING_WORDING.zh.confidence.high}」` : ""}，不需要外部意见。`,
  enough: "已有和正在等待的回答已经够了。",
  nobody: "没有可用的顾问，改为自行复核。",
  nobodyLeft: "可用的顾问都已问过，按现有材料判断。",
  consult: (budget, chosen) => `需要 ${budget} 份意见${chosen < budget ? `，但只有 ${chosen} 位顾问可问` : ""}。`,
  failover: "之前的请教没有得到答案。",
  namedMissing: (titles) => `点名的${titles.join("、")}目前不可用。`,
  localReview: [
    "写出当前假设，以及最有力的另一种解释。",
    "列出所依赖的前提和各自的证据。",
    "说明什么情况能推翻这个假设。",
    "做一个能区分两者的最小实验。",
    "依据这些证据得出结论。",
  ],
};

export type PlanWording = typeof en;

export const PLAN_WORDING: Wording<PlanWording> = { en, zh };
