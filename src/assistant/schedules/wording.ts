import type { PauseReason, Schedule } from "../../store/schedules.ts";
import { MINUTE } from "../../support/clock.ts";
import type { Wording } from "../../support/language.ts";
import { LIMITS } from "../../support/limits.ts";

const { schedulesPerChat, scheduleFailures, scheduleYears } = LIMITS;
const GAP_MINUTES = LIMITS.scheduleGapMs / MINUTE;

const en = {
  /** The name by which the library that puts rules into words knows the language. */
  locale: "en",
  /** That library says what goes without saying, and puts the words in English order. */
  tidyRule: (words: string): string => words.replace(/(?<=minutes), every hour|(?<=hours?|minutes), every day$/g, ""),
  kind: { reminder: "Reminder", question: "Scheduled question" } satisfies Record<Schedule["kind"], string>,
  titled: (kind: string, text: string): string => `${kind}: ${text}`,
  time: (weekday: string, day: string, time: string): string => `${weekday.slice(0, 3)} ${day} ${time}`,
  inZone: (when: string, zone: string): string => `${when} (${zone})`,
  next: (times: string[]): string => `Next: ${times.join(", ")}`,
  reminds: (names: string[]): string => `Mentions ${names.join(", ")}`,
  author: "its author",
  remindsYou: "Mentions you alone",
  notInThread: "It comes in the chat itself, not in this thread.",
  twin: (title: string): string => `This earlier one still stands too. ${title}`,
  cancelled: (title: string, when: string): string => `Cancelled. ${title} · ${when}`,
  toCancel: (title: string): string => `cancel this. ${title}`,
  replaces: (title: string, when: string): string => `In place of: ${title} · ${when}`,
  cancel: "Cancel it",
  resume: "Resume",
  orType: (command: string): string => `Or send ${command}`,
  gone: (title: string): string => `No longer scheduled. ${title}`,
  late: (due: string, minutes: number, repeats: boolean): string =>
    `This was due on ${due}, and is ${minutes < 120 ? `${minutes} min` : `about ${Math.round(minutes / 60)} hours`} late, as I could not run it then.${repeats ? " Any times missed in between are not made up for." : ""}`,

  paused: (id: string): string => `Schedule ${id} is paused`,
  pausedFor: {
    failures: `It failed ${scheduleFailures} times in a row; its last card says why.`,
    undelivered: `Feishu would not take its message ${scheduleFailures} times in a row. See that I may speak in that chat.`,
    left: "I am no longer in its chat. Add me to it again.",
    not_allowed: "XIAREN_ALLOW_CHATS or XIAREN_ALLOW_USERS no longer lets its chat or its author in.",
  } satisfies Record<PauseReason, string>,
  whose: (chat: string, author: string): string => `Chat ${chat}, author ${author}.`,
  toResume: (id: string): string => `To go on, send /schedules resume ${id} in its chat.`,
  undelivered: "I could not deliver this in the chat where you set it.",

  refusal: {
    notMade: (text: string, why: string): string => `“${text}” was not scheduled. ${why}`,
    notCancelled: (why: string): string => `Nothing was cancelled. ${why}`,
    noSuch: (id: string): string =>
      `This chat has no schedule ${id}: it may be cancelled or over. /schedules lists them.`,
    notYours: "Only a schedule's author or an owner can change it.",
    notHere: "Nobody else sees this direct chat. To remind someone else, ask in a group that they are in.",
    whichTime: "It needs either one time (at) or one repeating rule (cron).",
    unreadableTime: (text: string): string =>
      `"${text}" is not a time. Give a day and a time, such as 2027-01-31 09:00.`,
    past: (at: string, now: string): string => `${at} has passed: it is now ${now}. Give a later time.`,
    tooFar: (at: string): string => `${at} is more than ${scheduleYears} years away. Give an earlier time.`,
    unreadableRule: (rule: string): string =>
      `I cannot read the rule "${rule}". Say when it repeats, or give five cron fields: "0 9 * * 1-5" is 09:00 on weekdays.`,
    never: (rule: string): string => `The rule "${rule}" names a day that never comes. Check its day and month.`,
    tooOften: (first: string, second: string): string =>
      `It would run at ${first} and again at ${second}. Leave at least ${GAP_MINUTES} minutes between any two times.`,
    full: `This chat has its ${schedulesPerChat} schedules. /schedules lists them; cancel one first.`,
  },
};

