import type { Wording } from "../support/language.ts";

const en = {
  /** Not "You": names are taken out of all that goes to an advisor, wherever they stand. */
  ownersName: "Sandbox owner",
  scriptedNotice: (pollSeconds: number) =>
    `The bot is real; the models are scripted and cost nothing. Polls are ${pollSeconds} s apart rather than 20. Put a model's API key in .env to use real models.`,
  realNotice:
    "Your own models answer here, and their calls are billed. The staged examples are hidden; start without an API key to see them.",
  askMakesNothing: "`xiaren ask` does not reach Feishu: nothing was made there, and the link above will not open.",
  askIsScripted: "No model's API key is set, so the models below are scripted.",
  needsBrowser: (remedy: string) => `This example needs a browser. ${remedy} Then start the sandbox again.`,
  problems: {
    gone: "That message or button is no longer there.",
    notYours: "Only its sender can recall a message. Switch to that person first.",
    empty: "An empty message or file cannot be sent.",
    long: "A message holds at most 150 KB; send it as a file.",
  },
  fileTooLarge: "A message's files may have at most 30 MB in all.",
};

const zh: typeof en = {
  ownersName: "沙盒管理员",
  scriptedNotice: (pollSeconds) =>
    `机器人是真的，模型是脚本，不产生费用。轮询间隔从 20 秒缩短为 ${pollSeconds} 秒。在 .env 里填一个模型的 API key，就会改用真实模型。`,
  realNotice: "正在使用你配置的真实模型，调用会产生费用。需要脚本配合的例子已隐藏，去掉 API key 再启动就能看到。",
  askMakesNothing: "`xiaren ask` 不连接飞书：飞书里没有创建任何东西，上面的链接也打不开。",
  askIsScripted: "没有配置模型的 API key，下面的模型都是脚本。",
  needsBrowser: (remedy) => `这个例子要用浏览器。${remedy}然后重新启动沙盒。`,
  problems: {
    gone: "这条消息或这个按钮已经不在了。",
    notYours: "只能撤回自己的消息，请先切换身份。",
    empty: "不能发送空消息或空文件。",
    long: "一条消息最多 150 KB，请把它作为文件发送。",
  },
  fileTooLarge: "一条消息的文件合计最大 30 MB。",
};

export const SANDBOX_WORDING: Wording<typeof en> = { en, zh };
