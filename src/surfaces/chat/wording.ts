import type { Wording } from "../../support/language.ts";
import { LIMITS } from "../../support/limits.ts";

const en = {
  introduction: (name: string): string =>
    `I am ${name}. Mention me with a question. When I am unsure, or you doubt me, I consult other AIs and show each step.`,
  greeting: (introduction: string): string => `${introduction} /help lists the commands.`,
  unsupported: "Sorry, I cannot read this kind of message. Please send text, a picture or a file.",
  secretRemoved: "🔒 What looked like a password or key was taken out of your message, and is not stored.",
  attachedToCommand:
    "This command takes no attachments, so they were not read. Send them with a question or with /ask.",
  late: {
    label: "Late message",
    problem: (minutes: number, sent: string, zone: string): string =>
      `It was sent at ${sent} ${zone} and reached me ${minutes < 120 ? `${minutes} minutes` : `about ${Math.round(minutes / 60)} hours`} late. Things may have changed since, and words such as "now" mean that time.`,
  },
  tooFast: `Too fast: the limit is ${LIMITS.messagesPerMinute} messages a minute for each person. I am passing over this one and the next; please send them again shortly.`,
  askWhat: "Ask about what? Put a question after /ask, or quote one of my answers.",
  alreadyAsking: "I am already asking about that; see its card.",
  evidenceNoted: "Thank you. I will weigh that; the result comes in the same card.",
  repliedBelow: "See the reply below this card.",
  broken: "Something went wrong with this message; please send it again.",
};

const zh: typeof en = {
  introduction: (name) => `我是${name}。@我提问就行；没把握或被你质疑时，我会去请教其他 AI，并把过程写在卡片里。`,
  greeting: (introduction) => `大家好！${introduction}@我发 /help 可以看全部命令。`,
  unsupported: "抱歉，这种消息我还看不懂。请发文字、图片或文件给我。",
  secretRemoved: "🔒 你的消息里疑似密码或密钥的内容已去掉，不会保存。",
  attachedToCommand: "这个命令不带附件，所以附件没有读。请把它和问题一起发，或者用 /ask。",
  late: {
    label: "消息迟到",
    problem: (minutes, sent, zone) =>
      `这条消息发于${zone} ${sent}，晚了${minutes < 120 ? ` ${minutes} 分钟` : `约 ${Math.round(minutes / 60)} 小时`}才到我这里。情况可能已有变化，其中的「现在」等说法指的是当时。`,
  },
  tooFast: `你发得太快了：每人每分钟最多 ${LIMITS.messagesPerMinute} 条。从这条起的消息我先不处理，请稍后再发。`,
  askWhat: "想请教什么？在 /ask 后面写上问题，或者引用我的一个回答。",
  alreadyAsking: "这个问题正在请教中，进展见原卡片。",
  evidenceNoted: "收到，我据此来判断，结果见原卡片。",
  repliedBelow: "已回复在这张卡片下面。",
  broken: "处理这条消息时出错了，请再发一次。",
};

export const CHAT_WORDING: Wording<typeof en> = { en, zh };
