import { consultationStatusOf } from "../../advisors/status.ts";
import { explainFailure } from "../../models/explain.ts";
import type { Ending } from "../../protocol/state.ts";
import { CAPS } from "../../reasoning/records.ts";
import type { Consultation } from "../../store/consultations.ts";
import type { Phrase } from "../../support/language.ts";
import { excerpt } from "../../support/text.ts";
import type { ConsultationStatus } from "../../vocabulary/reasoning.ts";
import type { TaskHandle } from "../task/handle.ts";
import { recordable } from "./rounds.ts";

const FINDINGS: Record<Exclude<Ending["cause"], "failure" | "confirmed">, [ConsultationStatus, Phrase]> = {
  not_sent: ["timeout", { zh: "问题一直没能发出去", en: "the question could not be sent" }],
  no_receipt: ["timeout", { zh: "没有收到有效回执", en: "no valid receipt came" }],
  silent: ["timeout", { zh: "轮询到上限仍没有响应", en: "no response by the last poll" }],
  overran: ["timeout", { zh: "10 分钟还没答完", en: "it had not finished after 10 minutes" }],
  empty: ["empty", { zh: "回答是空的", en: "its answer was empty" }],
  malformed: ["malformed", { zh: "回答不完整或对不上问题", en: "its answer was incomplete or to another question" }],
  no_answer: ["no_answer", { zh: "它表示不知道", en: "it did not know" }],
  not_actionable: ["not_actionable", { zh: "追问三轮仍没有可行方案", en: "three follow-ups gave no workable plan" }],
  cancelled: ["cancelled", { zh: "请教被中止", en: "the consultation was stopped" }],
};

const BY_RULES = {
  zh: "助手的模型不可用或没有给出可用的 JSON，回答由规则按形式评定。",
  en: "The assistant's model was down or gave no usable JSON, so plain rules graded the answer by its form.",
};

/** The answer in which the advisor first gave a workable plan, if it still stands by one. */
export function planOf(handle: TaskHandle, { id, state }: Consultation): string | undefined {
  if (state.validRound === undefined) return undefined;
  return handle.services.runs.exchangesOf(id).find(({ round }) => round === state.validRound)?.answer;
}

/** Writes the consultation record of a run that has ended, and returns the run's notes with it. */
export function recordEnding(handle: TaskHandle, run: Consultation, ending: Ending): Consultation["notes"] {
  const { notes } = run;
  const common = {
    kind: "consultation",
    plan: run.plan,
    advisor: run.advisor,
    usage: notes.usage,
    duration_ms: Math.max(0, handle.services.clock.now() - run.startedAt),
  } as const;
  const facts = { answeredBy: notes.provider };
  if (ending.cause === "confirmed") {
    const { opinion } = notes;
    const completed = {
      status: "completed",
      conclusion: recordable(opinion?.summary || (planOf(handle, run) ?? "")),
      stance: opinion?.stance ?? "inconclusive",
      risks: opinion?.risks.map((risk) => recordable(risk)),
      actions: opinion?.actions.map((action) => recordable(action)),
      diagnostic: opinion?.by === "model" ? undefined : handle.say(BY_RULES),
    } as const;
    return { ...notes, record: handle.record({ ...common, ...completed }, facts).id };
  }
  const failure = ending.cause === "failure" ? ending.failure : undefined;
  const [status, why] =
    ending.cause === "failure"
      ? [consultationStatusOf(ending.failure.kind), explainFailure(ending.failure)]
      : FINDINGS[ending.cause];
  // Only this kind's detail is the bot's own words, such as that a site has changed.
  const reason =
    failure?.kind === "unavailable" ? `${handle.say(why)} (${excerpt(failure.detail, 200)})` : handle.say(why);
  // It holds what the status does not say already: the vendor's words, or which wait ran out.
  const seen = failure ? failure.detail : status === "timeout" && reason;
  const diagnostic = seen ? recordable(seen, CAPS.line) : undefined;
  const wait = failure?.retryAfterSeconds;
  const retry_after_seconds = wait !== undefined && Number.isFinite(wait) && wait >= 0 ? wait : undefined;
  return { ...notes, reason, record: handle.record({ ...common, status, diagnostic, retry_after_seconds }, facts).id };
}

/** Ends a consultation that no driver is running. */
export function endRun(handle: TaskHandle, run: Consultation, ending: Ending): void {
  const state = { ...run.state, step: "ended", ending } as const;
  handle.services.runs.save({ ...run, state, notes: recordEnding(handle, run, ending) });
}
