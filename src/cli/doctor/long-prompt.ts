import { randomInt } from "node:crypto";
import { splitDraft } from "../../assistant/calls/self-check.ts";
import { WIDEN_CONTEXT } from "../../models/context-remedy.ts";
import type { Spend } from "../../models/model.ts";
import { ok } from "../../support/result.ts";
import { AS_DRAFT, draftOf } from "./drafting.ts";
import type { Finding } from "./finding.ts";
import { type Examination, type Observation, probe } from "./probe.ts";

/** Each word is at least one token, so this overflows a context of 4k or 8k, and fits one of 16k. */
const WORDS = 10_000;
const SENTENCE = "the day was long and the road was long too ";
const PLACES = ["first", "second", "third"];

function judge(missed: number, inputTokens: number): Observation {
  const size = `a prompt of ${WORDS} words`;
  if (missed === 0) return { works: `It read the start, the middle and the end of ${size}.` };
  const lost = `It missed ${missed} of the ${PLACES.length} numbers in ${size}`;
  if (inputTokens === 0) return { fault: `${lost}, and the server does not count tokens: it probably cut the prompt.` };
  return inputTokens < WORDS
    ? { fault: `The server cut ${size} to ${inputTokens} tokens, and did not say so.` }
    : { fault: `${lost}, though the server counted ${inputTokens} tokens: the model may be too weak for long texts.` };
}

/**
 * A server that cuts a prompt gives no error, and servers cut at different places. So numbers are hidden at both ends
 * and in the middle. They are random, because a server's count may leave out a prompt that it has cached.
 */
export function tryLongPrompt(exam: Examination, subject: string): Promise<Finding> {
  const without =
    "Long questions, files and history are then answered from a part, perhaps without the bot's instructions.";
  return probe(exam, { subject, without, remedy: WIDEN_CONTEXT }, async ({ alerts, spend, signal }) => {
    const numbers = PLACES.map(() => String(randomInt(100_000, 1_000_000)));
    const filler = SENTENCE.repeat(WORDS / 2 / SENTENCE.trim().split(" ").length);
    const text = PLACES.map((place, at) => `The ${place} number is ${numbers[at]}.`).join(`\n${filler}\n`);
    let inputTokens = 0;
    const onSpend = (spent: Spend): void => {
      inputTokens = spent.inputTokens;
      spend(spent);
    };
    const messages = draftOf(exam, `${text}\n\nList the three numbers above.`);
    const reply = await exam.modelFor(alerts).complete({ ...AS_DRAFT, messages, onSpend }, signal);
    if (!reply.ok) return reply;
    const digits = splitDraft(reply.value.message.content).text.replace(/\D/g, "");
    return ok(judge(numbers.filter((number) => !digits.includes(number)).length, inputTokens));
  });
}
