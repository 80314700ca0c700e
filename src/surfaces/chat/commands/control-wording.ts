import type { Wording } from "../../../support/language.ts";

const en = {
  noSuchTask: "No such task was found in this chat.",
  notYours: "Only the asker or an owner can do that.",
  stopSummary: "stop the task in progress",
  alreadyEnded: "That task has already ended.",
  stopped: "Stopped.",
  askSummary: "consult other AIs on a question, or on the last answer",
  alreadyAsked: "That has been asked already.",
  asking: "Asking now.",
  newSummary: "start afresh, without the earlier exchanges",
  startingAfresh: "Starting afresh.",
  skipSummary: "skip a captcha and go to the next advisor",
};

const zh: typeof en = {
  noSuchTask: "在这个会话里没有找到这个任务。",
  notYours: "只有提问的人或管理员可以这样做。",
  stopSummary: "停止正在进行的任务",
  alreadyEnded: "这个任务已经结束了。",
  stopped: "已停止。",
  askSummary: "请教其他 AI：后面跟问题，不跟就是复核上一个回答",
  alreadyAsked: "已经请教过了。",
  asking: "好的，这就去请教。",
  newSummary: "开始新对话，不再带上之前的内容",
  startingAfresh: "好的，我们重新开始。",
  skipSummary: "跳过验证码，改问下一位顾问",
};

export const CONTROL_WORDING: Wording<typeof en> = { en, zh };
