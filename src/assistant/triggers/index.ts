import type { Trigger as TriggerName } from "../../vocabulary/reasoning.ts";
import type { SelfCheck } from "../calls/self-check.ts";
import { clausesOf, PARTICLES, whole } from "./clauses.ts";
import { findShortfalls } from "./draft.ts";
import { findExplicitRequest, type NamedAdvisor, requestsIn } from "./explicit-request.ts";
import { findChallenge, onlyChallenges } from "./user-challenge.ts";

export interface Trigger {
  trigger: TriggerName;
  by: "rule" | "model";
  /** What fired it, as the user or the draft wrote it; the score for low confidence; else empty. */
  words: string;
}

export interface TriggerInput {
  message: string;
  /** The answer that could be challenged: the quoted one, else the bot's last to this user. */
  previous?: { question: string; answer: string };
  draft: string;
  draftFailed: boolean;
  selfCheck?: SelfCheck;
  threshold: number;
  advisors: NamedAdvisor[];
  botName: string;
}

/** Words that point back, or only urge. */
const NO_SUBJECT = whole(
  `(?:我?试[了过]{1,2}|继续|重试|再试试?|再[试来]一[次下遍]|这个(?:问题)?|好|那|谢谢|看看)?${PARTICLES}`,
  "(?: ?\\b(?:about|on|this|that|it|too|instead|please|thanks|ok|go on|continue|try again|i tried)\\b){1,4}",
);

/** Whether the message has a subject of its own, unlike a bare "why?", "that's wrong" or "ask another AI". */
export function standsAlone(message: string, advisors: NamedAdvisor[]): boolean {
  const clauses = clausesOf(message).filter((clause) => !onlyChallenges(clause));
  const requests = requestsIn(clauses, advisors);
  return clauses.some(
    (clause) => !NO_SUBJECT.test(requests.find((request) => request.clause === clause)?.remainder ?? clause.folded),
  );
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
  const request = findExplicitRequest(message, advisors);
  // A bare "go on" or "try again" asks for whatever was asked before.
  const asked = previous && !standsAlone(message, advisors) ? previous.question : message;
  const { handsBack, givesUp, redirects } = findShortfalls(asked, input.draft);

  const either = (trigger: keyof SelfCheck["flags"] & Trigger["trigger"], words: string | undefined): Trigger[] => {
    if (words !== undefined) return [{ trigger, by: "rule", words }];
    return selfCheck?.flags[trigger] ? [{ trigger, by: "model", words: "" }] : [];
  };
  const confidence = selfCheck?.confidence;
  const doubt: Trigger = { trigger: "low_confidence", by: "model", words: String(confidence) };
  const triggers = [
    ...either("explicit_request", request.words),
    ...(previous ? either("user_challenge", findChallenge(message, previous.answer)) : []),
    ...(confidence !== undefined && confidence < input.threshold ? [doubt] : []),
    ...either("manual_step", handsBack),
    ...either("cannot_solve", input.draftFailed ? "" : givesUp),
    ...either("alternative_offered", redirects),
  ];
  return { triggers, named: request.named };
}
