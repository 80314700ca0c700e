import type { Wording } from "../support/language.ts";

const en = {
  titles: {
    picture: "I need your help with a verification code",
    sms: "I need your help with a verification code",
    qr: "I need your help to log in",
    login: "I need your help to log in",
    puzzle: "I need your help with a captcha",
  },
  ownerNeededTitle: (advisor: string) => `${advisor} needs an owner's help`,
  solvedTitle: "Verified",
  closedTitle: "No longer needed",
  /** Each follows the advisor's name. */
  demands: {
    picture: "asks for the characters in a picture.",
    sms: "asks for the code that it sent to the account's phone.",
    qr: "needs a login by QR code.",
    login: "needs a login.",
    puzzle: "asks for a slider or a click puzzle.",
  },
  outOfTries: (tries: number) => `${tries} codes were wrong, so I have stopped trying.`,
  ownersTold: "Only an owner can do that. I have messaged the owners.",
  triesLeft: (left: number) => `That code was wrong. Tries left: ${left}.`,
  qrAlt: "QR code",
  captchaAlt: "Captcha",
  placeholder: "Type the code",
  submit: "Submit",
  orByCommand: "Or reply with /code and the code. It is never stored.",
  useWindow: (command: string) =>
    `Please run ${command} on the computer that I run on, and do it in the window that opens.`,
  orUseWindow: (command: string) =>
    `If it has expired, or you prefer, run ${command} on the computer that I run on, and do it in the window that opens.`,
  waiting: "I will wait 2 minutes at most; /skip moves on.",
  skip: "Skip",
  helpsLater: (advisor: string) => `Once it is done, ${advisor} can answer later questions.`,
  departures: {
    timeout: "After 2 minutes the question has gone on without it.",
    skipped: "Skipped: the question has gone on without it.",
    cannot_help: "The question has gone on without it.",
    stopped: "The question was stopped.",
  },
  endings: {
    solved: "That is done, thank you.",
    withdrawn: "The question was stopped, so no help is needed.",
    replaced: "A newer check has taken this one's place.",
    expired: "This check has expired. I will ask when I next need to.",
    restarted: "I was restarted, so this check is void. If it is still needed, I will send a new card.",
  },
  /** Answers to what a person typed or clicked. */
  replies: {
    checking: "Got it, checking.",
    busy: "The last code is still being checked. One moment.",
    wrong: "That code was wrong. See the card and try again.",
    wrongOrQuestion:
      "That code was wrong. See the card and try again. If that was a question, please ask it in a sentence.",
    empty: "Give the code and nothing else, for example /code 7QX2.",
    nothingOpen: "No code is being waited for here. I have not stored your message.",
    stranger: "Only the asker or an owner can enter this code. If that was a question, please ask it in a sentence.",
    privately: "An SMS code is taken only from an owner, in a direct chat with me. I have not used or stored this one.",
    takesNoCode: "A typed code cannot pass this check. The card says what to do.",
    ambiguous: "More than one code is being waited for. Please type it into its own card.",
    skipped: "Skipped. I am no longer waiting for it.",
    nothingToSkip: "Nothing is waiting for a code or a login.",
    mayNotSkip: "Only the asker or an owner can skip this.",
  },
};

const zh: typeof en = {
  titles: {
    picture: "需要你帮忙输入验证码",
    sms: "需要你帮忙输入验证码",
    qr: "需要你帮忙登录",
    login: "需要你帮忙登录",
    puzzle: "需要你帮忙完成人机验证",
  },
  ownerNeededTitle: (advisor) => `${advisor} 需要管理员帮忙`,
  solvedTitle: "验证通过",
  closedTitle: "验证已结束",
  demands: {
    picture: "要求输入图片里的字符。",
    sms: "要求输入发到账号手机上的短信验证码。",
    qr: "需要扫码登录。",
    login: "需要登录。",
    puzzle: "要求完成滑块或点选验证。",
  },
  outOfTries: (tries) => `验证码错了 ${tries} 次，不再尝试。`,
  ownersTold: "这只有管理员能处理，我已私聊通知管理员。",
  triesLeft: (left) => `验证码不对，还可以试 ${left} 次。`,
  qrAlt: "二维码",
  captchaAlt: "验证码",
  placeholder: "输入验证码",
  submit: "提交",
  orByCommand: "也可以回复「/code 验证码」。验证码不会被保存。",
  useWindow: (command) => `请在运行我的那台电脑上执行 ${command}，在打开的窗口里完成。`,
  orUseWindow: (command) => `过期或不方便的话，可以在运行我的那台电脑上执行 ${command}，在打开的窗口里完成。`,
  waiting: "我最多等 2 分钟，/skip 可以跳过。",
  skip: "跳过",
  helpsLater: (advisor) => `完成后，${advisor} 就能再回答之后的问题。`,
  departures: {
    timeout: "等了 2 分钟，这个问题先不等它了。",
    skipped: "已跳过，这个问题不再等它。",
    cannot_help: "这个问题先不等它了。",
    stopped: "这个问题已经停止。",
  },
  endings: {
    solved: "验证已通过，谢谢。",
    withdrawn: "问题已经停止，不需要验证了。",
    replaced: "这次验证已被新的一次取代。",
    expired: "这次验证已过期，下次需要时我会再问。",
    restarted: "我重启过，这次验证已失效。如果还需要，我会发一张新卡片。",
  },
  replies: {
    checking: "收到，正在验证。",
    busy: "上一个验证码还在验证，请稍等。",
    wrong: "验证码不对，请看卡片再试一次。",
    wrongOrQuestion: "验证码不对，请看卡片再试一次。如果你是想提问，请用一句完整的话再说一次。",
    empty: "请只填验证码本身，例如 /code 7QX2。",
    nothingOpen: "这里现在没有等待输入的验证码。这条消息我没有保存。",
    stranger: "这个验证码只能由提问的人或管理员输入。如果你是想提问，请用一句完整的话再说一次。",
    privately: "短信验证码只能由管理员在和我的私聊里输入。这条消息我没有使用，也没有保存。",
    takesNoCode: "这次验证不能靠输入验证码完成，请看卡片上的说明。",
    ambiguous: "有不止一个验证码在等待，请填在对应卡片的输入框里。",
    skipped: "已跳过，不再等这个验证。",
    nothingToSkip: "现在没有等待中的验证，不用跳过。",
    mayNotSkip: "只有提问的人或管理员可以跳过。",
  },
};

export const HAND_OFF_WORDING: Wording<typeof en> = { en, zh };

export type Reply = keyof typeof en.replies;
