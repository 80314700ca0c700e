import * as prompts from "@clack/prompts";
import { print, Refused } from "../terminal.ts";

export const STOPPED = "Setup was stopped. What it has saved stays; run it again to go on.";

export interface Questions {
  choose<Value extends string>(message: string, options: Record<Value, string>): Promise<Value>;
  text(message: string, pattern: RegExp, expected: string): Promise<string>;
  secret(message: string): Promise<string>;
}

export interface Dialogue {
  say(text: string): void;
  done(text: string): void;
  warn(text: string): void;
  /** Absent without a terminal. */
  ask?: Questions;
}

function answered<Value>(answer: Value | symbol): Value {
  if (typeof answer === "symbol") throw new Refused([STOPPED]);
  return answer;
}

function questions(signal: AbortSignal): Questions {
  return {
    async choose<Value extends string>(message: string, labels: Record<Value, string>) {
      const options = Object.entries<string>(labels).map(([value, label]) => ({ value, label }));
      return answered<string>(await prompts.select({ message, options, signal })) as Value;
    },
    async text(message, pattern, expected) {
      const validate = (value = ""): string | undefined => (pattern.test(value.trim()) ? undefined : expected);
      return answered<string>(await prompts.text({ message, validate, signal })).trim();
    },
    async secret(message) {
      const validate = (value = ""): string | undefined => (value.trim() ? undefined : "Paste it, then press Enter.");
      return answered<string>(await prompts.password({ message, validate, signal })).trim();
    },
  };
}

export function openDialogue(signal: AbortSignal): Dialogue {
  if (!process.stdin.isTTY || !process.stdout.isTTY) return { say: print, done: print, warn: print };
  prompts.intro("xiaren setup");
  const { info, success, warn } = prompts.log;
  return { say: info, done: success, warn, ask: questions(signal) };
}
