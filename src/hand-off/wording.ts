import type { Phrase } from "../support/language.ts";

/** Answers to what a person typed or clicked. */
export const REPLIES = {
  checking: { zh: "收到，正在验证。", en: "Got it, checking." },
  busy: { zh: "上一个验证码还在验证，请稍等。", en: "The last code is still being checked. One moment." },
  wrong: { zh: "验证码不对，请看卡片再试一次。", en: "That code was wrong. See the card and try again." },
  empty: {
    zh: "请只填验证码本身，例如 /code 7QX2。",
    en: "Give the code and nothing else, for example /code 7QX2.",
  },
  nothingOpen: {
    zh: "这里现在没有等待输入的验证码。这条消息我没有保存。",
    en: "No code is being waited for here. I have not stored your message.",
  },
  stranger: {
    zh: "这个验证码只能由提问的人或管理员输入。如果你是想提问，请用一句完整的话再说一次。",
    en: "Only the asker or an owner can enter this code. If that was a question, please ask it in a sentence.",
  },
  privately: {
    zh: "短信验证码只能由管理员在和我的私聊里输入。这条消息我没有使用，也没有保存。",
    en: "An SMS code is taken only from an owner, in a direct chat with me. I have not used or stored this one.",
  },
  takesNoCode: {
    zh: "这次验证不能靠输入验证码完成，请看卡片上的说明。",
    en: "A typed code cannot pass this check. The card says what to do.",
  },
  ambiguous: {
    zh: "有不止一个验证码在等待，请填在对应卡片的输入框里。",
    en: "More than one code is being waited for. Please type it into its own card.",
  },
  skipped: { zh: "已跳过，不再等这个验证。", en: "Skipped. I am no longer waiting for it." },
  nothingToSkip: { zh: "现在没有等待中的验证，不用跳过。", en: "Nothing is waiting for a code or a login." },
  mayNotSkip: { zh: "只有提问的人或管理员可以跳过。", en: "Only the asker or an owner can skip this." },
} satisfies Record<string, Phrase>;
