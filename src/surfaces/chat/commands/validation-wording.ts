import type { Wording } from "../../../support/language.ts";
import { LIMITS } from "../../../support/limits.ts";

const en = {
  solvedSummary: "say that the answer worked",
  unsolvedSummary: "say that it did not, and why, to start another round",
  nothingToValidate: "That task has no conclusion yet, was corrected by a later one, or your word is already noted.",
  solved: "Good; noted.",
  anotherRound: "Noted. Another round begins in the same card.",
  noMoreRounds: `Noted. A task gets ${LIMITS.furtherRounds} further rounds at most; please ask again with more detail.`,
};

const zh: typeof en = {
  solvedSummary: "确认回答解决了问题",
  unsolvedSummary: "回答没用，再请教一轮；后面可以写原因",
  nothingToValidate: "这个任务还没有结论、已被更正，或者已经记下了。",
  solved: "太好了，已记下。",
  anotherRound: "收到，我再请教一轮，进展见原卡片。",
  noMoreRounds: `已记下。一个任务最多再请教 ${LIMITS.furtherRounds} 轮，请补充新的信息后重新提问。`,
};

export const VALIDATION_WORDING: Wording<typeof en> = { en, zh };
