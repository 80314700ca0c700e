import { parseCommand } from "../chat/command-text.ts";

export type Typed = { kind: "command" | "bare"; code: string } | { kind: "skip" };

const LONGEST_CODE = 32;

/** Shaped like a code, but what people say to a bot that is waiting. */
const WORDS = new Set(["hello", "help", "thanks", "okay", "stop", "skip", "wait", "what", "done", "test", "sorry"]);

/** Input methods add width and spaces, and people add quotes and a full stop. Empty if too long for a code. */
export function tidyCode(text: string): string {
  const code = text.normalize("NFKC").replace(/[\s"'`“”‘’「」.。!,]/g, "");
  return code.length > LONGEST_CODE ? "" : code;
}

/** Reads a message as an answer to a challenge. Whether one is open is the caller's to say. */
export function readTyped(message: string): Typed | undefined {
  const text = message.replace(/@_user_\d+|@_all/g, " ").trim();
  // People leave the space out, and `/code7QX2` holds a code as much as `/code 7QX2` does.
  const spaced = text.replace(/^([/／](?:验证码|驗證碼)|[/／]code(?=[a-z]{0,8}\d[a-z\d]{0,8}$))是?/i, "$1 ");
  const command = parseCommand(spaced);
  if (command) {
    if (["code", "验证码", "驗證碼"].includes(command.name))
      return { kind: "command", code: tidyCode(command.argument) };
    return ["skip", "跳过", "跳過"].includes(command.name) ? { kind: "skip" } : undefined;
  }
  if (text.length > 2 * LONGEST_CODE) return undefined;
  const rest = text
    .normalize("NFKC")
    .replace(/^(?:.*(?:验证码|驗證碼)[是为為]?|.*\/code\s|(?:the )?code(?: is|:))[:\s]*/i, "");
  const code = tidyCode(rest);
  // `7 Q X 2` and `123 456` are codes; `how to` and `node.js` are not.
  const isOneWord = !/\w[\s.,']+\w/.test(rest) || /^[\d\s]+$|^(\w\s+)+\w$/.test(rest);
  return isOneWord && /^[a-z\d]{4,8}$/i.test(code) && !WORDS.has(code.toLowerCase())
    ? { kind: "bare", code }
    : undefined;
}
