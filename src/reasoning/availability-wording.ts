import type { Wording } from "../support/language.ts";

const en = {
  ready: "Configured and ready.",
  ciMode: "The ci mode consults nobody.",
  offlineMode: "The offline mode admits only advisors that keep the question on this machine.",
  accessRefused: "Its key, balance or model access was refused",
  untilRestart: ", or until a restart or a passing xiaren doctor",
  needsPerson: "It needs a person for a login or a captcha",
  untilHelped: ", or until someone helps",
  failedInARow: (failures: number): string => `It failed ${failures} times in a row`,
  rateLimited: "It is rate limited",
  cooldown: (cause: string, time: string, sooner: string): string =>
    `${cause}; it rests until ${time} Beijing time${sooner}.`,
};

const zh: typeof en = {
  ready: "已配置，可以请教。",
  ciMode: "ci 模式不请教任何顾问。",
  offlineMode: "offline 模式只用本机上的顾问。",
  accessRefused: "密钥、余额或模型权限有问题",
  untilRestart: "；重启或通过 xiaren doctor 可提前恢复",
  needsPerson: "需要有人登录或输入验证码",
  untilHelped: "；有人处理后立即恢复",
  failedInARow: (failures) => `连续 ${failures} 次请教失败`,
  rateLimited: "被限流",
  cooldown: (cause, time, sooner) => `${cause}，暂停到 ${time}（北京时间）${sooner}。`,
};

export const AVAILABILITY_WORDING: Wording<typeof en> = { en, zh };
