import type { Challenge } from "../advisors/transport.ts";
import type { Block, Button, View } from "../chat/view.ts";
import type { Language, Phrase } from "../support/language.ts";
import type { HelpRequest } from "./port.ts";

export const TRIES = 3;

/** Why a question stopped waiting while its challenge was still open. */
export type Departure = "timeout" | "skipped" | "owner_only" | "stopped";

export type Ending = "solved" | "withdrawn" | "replaced" | "expired" | "restarted";

export interface ChallengeState {
  advisor: HelpRequest["advisor"];
  kind: Challenge["kind"];
  image?: string;
  wrongCodes: number;
  /** Nothing that is typed or scanned in a chat can pass it, or can any longer. */
  needsWindow: boolean;
}

export interface CardState {
  id: string;
  language: Language;
  /** An owner's card is in their direct chat. */
  audience: "asker" | "owner";
  /** A question is waiting that this card's reader may skip. */
  waiting: boolean;
  departure?: Departure;
}

const CODE_TITLE = { zh: "需要你帮忙输入验证码", en: "I need your help with a verification code" };
const LOGIN_TITLE = { zh: "需要你帮忙登录", en: "I need your help to log in" };
const PUZZLE_TITLE = { zh: "需要你帮忙完成人机验证", en: "I need your help with a captcha" };
const TITLES = { picture: CODE_TITLE, sms: CODE_TITLE, qr: LOGIN_TITLE, login: LOGIN_TITLE, puzzle: PUZZLE_TITLE };

const DEMANDS: Record<Challenge["kind"], Phrase> = {
  picture: { zh: "要求输入图片里的字符。", en: "asks for the characters in a picture." },
  sms: { zh: "要求输入发到账号手机上的短信验证码。", en: "asks for the code that it sent to the account's phone." },
  qr: { zh: "需要扫码登录。", en: "needs a login by QR code." },
  login: { zh: "需要登录。", en: "needs a login." },
  puzzle: { zh: "要求完成滑块或点选验证。", en: "asks for a slider or a click puzzle." },
};

const DEPARTURES: Record<Departure, Phrase> = {
  timeout: { zh: "等了 2 分钟，这个问题先不等它了。", en: "After 2 minutes the question has gone on without it." },
  skipped: { zh: "已跳过，这个问题不再等它。", en: "Skipped: the question has gone on without it." },
  owner_only: { zh: "这个问题先不等它了。", en: "The question has gone on without it." },
  stopped: { zh: "这个问题已经停止。", en: "The question was stopped." },
};

const ENDINGS: Record<Ending, Phrase> = {
  solved: { zh: "验证已通过，谢谢。", en: "That is done, thank you." },
  withdrawn: { zh: "问题已经停止，不需要验证了。", en: "The question was stopped, so no help is needed." },
  replaced: { zh: "这次验证已被新的一次取代。", en: "A newer check has taken this one's place." },
  expired: {
    zh: "这次验证已过期，下次需要时我会再问。",
    en: "This check has expired. I will ask when I next need to.",
  },
  restarted: {
    zh: "我重启过，这次验证已失效。如果还需要，我会发一张新卡片。",
    en: "I was restarted, so this check is void. If it is still needed, I will send a new card.",
  },
};

export function closedView(advisorTitle: string, ending: Ending, language: Language): View {
  const solved = ending === "solved";
  const title = solved ? { zh: "验证通过", en: "Verified" } : { zh: "验证已结束", en: "No longer needed" };
  return {
    header: { title: `${advisorTitle} · ${title[language]}`, tone: solved ? "green" : "grey" },
    blocks: [{ kind: "text", text: ENDINGS[ending][language] }],
  };
}

export function openView(challenge: ChallengeState, card: CardState): View {
  const { advisor, kind, image, wrongCodes, needsWindow } = challenge;
  const say = (zh: string, en: string): string => ({ zh, en })[card.language];
  const text = (words: string, style?: "strong" | "note"): Block => ({ kind: "text", text: words, style });
  const button = (command: string, label: string): Button => ({ label, action: { command, argument: card.id } });
  const canHelp = card.audience === "owner" || (kind === "picture" && !needsWindow);
  const blocks = [text(`${advisor.title} ${DEMANDS[kind][card.language]}`)];

  if (wrongCodes >= TRIES) {
    blocks.push(
      text(say(`验证码错了 ${TRIES} 次，不再尝试。`, `${TRIES} codes were wrong, so I have stopped trying.`)),
    );
  }
  if (!canHelp) {
    blocks.push(
      text(say("这只有管理员能处理，我已私聊通知管理员。", "Only an owner can do that. I have messaged the owners.")),
    );
  } else if (!needsWindow) {
    const left = TRIES - wrongCodes;
    if (wrongCodes > 0) {
      blocks.push(
        text(say(`验证码不对，还可以试 ${left} 次。`, `That code was wrong. Tries left: ${left}.`), "strong"),
      );
    }
    if (image)
      blocks.push({
        kind: "image",
        key: image,
        alt: kind === "qr" ? say("二维码", "QR code") : say("验证码", "Captcha"),
      });
    if (kind !== "qr") {
      const submit: Button = { ...button("code", say("提交", "Submit")), style: "primary" };
      blocks.push({ kind: "form", placeholder: say("输入验证码", "Type the code"), submit });
      blocks.push(
        text(
          say(
            "也可以回复「/code 验证码」。验证码不会被保存。",
            "Or reply with /code and the code. It is never stored.",
          ),
          "note",
        ),
      );
    }
  }
  if (card.audience === "owner") {
    const lead = needsWindow ? say("请", "Please") : say("过期或不方便的话，可以", "If it has expired, or you prefer,");
    const command = `xiaren login ${advisor.id}`;
    const how = say(
      `在运行我的那台电脑上执行 ${command}，在打开的窗口里完成。`,
      ` run ${command} on the computer that I run on, and do it in the window that opens.`,
    );
    blocks.push(text(lead + how, needsWindow ? undefined : "note"));
  }
  if (card.departure) blocks.push(text(DEPARTURES[card.departure][card.language]));
  if (card.waiting) {
    blocks.push(
      text(say("我最多等 2 分钟，/skip 可以跳过。", "I will wait 2 minutes at most; /skip moves on."), "note"),
    );
    blocks.push({ kind: "buttons", buttons: [button("skip", say("跳过", "Skip"))] });
  } else if (canHelp) {
    blocks.push(
      text(
        say(
          `完成后，${advisor.title} 就能再回答之后的问题。`,
          `Once it is done, ${advisor.title} can answer later questions.`,
        ),
        "note",
      ),
    );
  }
  const title = canHelp
    ? TITLES[kind][card.language]
    : say(`${advisor.title} 需要管理员帮忙`, `${advisor.title} needs an owner's help`);
  return { header: { title, tone: "orange" }, blocks };
}
