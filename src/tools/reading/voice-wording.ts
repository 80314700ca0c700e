import type { Wording } from "../../support/language.ts";

const en = {
  seconds: (seconds: number) => `${seconds} s`,
  transcribed: "transcribed by a model",
  off: (lack: string) => `I cannot hear voice messages yet, so please type it. ${lack}`,
  tooLong: (seconds: number) => `A voice message may last at most ${seconds} s. Send it in shorter parts, or type it.`,
  tooLarge: (megabytes: number) =>
    `A voice message may have at most ${megabytes} MB. Send it in shorter parts, or type it.`,
  silent: "I heard no words in it. Say it again, or type it.",
  failed: (reason: string) => `It could not be transcribed: ${reason}. Send it again later, or type it.`,
};

const zh: typeof en = {
  seconds: (seconds) => `${seconds} 秒`,
  transcribed: "由模型转写",
  off: (lack) => `我还听不了语音，请改发文字。${lack}`,
  tooLong: (seconds) => `一条语音最长 ${seconds} 秒，请分成几段发，或改发文字。`,
  tooLarge: (megabytes) => `一条语音最大 ${megabytes} MB，请分成几段发，或改发文字。`,
  silent: "没有听到说话的内容，请再说一遍，或改发文字。",
  failed: (reason) => `没能转成文字：${reason}。请稍后再发，或改发文字。`,
};

export const VOICE_WORDING: Wording<typeof en> = { en, zh };
