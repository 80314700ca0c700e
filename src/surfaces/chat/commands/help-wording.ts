import type { Wording } from "../../../support/language.ts";

const en = {
  summary: "list the commands",
  codeSummary: "answer a captcha, as in /code 7QX2",
  title: "How to use me",
  line: ({ name }: { name: string; aliases: string[] }, summary: string): string => `/${name}: ${summary}`,
  aim: "A command aims at the quoted card, else the thread's task, else your latest.",
};

const zh: typeof en = {
  summary: "查看全部命令",
  codeSummary: "提交验证码，如 /code 7QX2",
  title: "怎么用",
  line: ({ name, aliases }, summary) => `/${name}（/${aliases[0]}）${summary}`,
  aim: "命令针对你引用的卡片，其次是当前话题的任务，再其次是你最近的任务。",
};

export const HELP_WORDING: Wording<typeof en> = { en, zh };
