import type { Ending } from "../../protocol/state.ts";
import type { Wording } from "../../support/language.ts";

const en = {
  userSaid: (words: string): string => `The user tried it and said: ${words}`,
  theIdea: (words: string): string => `the idea “${words}”`,
  userConfirms: "The user confirms whether it is solved",
  gradedByRules: "The assistant's model was down or gave no usable JSON, so plain rules graded the answer by its form.",
  finding: {
    not_sent: "the question could not be sent",
    no_receipt: "no valid receipt came",
    silent: "no response by the last poll",
    overran: "it had not finished after 10 minutes",
    empty: "its answer was empty",
    malformed: "its answer was incomplete or to another question",
    no_answer: "it did not know",
    not_actionable: "three follow-ups gave no workable plan",
    busy: "it was busy with other questions, and another advisor was free",
    over_budget: "today's budget had no room for the question",
    cancelled: "the consultation was stopped",
  } satisfies Record<Exclude<Ending["cause"], "failure" | "confirmed">, string>,
  call: {
    result: "There is a result: see the card above.",
    inDoubt: "I am no longer sure of my answer above. Please read its card again before you act on it.",
    corrected: (reason: string): string => `Correction: ${reason} The right answer is in the card above.`,
    evidence: "I need evidence from you: see the card above.",
    failed: "I could not answer this; the card above says why.",
  },
  retrospective: {
    asked: "Asked: ",
    failed: "Did not work: ",
    conclusion: "Conclusion: ",
    unvalidated: "Not validated.",
    passed: "Validated: it worked.",
    notPassed: "Validation failed: it did not solve the problem.",
  },
};

const zh: typeof en = {
  userSaid: (words) => `失败，用户反馈：${words}`,
  theIdea: (words) => `「${words}」这个思路`,
  userConfirms: "由用户确认是否解决",
  gradedByRules: "助手的模型不可用或没有给出可用的 JSON，回答由规则按形式评定。",
  finding: {
    not_sent: "问题一直没能发出去",
    no_receipt: "没有收到有效回执",
    silent: "轮询到上限仍没有响应",
    overran: "10 分钟还没答完",
    empty: "回答是空的",
    malformed: "回答不完整或对不上问题",
    no_answer: "它表示不知道",
    not_actionable: "追问三轮仍没有可行方案",
    busy: "它正忙于别的问题，而另一位顾问有空",
    over_budget: "今天的预算不够再问了",
    cancelled: "请教被中止",
  },
  call: {
    result: "有结果了，请看上面的卡片。",
    inDoubt: "上面的回答有疑点，照做之前请再看一眼卡片。",
    corrected: (reason) => `更正：${reason.replace(/[。.]$/, "")}。正确的回答见上面的卡片。`,
    evidence: "需要你提供证据，请看上面的卡片。",
    failed: "这次没能回答，原因见上面的卡片。",
  },
  retrospective: {
    asked: "请教过：",
    failed: "行不通：",
    conclusion: "结论：",
    unvalidated: "尚未验证。",
    passed: "已验证可行。",
    notPassed: "验证失败，没有解决问题。",
  },
};

export const ROUND_WORDING: Wording<typeof en> = { en, zh };
