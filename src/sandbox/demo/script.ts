import type { Job } from "../../assistant/calls/frame.ts";
import { languageOf } from "../../support/language.ts";
import { excerpt } from "../../support/text.ts";
import type { ModelCall, Performance, Script, Speaker } from "../models/script.ts";
import { JOBS, lastRun, runsIn, signed, using } from "./jobs.ts";
import { type Cue, cueIn } from "./scenarios.ts";
import { shrimpPicture } from "./shrimp.ts";
import { BY_ADDRESS } from "./tool-scenarios.ts";

/** Slow enough to watch the card change. */
const DRAFT_PACE_MS = 40;
const ADVICE_DELAY_MS = 700;

const ownWords = (prompt: string): string => prompt.split("</given-material>").at(-1)?.trim() ?? "";

/** What an advisor says, by API or on its site. `exchange` is 0 for the first question, then counts follow-ups. */
export function adviceOf(who: Speaker, firstQuestion: string, exchange: number): Performance {
  // Only the first point is this question. The others may quote the examples that were played before it.
  const [, goal = ""] = firstQuestion.split("\n- ");
  const { scenario, t } = cueIn(goal, firstQuestion.includes("请用英文回答") ? "en" : "zh");
  const advice = scenario.except?.[who] ?? scenario.advice;
  if (!Array.isArray(advice)) return advice;
  return { delayMs: ADVICE_DELAY_MS, text: t("（脚本）", "(Scripted) ") + (advice[exchange] ?? advice.at(-1)) };
}

function draft(call: ModelCall, asked: Map<string, number>): Performance {
  const [message = "", before = ""] = call.messages
    .flatMap(({ role, text }) => (role === "user" ? ownWords(text) : []))
    .reverse();
  const earlier = cueIn(before, "zh");
  const challenged = message === earlier.scenario.challenge;
  const cue = challenged ? earlier : cueIn(message, languageOf(message));
  const { firstTry, work, selfCheck } = cue.scenario;
  if (firstTry && !lastRun(call)) return using(firstTry);
  const text = work?.(runsIn(call).map(({ output }) => output)) ?? cue.scenario.draft;
  if (typeof text !== "string") return using(text);
  // A repeated example gets a new subject. Otherwise the bot would reuse its earlier answer and consult nobody.
  const topic = excerpt(message, 80);
  const times = (asked.get(topic) ?? 0) + 1;
  asked.set(topic, times);
  const subject = challenged ? undefined : topic + (times > 1 ? ` (${times})` : "");
  return {
    paceMs: DRAFT_PACE_MS,
    text: [
      ...(signed(text, cue).match(/.{1,6}/gsu) ?? []),
      `\n<self-check>${JSON.stringify({ ...selfCheck, subject })}</self-check>`,
    ],
  };
}

function secondAnswer({ prompt }: ModelCall): Performance {
  const { scenario, t } = cueIn(ownWords(prompt), languageOf(ownWords(prompt)));
  // Late enough to read the answer first.
  return { delayMs: 3 * ADVICE_DELAY_MS, text: t("（脚本）", "(Scripted) ") + (scenario.second?.answer ?? "") };
}

function jobCue({ prompt, system }: ModelCall): Cue {
  return cueIn(JSON.parse(prompt).request, system.includes("sentence in English") ? "en" : "zh");
}

const picture = ({ prompt }: ModelCall): Performance =>
  prompt.includes(BY_ADDRESS)
    ? { error: { status: 424, body: { error: { message: "The picture's URL gave 403 Forbidden (scripted)" } } } }
    : { delayMs: ADVICE_DELAY_MS, image: shrimpPicture() };

const blindReading = ({ prompt }: ModelCall): string =>
  languageOf(prompt) === "zh" ? "［?］［?］［?］（脚本模型看不见图片）" : "[?] [?] [?] (A scripted model cannot see.)";

/** In both languages, since a recording does not say which its speaker reads. */
const DEAF_TRANSCRIPT = "（脚本模型听不见，这不是你说的话）(A scripted model cannot hear; you did not say this.)";

/** Plays every model in the sandbox. `newQuestion` runs before each draft. */
export function demoScript(newQuestion: () => Promise<void>): Script {
  const asked = new Map<string, number>();
  return async (call) => {
    const { who, system, messages } = call;
    if (call.kind === "image") return picture(call);
    if (call.kind === "speech") return DEAF_TRANSCRIPT;
    const job = /^Job: (\w+)/.exec(system)?.[1] as Job | undefined;
    if (job) return JOBS[job](JSON.parse(call.prompt) as never, jobCue(call), call);
    if (who === "assistant" && system) {
      await newQuestion();
      return draft(call, asked);
    }
    if (system) return secondAnswer(call);
    const [first = "", ...followUps] = messages.flatMap(({ role, text }) => (role === "user" ? text : []));
    return first.includes("【请帮我】") ? adviceOf(who, first, followUps.length) : blindReading(call);
  };
}
