import type { NoRoom } from "../../store/notes.ts";
import type { Wording } from "../../support/language.ts";
import { LIMITS } from "../../support/limits.ts";
import type { MakingTool } from "../loop/run-evidence.ts";

const { notesPerChat, noteCharactersPerChat, messagesRead } = LIMITS;

const en = {
  noted: (id: string, text: string): string => `Noted for this chat: ${text} (/forget ${id} removes it)`,
  proposed: (text: string): string => `Not noted yet. Confirm it to keep it: ${text}`,
  confirm: "Note it",
  noRoom: (full: NoRoom): string =>
    `Nothing was noted: ${
      full.limit === "count"
        ? `this chat has its ${notesPerChat} notes`
        : `a chat's notes hold ${noteCharactersPerChat} characters, and ${full.left} are left`
    }. /memory lists them, and /forget with an id removes one.`,

  unconfirmed: (title: string): string => `Not done yet, as I am not sure that you asked for it: ${title}`,
  confirmed: (title: string): string => `Confirmed: ${title}`,
  goAhead: "Go ahead",
  orType: (command: string): string => `Or type ${command}. If you don't want it, do nothing.`,
  tooMany: (most: number, title: string): string =>
    `One request makes at most ${most} of these, so this was left out: ${title}. Ask for it in a further message.`,
  neverMade: {
    schedule: "A schedule was not made, as I got the call wrong. Please ask again.",
    cancel_schedule:
      "A schedule was not cancelled, as I got the call wrong. /schedules lists them, each with a button.",
    create_doc: "A document was not made, as I got the call wrong. Please ask again.",
    create_task: "A task was not made, as I got the call wrong. Please ask again.",
  } satisfies Record<MakingTool, string>,
  you: "you",
  notMentioned: (name: string, known: string[]): string =>
    `I cannot tell who “${name}” is. Ask again and @mention each person.${known.length > 0 ? ` Mentioned so far: ${known.join(", ")}.` : ""}`,

  messages: (where: "chat" | "thread", count: number, since?: string): string =>
    `${count} ${count === 1 ? "message" : "messages"} of this ${where}${since ? ` since ${since}` : ""}`,
  cut: `Earlier messages were not read: at most ${messagesRead} are, and fewer if they are long. Ask about a shorter period.`,
  earlierFailed: (why: string): string => `Some messages could not be fetched. ${why}`,
  threadsLeft: (count: number): string => `The replies in ${count} older threads were not read.`,
  shortened: (count: number): string => `${count} long messages were read only in part.`,
  noNames: (why: string): string => `The senders are numbered, as their names could not be had. ${why}`,
};

const zh: typeof en = {
  noted: (id, text) => `已记入本会话的备忘：${text}（/forget ${id} 可删除）`,
  proposed: (text) => `确认后才会记下：${text}`,
  confirm: "记下",
  noRoom: (full) =>
    `没有记下：${
      full.limit === "count"
        ? `这个会话已有 ${notesPerChat} 条备忘`
        : `一个会话的备忘最多 ${noteCharactersPerChat} 字，现在还剩 ${full.left} 字`
    }。可以用 /memory 查看，用 /forget 加编号删除。`,

  unconfirmed: (title) => `不确定这是不是你的意思，确认后才会执行：${title}`,
  confirmed: (title) => `已确认：${title}`,
  goAhead: "确认执行",
  orType: (command) => `也可以输入 ${command}。不需要的话，不用理会。`,
  tooMany: (most, title) => `一次请求最多 ${most} 个，这个没有做：${title}。可以再发一条消息让我做。`,
  neverMade: {
    schedule: "定时没有设定：我调用工具时出了错，请再说一次。",
    cancel_schedule: "定时没有取消：我调用工具时出了错。可以用 /schedules 查看，点按钮取消。",
    create_doc: "文档没有创建：我调用工具时出了错，请再说一次。",
    create_task: "任务没有创建：我调用工具时出了错，请再说一次。",
  },
  you: "你",
  notMentioned: (name, known) =>
    `不知道“${name}”是谁。请再说一次，并逐个 @ 对方。${known.length > 0 ? `已经 @ 过的有：${known.join("、")}。` : ""}`,

  messages: (where, count, since) =>
    `${where === "chat" ? "本会话" : "本话题"}${since ? `自 ${since} 起` : ""}的 ${count} 条消息`,
  cut: `更早的消息没有读：一次最多读 ${messagesRead} 条，消息很长时更少。可以缩短时间范围再问。`,
  earlierFailed: (why) => `有一部分消息没能取到。${why}`,
  threadsLeft: (count) => `较早的 ${count} 个话题里的回复没有读。`,
  shortened: (count) => `有 ${count} 条长消息只读了一部分。`,
  noNames: (why) => `没能取到发言人的名字，只用编号区分。${why}`,
};

export const CHAT_TOOL_WORDING: Wording<typeof en> = { en, zh };
