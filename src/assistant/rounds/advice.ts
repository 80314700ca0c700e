// An advisor writes to the bot. This is how its words reach a prompt or a card.
import type { QuestionAndAnswer } from "../../advisors/transport.ts";
import { attemptLabel } from "../../protocol/question.ts";
import { planExchangeOf } from "../../protocol/state.ts";
import type { Consultation } from "../../store/consultations.ts";
import { forPrompt } from "../context/job-input.ts";
import type { TaskHandle } from "../task/handle.ts";
import { ROUND_WORDING } from "./wording.ts";

const LABEL = /(?:[你您]的|your )?(?:方案 ?|\b(?:[Pp]lan|[Oo]ption|[Aa]pproach) )([A-Z])\b/g;
const CODE = /(```[\s\S]*?(?:```|$))/;

/** The user never saw the question, so "方案B" is replaced by the words that it stood for. */
export function withoutLabels(handle: TaskHandle, { notes }: Consultation, text: string): string {
  const say = handle.say(ROUND_WORDING);
  const named = (whole: string, letter: string): string => {
    const attempt = notes.attempts?.find((_, index) => attemptLabel(index) === letter);
    return attempt ? say.theIdea(attempt) : whole;
  };
  return text
    .split(CODE)
    .map((part, index) => (index % 2 === 0 ? part.replace(LABEL, named) : part))
    .join("");
}

const GREETING = /^(?:[你您]好[呀啊]?|hi|hello|dear)(?![a-z])[，,！!：:。 ]*/i;
const PUNCTUATION = /^[，,！!：:。~～\s]+/;
const FAREWELL =
  /\n\s{0,20}(?:希望[^\n]{0,20}[帮幫][^\n]{0,20}|祝[^\n]{1,20}|hope (?:this|that) helps[^\n]{0,20})\s{0,20}$/i;

function withoutCourtesies(letter: string, botName: string): string {
  const withoutName = (text: string): string => {
    const after = text.slice(botName.length);
    return text.startsWith(botName) && (PUNCTUATION.test(after) || GREETING.test(after))
      ? after.replace(PUNCTUATION, "")
      : text;
  };
  return withoutName(withoutName(letter).replace(GREETING, "")).replace(FAREWELL, "").trim() || letter;
}

/** One of an advisor's replies, as well as plain rules can word it for the user. */
export const tidied = (handle: TaskHandle, consultation: Consultation, reply: string): string =>
  withoutLabels(handle, consultation, withoutCourtesies(reply, handle.services.botName()));

/** The workable plan that the advisor stands by, for the user: in the grader's words if it gave any. */
export function planOf(handle: TaskHandle, consultation: Consultation): string | undefined {
  const exchange = planExchangeOf(consultation.state);
  if (exchange === undefined) return undefined;
  const own = handle.services.consultations.exchangesOf(consultation.id).find(({ number }) => number === exchange);
  const plan = consultation.notes.opinion?.forUser || own?.answer;
  return plan && tidied(handle, consultation, plan);
}

/** For the assistant's model, which is told the request in its own way: the first question would repeat all the material. */
export const conversationOf = (handle: TaskHandle, consultation: Consultation): QuestionAndAnswer[] =>
  handle.services.consultations.exchangesOf(consultation.id).map(({ number, question, answer }) => ({
    question: number === 0 ? "(the request)" : forPrompt(question),
    answer: withoutLabels(handle, consultation, forPrompt(answer)),
  }));
