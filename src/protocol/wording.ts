import type { Wording } from "../support/language.ts";

const en = {
  /** The question's frame is Chinese for every user. */
  answerIn: ["（用户使用英文，请用英文回答。）"],
  confirming: [
    "Is this plan really feasible? What does it assume, and when would it fail?",
    "Which details are still missing? Does it fully meet the user's original need?",
    "Please give the final, complete plan, and how to verify that it worked.",
  ],
  pressing: [
    "Could you give concrete steps, commands or code?",
    "What exactly is the first step? Please name the API, arguments or settings.",
    "Please give one plan that can be followed as it stands, or say that you cannot.",
  ],
};

const zh: typeof en = {
  answerIn: [],
  confirming: [
    "这个方案确实可行吗？有哪些前提条件，在什么情况下会失败？",
    "还缺哪些细节？它是否完全满足用户最初的需求？",
    "请给出最终的完整做法，并说明怎样验证它成功了。",
  ],
  pressing: [
    "能否给出具体的操作步骤、命令或代码？",
    "第一步具体该做什么？请写出要用的接口、参数或配置。",
    "请直接给出一个可以照着做的方案；如果给不出，请直说。",
  ],
};

export const QUESTION_WORDING: Wording<typeof en> = { en, zh };
