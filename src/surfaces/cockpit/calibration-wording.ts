import type { Wording } from "../../support/language.ts";
import type { Rating, Verdict } from "../../vocabulary/reasoning.ts";

const en = {
  title: "Stated confidence and how answers fared",
  rated: (count: string): string =>
    `Rated answers: ${count}. The others are left out. One that was changed counts as corrected, whatever became of its task. Answers below the line may have had advice, so they flatter the draft.`,
  noRatings:
    "No answer was rated in this period. One counts once it is marked solved or not solved, or is doubted and then upheld or corrected.",
  threshold: (value: number): string => `threshold ${value}: asks below this`,
  notStated: "not stated",
  right: (right: string, all: string): string => `${right} of ${all} right`,
  ratings: {
    solved: "solved",
    upheld: "upheld",
    corrected: "corrected",
    not_solved: "not solved",
  } satisfies Record<Rating, string>,
  raise: (to: number, wrong: number, all: number): string =>
    `Consider raising XIAREN_CONFIDENCE_THRESHOLD to ${to}: ${wrong} of the ${all} rated answers between the line and ${to} were wrong. More questions will then be consulted on, which costs time and money.`,
  lower: (to: number, changed: number, all: number): string =>
    `Consider lowering XIAREN_CONFIDENCE_THRESHOLD to ${to}: low confidence led to a changed answer in only ${changed} of ${all} rounds with a clear verdict.`,
  noSuggestion: "These figures bear no suggestion for the threshold.",
  changes: "How often a trigger changed the answer",
  changesHint: "A round counts under each trigger that fired, by the assistant's own verdict after looking again.",
  noVerdicts: "No trigger has led to a verdict in this period.",
  changed: (changed: string, all: string): string => `${changed} of ${all} changed`,
  verdicts: { correct: "changed", keep: "kept", undecided: "undecided" } satisfies Record<Verdict, string>,
};

const zh: typeof en = {
  title: "自评把握与实际结果",
  rated: (count) =>
    `有评价的回答共 ${count} 个，其余不计入。改过的回答一律算「被更正」，不论任务最后结果如何。阈值线以下的回答可能请教过顾问，结果会比初稿好看。`,
  noRatings: "这段时间还没有回答得到评价。点「已解决」「没解决」，或回答被质疑后得出结论，都算评价。",
  threshold: (value) => `阈值 ${value}：低于它就请教`,
  notStated: "未自评",
  right: (right, all) => `${all} 个中对 ${right} 个`,
  ratings: { solved: "已解决", upheld: "复核后维持", corrected: "被更正", not_solved: "没解决" },
  raise: (to, wrong, all) =>
    `可以考虑把 XIAREN_CONFIDENCE_THRESHOLD 调高到 ${to}：阈值线到 ${to} 之间有评价的 ${all} 个回答里，${wrong} 个是错的。调高后请教会变多，更费时间和钱。`,
  lower: (to, changed, all) =>
    `可以考虑把 XIAREN_CONFIDENCE_THRESHOLD 调低到 ${to}：因把握不足而复核、且有明确结论的 ${all} 次里，只有 ${changed} 次改了答案。`,
  noSuggestion: "现有数据不足以建议调整阈值。",
  changes: "复核后有多少答案改了",
  changesHint: "以助手复核后的结论为准；一次复核若有多个触发原因，每个原因各计一次。",
  noVerdicts: "这段时间还没有复核得出结论。",
  changed: (changed, all) => `${all} 次中改了 ${changed} 次`,
  verdicts: { correct: "改了", keep: "维持", undecided: "未能判定" },
};

export const CALIBRATION_WORDING: Wording<typeof en> = { en, zh };