const zh: typeof en = {
  locale: "zh_CN",
  tidyRule: (words) =>
    words
      .replace(/(?<=每隔 \d+ 分钟), 每小时|(?<=小时|分钟), 每天$/g, "")
      .replace(/^在(\d\d:\d\d), (?:限|仅)?(.+)$/, "$2 $1")
      .replace(/^星期/, "每周")
      .replaceAll("星期", "周")
      .replaceAll(", ", "，")
      .replace(/(?<=\p{Script=Han}) +(?=\p{Script=Han})| +(?= )/gu, ""),
  kind: { reminder: "提醒", question: "定时提问" },
  titled: (kind, text) => `${kind}：${text}`,
  time: (weekday, day, time) => `${day} ${weekday} ${time}`,
  inZone: (when, zone) => `${when}（${zone}）`,
  next: (times) => `接下来：${times.join("、")}`,
  reminds: (names) => `到时会 @ ${names.join("、")}`,
  author: "创建者",
  remindsYou: "到时只会 @ 你",
  notInThread: "到时发在群里，不在这个话题里。",
  twin: (title) => `之前的这个也仍然有效。${title}`,
  cancelled: (title, when) => `已取消${title} · ${when}`,
  toCancel: (title) => `取消${title}`,
  replaces: (title, when) => `取代${title} · ${when}`,
  cancel: "取消定时",
  resume: "恢复",
  orType: (command) => `也可以发送 ${command}`,
  gone: (title) => `已取消或已结束的${title}`,
  late: (due, minutes, repeats) =>
    `原定 ${due}，当时没能执行，晚了${minutes < 120 ? ` ${minutes} 分钟` : `约 ${Math.round(minutes / 60)} 小时`}。${repeats ? "其间如有错过的，不再补发。" : ""}`,

  paused: (id) => `定时 ${id} 已暂停`,
  pausedFor: {
    failures: `它连续失败了 ${scheduleFailures} 次，原因见最后一张卡片。`,
    undelivered: `飞书连续 ${scheduleFailures} 次没有接受它的消息，请确认我能在那个会话里发言。`,
    left: "我已经不在它所在的群里了，请把我重新加进去。",
    not_allowed: "XIAREN_ALLOW_CHATS 或 XIAREN_ALLOW_USERS 已不再包含它的会话或创建者。",
  },
  whose: (chat, author) => `会话 ${chat}，创建者 ${author}。`,
  toResume: (id) => `要继续，请在它所在的会话里发送 /schedules resume ${id}`,
  undelivered: "这条消息没能发到你设定它的会话里。",

  refusal: {
    notMade: (text, why) => `“${text}”没有设定。${why}`,
    notCancelled: (why) => `没有取消。${why}`,
    noSuch: (id) => `这个会话里没有定时 ${id}，它可能已取消或已结束。可以用 /schedules 查看。`,
    notYours: "只有创建者或管理员能改动这个定时。",
    notHere: "单聊里的提醒别人看不到。要提醒别人，请到对方所在的群里说。",
    whichTime: "需要一个时间（at）或一条重复规则（cron），二者取一。",
    unreadableTime: (text) => `“${text}”不是有效的时间。请给出日期和时刻，如 2027-01-31 09:00。`,
    past: (at, now) => `${at} 已经过去了，现在是 ${now}。请换一个之后的时间。`,
    tooFar: (at) => `${at} 在 ${scheduleYears} 年以后，请换一个近一些的时间。`,
    unreadableRule: (rule) =>
      `读不懂规则“${rule}”。请说明什么时候重复，或给出五段的 cron，如“0 9 * * 1-5”表示周一至周五 9 点。`,
    never: (rule) => `规则“${rule}”指的日子不存在，请检查日期和月份。`,
    tooOften: (first, second) =>
      `这样会在 ${first} 和 ${second} 各执行一次。任何两次之间请至少间隔 ${GAP_MINUTES} 分钟。`,
    full: `这个会话已有 ${schedulesPerChat} 个定时。可以用 /schedules 查看，先取消一个。`,
  },
};

export const SCHEDULE_WORDING: Wording<typeof en> = { en, zh };
