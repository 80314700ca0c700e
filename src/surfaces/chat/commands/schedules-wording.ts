import type { Wording } from "../../../support/language.ts";

const en = {
  summary: "list, cancel and resume this chat's reminders and scheduled questions",
  verbs: { cancel: ["cancel", "delete", "remove"], resume: ["resume"] },
  title: (count: number): string => `Schedules (${count})`,
  none: 'This chat has no schedules. Ask in words, as in "Remind me tomorrow at 9 to send the quote" or "Sum up the discussion every day at 6 pm".',
  paused: (why: string): string => `Paused. ${why}`,
  usage: "/schedules cancel ID cancels one, and /schedules resume ID resumes a paused one.",
  notUnderstood: "Nothing was changed. To make a schedule, ask in words, with no command.",
  cancelled: (id: string): string => `Schedule ${id} is cancelled.`,
  notPaused: (id: string): string => `Schedule ${id} is not paused.`,
  resumed: (id: string, next: string): string => `Schedule ${id} is resumed. ${next}`,
};

const zh: typeof en = {
  summary: "查看、取消和恢复本会话的提醒和定时提问",
  verbs: { cancel: ["取消", "删除", "刪除"], resume: ["恢复", "恢復", "继续"] },
  title: (count) => `定时（${count} 个）`,
  none: "这个会话还没有定时。直接说就行，如“明早9点提醒我发报价单”或“每天下午6点汇总群里的讨论”。",
  paused: (why) => `已暂停。${why}`,
  usage: "“/定时 取消 编号”可以取消，“/定时 恢复 编号”可以恢复已暂停的。",
  notUnderstood: "没有做任何改动。要新建定时，不用命令，直接说就行。",
  cancelled: (id) => `已取消定时 ${id}。`,
  notPaused: (id) => `定时 ${id} 没有暂停。`,
  resumed: (id, next) => `已恢复定时 ${id}。${next}`,
};

export const SCHEDULES_WORDING: Wording<typeof en> = { en, zh };
