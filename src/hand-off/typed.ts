import { parseCommand } from "../chat/command-text.ts";

/** How a word reads: `nginx` and `http2` as a word, `JSON` and `KMNP` as capitals, `7QX2` and `123456` as a code. */
export type Shape = "word" | "capitals" | "code";

export type Typed = { kind: "command"; code: string } | { kind: "bare"; code: string; shape: Shape } | { kind: "skip" };

const LONGEST_CODE = 32;

/** People leave the space out, and `/code7QX2` holds a code as much as `/code 7QX2` does. */
const UNSPACED_CODE = /^([/／](?:验证码|驗證碼)|[/／]code(?=[a-z]{0,8}\d[a-z\d]{0,8}$))是?/i;

/** People say these to a bot that is waiting, so they are never taken for a code. */
const WORDS = new Set(["hello", "help", "thanks", "okay", "stop", "skip", "wait", "what", "done", "test", "sorry"]);

/** Undoes full-width characters and drops spaces, quotes and punctuation. Empty if the text is too long for a code. */
export function tidyCode(text: string): string {
  const code = text.normalize("NFKC").replace(/[\s"'`“”‘’「」.。!,]/g, "");
  return code.length > LONGEST_CODE ? "" : code;
}

function shapeOf(code: string): Shape {
  if (/^[A-Za-z][a-z]{2,}\d{0,4}$/.test(code)) return "word";
  return /^[a-z]+$/i.test(code) ? "capitals" : "code";
}

/** Reads a message as an answer to a challenge. The caller checks whether one is open. */
export function readTyped(message: string): Typed | undefined {
  const text = message.replace(/@_user_\d+|@_all/g, " ").trim();
  const command = parseCommand(text.replace(UNSPACED_CODE, "$1 "));
  if (command) {
    if (["code", "验证码", "驗證碼"].includes(command.name))
      return { kind: "command", code: tidyCode(command.argument) };
    return ["skip", "跳过", "跳過"].includes(command.name) ? { kind: "skip" } : undefined;
  }
  if (text.length > 2 * LONGEST_CODE) return undefined;
  const halfWidth = text.normalize("NFKC");
  // Every code ends up as Latin letters and digits, and most Chinese messages have none.
  if (!/[a-z\d]/i.test(halfWidth)) return undefined;
  const unlabelled = halfWidth.replace(
    /^(?:.*(?:验证码|驗證碼)[是为為]?|.*\/code\s|(?:the )?code(?: is|:))[:\s]*/i,
    "",
  );
  const code = tidyCode(unlabelled);
  // `7 Q X 2` and `123 456` are codes; `how to` and `node.js` are not.
  const isOneWord = !/\w[\s.,']+\w/.test(unlabelled) || /^[\d\s]+$|^(\w\s+)+\w$/.test(unlabelled);
  if (!isOneWord || !/^[a-z\d]{4,8}$/i.test(code) || WORDS.has(code.toLowerCase())) return undefined;
  const isCalledCode = unlabelled !== halfWidth;
  return { kind: "bare", code, shape: isCalledCode ? "code" : shapeOf(code) };
}
