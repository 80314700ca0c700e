import type { Wording } from "../support/language.ts";

const en = {
  failure: {
    missingScope: (scope: string) =>
      `The app lacks the scope ${scope}. An administrator has to grant it under Permissions & Scopes in the developer console, then publish a new version.`,
    credentials:
      "Feishu refuses the app's credentials. Check FEISHU_APP_ID, FEISHU_APP_SECRET and FEISHU_DOMAIN, and that the app is enabled.",
    quota:
      "This month's Feishu API quota is spent. An administrator can upgrade the plan; otherwise it resets on the 1st.",
    address:
      "This server's IP address is not on the app's allow-list. Add it under Security Settings in the developer console.",
    botOff: "The app's bot capability is off. Add it in the developer console, then publish a new version.",
    tooLarge:
      "The file is too large: I can read attachments up to 20 MB, and send images up to 10 MB and files up to 30 MB. Compress or split it.",
    outage: (detail: string) => `Feishu is not answering just now (${detail}). Try again shortly.`,
    refused: (detail: string) => `Feishu refused the request (${detail}).`,
  },
  card: {
    moreToCome: "This is long, so only a part is shown. All of it follows when the work is done.",
    chartAsText: "Feishu did not take this chart, so here are its figures.",
    masked: "Feishu's data-loss audit refuses e-mail addresses and phone numbers, so they are partly hidden.",
    numbersMasked:
      "Feishu's data-loss audit refused this reply, so e-mail addresses and long numbers are partly hidden.",
  },
  notices: {
    moved: "This part is now shown in another message.",
    refused:
      "Feishu refused to deliver a part of this reply, perhaps in its content review. Try asking in other words, or ask the bot's owner.",
  },
  alert: {
    held: (cause: string) => `${cause} Replies are kept, and sent once it works.`,
    delayed: (chat: string, cause: string) =>
      `A reply to chat ${chat} has been held up for a quarter of an hour. ${cause} It is kept, and tried for three days.`,
    noStreaming: (cause: string) => `${cause} Until then, cards do not stream.`,
    undelivered: (chat: string, post: string, cause: string) =>
      `A reply (${post}) to chat ${chat} was not delivered. ${cause}`,
  },
};

const zh: typeof en = {
  failure: {
    missingScope: (scope) =>
      `应用缺少权限 ${scope}。请管理员在飞书开发者后台的「权限管理」中开通，再发布一个新版本才会生效。`,
    credentials: "飞书不接受应用凭证。请核对 FEISHU_APP_ID、FEISHU_APP_SECRET 和 FEISHU_DOMAIN，并确认应用已启用。",
    quota: "本企业这个月的飞书 API 调用额度已用完。请管理员升级套餐，或等下月 1 日额度重置。",
    address: "这台服务器的 IP 不在应用的白名单里。请管理员在开发者后台的「安全设置」中添加。",
    botOff: "应用没有开启机器人能力。请管理员在开发者后台添加「机器人」，再发布一个新版本。",
    tooLarge: "文件太大了：我最多能读 20 MB 的附件，能发 10 MB 的图片和 30 MB 的文件。请压缩或拆分后再试。",
    outage: (detail) => `飞书暂时没有响应（${detail}），请稍后再试。`,
    refused: (detail) => `飞书拒绝了这次请求（${detail}）。`,
  },
  card: {
    moreToCome: "内容较长，这里只显示一部分，完成后会完整发出。",
    chartAsText: "飞书没有接受这张图表，这里改列它的数据。",
    masked: "飞书的防泄漏审核不允许发送邮箱和电话号码，已将它们部分隐去。",
    numbersMasked: "这条回复没有通过飞书的防泄漏审核，已将邮箱和较长的数字部分隐去。",
  },
  notices: {
    moved: "这部分内容已改在另一条消息里显示。",
    refused: "有一部分回复被飞书拒绝发送，可能是没有通过内容审核。可以换个问法再试，或请机器人的管理员查看。",
  },
  alert: {
    held: (cause) => `${cause}回复会保留，恢复后自动补发。`,
    delayed: (chat, cause) => `发往会话 ${chat} 的回复已经耽搁了一刻钟。${cause}回复会保留，三天内持续重试。`,
    noStreaming: (cause) => `${cause}在此之前，卡片没有打字效果。`,
    undelivered: (chat, post, cause) => `发往会话 ${chat} 的回复（${post}）没有送达。${cause}`,
  },
};

export const FEISHU_WORDING: Wording<typeof en> = { en, zh };
