import type { Language, Wording } from "../../support/language.ts";

const en = {
  htmlLang: "en",
  sandbox: "Sandbox",
  group: "Sandbox group",
  direct: "Direct chat",
  groupAbout: "You, a colleague and the bot",
  directAbout: "You are the owner: alerts come here",
  cockpit: "Cockpit ↗",
  examples: "Try an example",
  scripted: "Scripted models",
  real: "Real models",
  you: "You",
  speakingAs: "Speaking as",
  asOwner: "You (owner)",
  asColleague: (name: string) => `${name} (no owner)`,
  everyone: "all",
  bot: "Bot",
  welcome: "The bot that knows when to ask",
  welcomeMore:
    "When it is sure, it answers. When it is unsure or challenged, it consults other AIs and shows every step in a card. Pick an example or type a question, then send /explain to see why it answered as it did.",
  placeholder: "Ask something, or type /help",
  mention: "In a group the bot answers only if mentioned or quoted",
  send: "Send",
  attach: "Attach pictures or files. An Ogg file alone is a voice message",
  remove: "Remove",
  reply: "Reply",
  recall: "Recall",
  recalled: "This message was recalled",
  picture: "[Picture]",
  voice: "[Voice message]",
  figures: "Figures",
  unread: "New messages",
  offline: "The sandbox is not answering. Check that xiaren start is still running; this page reconnects by itself.",
  callbackFailed: "The bot did not answer this click properly. Code",
};

const zh: typeof en = {
  htmlLang: "zh-CN",
  sandbox: "沙盒",
  group: "沙盒群",
  direct: "私聊",
  groupAbout: "你、一位同事和机器人",
  directAbout: "你是管理员，告警会发到这里",
  cockpit: "驾驶舱 ↗",
  examples: "点一个例子试试",
  scripted: "脚本模型",
  real: "真实模型",
  you: "你",
  speakingAs: "身份",
  asOwner: "你（管理员）",
  asColleague: (name) => `${name}（普通成员）`,
  everyone: "所有人",
  bot: "机器人",
  welcome: "知道什么时候该请教的机器人",
  welcomeMore:
    "有把握就直接回答；没把握或被质疑时，去请教其他 AI，并把每一步写在卡片上。点一个例子，或者直接提问；之后输入 /explain 看它为什么这样答。",
  placeholder: "提个问题，或输入 /help",
  mention: "在群里，机器人只回答 @ 它或引用它的消息",
  send: "发送",
  attach: "添加图片或文件；单独一个 Ogg 文件会作为语音发送",
  remove: "移除",
  reply: "回复",
  recall: "撤回",
  recalled: "此消息已撤回",
  picture: "[图片]",
  voice: "[语音]",
  figures: "数据",
  unread: "有新消息",
  offline: "连不上沙盒。请确认 xiaren start 仍在运行，页面会自动重连。",
  callbackFailed: "机器人没有正常响应这次点击，错误码",
};

const PAGE_WORDING: Wording<typeof en> = { en, zh };

export const language: Language = navigator.language.toLowerCase().startsWith("zh") ? "zh" : "en";

export const say = PAGE_WORDING[language];
