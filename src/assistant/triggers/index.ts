import type { Trigger as TriggerName } from "../../vocabulary/reasoning.ts";
import type { SelfCheck } from "../calls/self-check.ts";
import { findAlternative, findSetback } from "./alternative-offered.ts";
import { findGivingUp } from "./cannot-solve.ts";
import { findExplicitRequest, type NamedAdvisor, withoutRequests } from "./explicit-request.ts";
import { findHandingBack } from "./manual-step.ts";
import { read } from "./passage.ts";
import { QUOTED } from "./pattern.ts";
import { kindOf, looksUp } from "./request-kind.ts";
import { termsOf } from "./subject.ts";
import { type Exchange, findChallenge, withoutChallenges } from "./user-challenge.ts";

export interface Trigger {
  trigger: TriggerName;
  by: "rule" | "model";
  /** What fired it, as the user or the draft wrote it; the score for low confidence; else empty. */
  words: string;
}

export interface TriggerInput {
  message: string;
  /** The answer that could be challenged: the quoted one, else the bot's last to this user. */
  previous?: Exchange;
  quotesAnswer: boolean;
  draft: string;
  draftFailed: boolean;
  /** Tool runs that failed while drafting. */
  failedAttempts: number;
  selfCheck?: SelfCheck;
  threshold: number;
  advisors: NamedAdvisor[];
  botName: string;
}

/** Whether the message has a subject of its own, unlike a bare "why?", "that's wrong" or "ask another AI". */
export function standsAlone(message: string, advisors: NamedAdvisor[]): boolean {
  const unexplained = withoutChallenges(withoutRequests(message, advisors));
  // Code, a quotation or an AI that is talked about is a subject too.
  return /[A-Z]/.test(unexplained) || unexplained.includes(QUOTED) || termsOf(unexplained).join("").length >= 2;
}

/** The bot's name at the start of a message only calls it, and is no part of the subject. */
function addressed(message: string, botName: string): string {
  if (botName.trim() === "") return message;
  const name = [`@${botName}`, botName].find((call) => message.startsWith(call));
  return name ? message.slice(name.length).replace(/^[\s,，:：]+/, "") : message;
}

/** Why the bot should consult, by rule or by the model's own judgement, and whom the user asked for. */
export function findTriggers(input: TriggerInput): { triggers: Trigger[]; named: string[] } {
  const { previous, selfCheck, advisors } = input;
  const message = addressed(input.message, input.botName);
  const draft = read(input.draft);
  const asked = read(message).text;
  const ownKind = kindOf(asked);
  // A bare "go on" or "try again" asks for whatever was asked before.
  const goesOn = previous !== undefined && ownKind === "advice" && !standsAlone(message, advisors);
  const kind = goesOn ? kindOf(read(previous.question).text) : ownKind;
  const request = findExplicitRequest(message, advisors);
  const givingUp = findGivingUp(draft, kind);
  const alternative = findAlternative(draft, kind, input.failedAttempts > 0 || givingUp !== undefined);
  const setback = alternative || looksUp(asked) ? undefined : findSetback(draft, kind);

  const either = (trigger: keyof SelfCheck["flags"], words: string | undefined): Trigger[] => {
    if (words !== undefined) return [{ trigger, by: "rule", words }];
    return selfCheck?.flags[trigger] ? [{ trigger, by: "model", words: "" }] : [];
  };
  const confidence = selfCheck?.confidence;
  const doubt: Trigger = { trigger: "low_confidence", by: "model", words: String(confidence) };
  const triggers = [
    ...either("explicit_request", request?.words),
    ...(previous ? either("user_challenge", findChallenge(message, previous, input.quotesAnswer)) : []),
    ...(confidence !== undefined && confidence < input.threshold ? [doubt] : []),
    ...either("manual_step", findHandingBack(draft, kind)?.written),
    ...either("cannot_solve", input.draftFailed ? "" : (givingUp ?? setback)?.written),
    ...either("alternative_offered", alternative?.written),
  ];
  return { triggers, named: request?.named ?? [] };
}
