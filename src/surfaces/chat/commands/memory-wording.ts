import type { Wording } from "../../../support/language.ts";

const en = {
  correctedBy: (task: string): string => ` · corrected by ${task}`,
  summary: "list or search this chat's notes and memory",
  title: "This chat's memory",
  kind: { reply: "reply", conclusion: "conclusion", retrospective: "retrospective" },
  nothingFound: "Nothing was found in this chat's memory.",
  forgetSummary: "delete a note, or a task and its memory; /forget all deletes all your tasks here",
  forgotOne: (task: string): string => `Task ${task} is deleted, with its messages, records and memory.`,
  forgotAll: (count: number): string => `Deleted your ${count} tasks here.`,
  schedulesStay: (count: number): string => ` Your schedules here (${count}) go on; /schedules cancels them.`,
  forgetWhat:
    "Nothing was deleted. Quote a card with /forget, or give a task's or a note's id (/memory lists them), or all.",
};

const zh: typeof en = {
  correctedBy: (task) => ` · 已被 ${task} 更正`,
  summary: "查看或搜索这个会话的备忘和记忆",
  title: "这个会话的记忆",
  kind: { reply: "回复", conclusion: "结论", retrospective: "复盘" },
  nothingFound: "这个会话里没有找到相关的记忆。",
  forgetSummary: "删除一条备忘，或一个任务和它的记忆；/forget all 删除你在这里的全部任务",
  forgotOne: (task) => `已删除任务 ${task} 的消息、记录和记忆。`,
  forgotAll: (count) => `已删除你在这里的 ${count} 个任务。`,
  schedulesStay: (count) => `你在这里的 ${count} 个定时仍然有效，可以用 /schedules 取消。`,
  forgetWhat: "什么都没有删除。请引用一张卡片发 /forget，或者写上任务或备忘的编号（/memory 会列出），或者 all。",
};

export const MEMORY_WORDING: Wording<typeof en> = { en, zh };
