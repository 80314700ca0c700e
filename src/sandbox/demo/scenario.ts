import type { Language } from "../../support/language.ts";
import type { Performance, Speaker } from "../models/script.ts";

/** Picks the wording for the language in which a scenario is played. */
export type Translate = (zh: string, en: string) => string;

export const translateTo =
  (language: Language): Translate =>
  (zh, en) =>
    language === "zh" ? zh : en;

export interface ToolUse {
  name: string;
  arguments: object;
}

/** The first answer, then the answers to the follow-ups; or a way to fail. */
export type Advice = string[] | Performance;

/** Everything that the scripted models say in one example. The bot around them is the real one. */
export interface Scenario {
  title: string;
  summary: string;
  /** Shown in the chat before the question: what is staged, and what to do. */
  note?: string;
  /** Said in the group before the question, and not to the bot. */
  talk?: { by: "you" | "colleague"; text: string }[];
  /** Attached to the group before the question. */
  wiki?: { id: string; name: string; pages: { title: string; markdown: string; type?: string }[] };
  question: string;
  /** Sent with the question. */
  file?: { name: string; text: string };
  /** Sent once the bot has answered, quoting its answer. */
  challenge?: string;
  /** Text to attach as a picture. */
  pictureOf?: string;
  /** Nothing but what people send is staged, so it can be put to real models too. */
  unstaged?: boolean;
  /** The state that the web advisor's site is put in, in case the question gets that far. */
  site?: "captcha" | "open";

  draft: string;
  /** A tool that the assistant tries before it drafts. */
  firstTry?: ToolUse;
  /** From what its tools have really given so far: the next tool, or the text that takes the place of `draft`. */
  work?(outputs: string[]): ToolUse | string;
  selfCheck: {
    confidence: number;
    claim?: string;
    materiality?: string;
    manual_step?: boolean;
    alternative_offered?: boolean;
  };
  /** What the second model answers, and how that compares with the draft. */
  second?: { answer: string; agree: boolean; reason: string };
  /** What any advisor says, unless `except` has a part for it. */
  advice: string[];
  except?: Partial<Record<Speaker, Advice>>;
  conclusion: { verdict: "keep" | "correct" | "undecided"; reason: string; answer: string; lesson?: string };
  /** The tool that carries the conclusion out, and the report on what it gave. */
  execution?: { tool: ToolUse; report(result: string): string };
  /** Advisors disagree, and this code decides. A position wins if the code prints it. */
  dispute?: { question: string; code: string; positions: string[] };
}

export const unknowing = (t: Translate): string => t("我不知道。", "I don't know.");

export type Staging = (t: Translate) => Scenario;
