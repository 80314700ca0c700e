import type { Wording } from "../../../support/language.ts";

const en = {
  unknown: "This chat has no such id. Check the task id on the card, or quote that card and send the command again.",
  unasked:
    "You have not asked me anything here yet. For someone else's question, quote its card and send the command again.",
  drafting: "I am still drafting, so nothing is recorded yet. Try again shortly.",
  ended: "This task ended before anything was decided, so it has no records.",
};

const zh: typeof en = {
  unknown: "本会话里没有这个编号。请核对卡片上的任务编号，或引用那张卡片再发一次命令。",
  unasked: "你还没有在这里问过我问题。想看别人的问题，请引用那张卡片再发一次命令。",
  drafting: "我还在写初稿，暂时没有记录。请稍后再试。",
  ended: "这个任务在作出判断之前就结束了，所以没有记录。",
};

export const NO_RECORDS_WORDING: Wording<typeof en> = { en, zh };
