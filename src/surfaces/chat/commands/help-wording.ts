import type { Wording } from "../../../support/language.ts";

const en = {
  summary: "list the commands",
  codeSummary: "answer a captcha, as in /code 7QX2",
  title: "How to use me",
  line: ({ name }: { name: string; aliases: string[] }, summary: string): string => `/${name}: ${summary}`,
  abilities:
    "In words, you can also ask me to remember something, or about the discussion and the files above. To read a group I need the scope im:message.group_msg, and for names im:chat.members:read; an owner's /doctor shows what is missing.",
  writing:
    "Ask me to write something up as a Feishu document, or to make a Feishu task for you or for people whom you @mention. If a scope is missing, I name it.",
  tables: "Send an .xlsx, .csv, .docx or .pptx file, or a link to a sheet or a base, and I compute on all its rows.",
  later: (zone: string): string =>
    `Ask for something later, as in "Remind me tomorrow at 9 to send the quote" or "Sum up the discussion every day at 6 pm". I go by ${zone}.`,
  knowledge: "Once an owner attaches a wiki with /knowledge add LINK, I answer from it and link the pages.",
  voice: "You can send me a voice message. In a group, reply to it and mention me.",
  noVoice: (lack: string): string => `Voice messages are off. ${lack}`,
  aim: "A command aims at the quoted card, else the thread's task, else your latest.",
};

const zh: typeof en = {
  summary: "查看全部命令",
  codeSummary: "提交验证码，如 /code 7QX2",
  title: "怎么用",
  line: ({ name, aliases }, summary) => `/${name}（/${aliases[0]}）${summary}`,
  abilities:
    "也可以直接让我记住一件事，或者问上面的讨论和刚发的文件。读群聊需要权限 im:message.group_msg，显示名字需要 im:chat.members:read；管理员发 /doctor 可以看到缺什么。",
  writing: "可以让我「整理成飞书文档」，或者给你自己、给你 @ 的人「建个飞书任务」。缺权限时我会说明缺哪一个。",
  tables: "发来 .xlsx、.csv、.docx、.pptx 文件，或电子表格、多维表格的链接，我会用全部行来计算。",
  later: (zone) => `可以让我定时做事，如“明早9点提醒我发报价单”“每天下午6点汇总群里的讨论”。时区：${zone}。`,
  knowledge: "管理员用 /knowledge add 链接 添加知识库后，我会据此回答并附上页面链接。",
  voice: "可以给我发语音；在群里请回复那条语音并 @我。",
  noVoice: (lack) => `语音没有开启。${lack}`,
  aim: "命令针对你引用的卡片，其次是当前话题的任务，再其次是你最近的任务。",
};

export const HELP_WORDING: Wording<typeof en> = { en, zh };
