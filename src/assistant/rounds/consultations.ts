import { consultationStatusOf } from "../../advisors/status.ts";
import { explainFailure } from "../../models/explain.ts";
import type { Ending } from "../../protocol/state.ts";
import { CAPS } from "../../reasoning/records.ts";
import type { Consultation } from "../../store/consultations.ts";
import { excerpt } from "../../support/text.ts";
import type { ConsultationStatus } from "../../vocabulary/reasoning.ts";
import type { TaskHandle } from "../task/handle.ts";
import { planOf } from "./advice.ts";
import { recordable } from "./recordable.ts";
import { ROUND_WORDING } from "./wording.ts";

const STATUS_OF_FINDING: Record<Exclude<Ending["cause"], "failure" | "confirmed">, ConsultationStatus> = {
  not_sent: "timeout",
  no_receipt: "timeout",
  silent: "timeout",
  overran: "timeout",
  empty: "empty",
  malformed: "malformed",
  no_answer: "no_answer",
  not_actionable: "not_actionable",
  busy: "cancelled",
  over_budget: "cancelled",
  cancelled: "cancelled",
};

export const isConfirmed = ({ state }: Consultation): boolean => state.ending?.cause === "confirmed";

/** Writes the record of a consultation that has ended, and returns its notes with that. */
export function recordEnding(handle: TaskHandle, consultation: Consultation, ending: Ending): Consultation["notes"] {
  const { notes } = consultation;
  const say = handle.say(ROUND_WORDING);
  const common = {
    kind: "consultation",
    plan: consultation.plan,
    advisor: consultation.advisor,
    usage: notes.usage,
    duration_ms: Math.max(0, handle.steadyNow() - consultation.startedAt),
  } as const;
  const facts = { answeredBy: notes.provider };
  if (ending.cause === "confirmed") {
    const { opinion } = notes;
    const completed = {
      status: "completed",
      conclusion: recordable(opinion?.summary || (planOf(handle, consultation) ?? "")),
      stance: opinion?.stance ?? "inconclusive",
      risks: opinion?.risks.map((risk) => recordable(risk)),
      actions: opinion?.actions.map((action) => recordable(action)),
      diagnostic: opinion?.by === "model" ? undefined : say.gradedByRules,
    } as const;
    return { ...notes, record: handle.record({ ...common, ...completed }, facts).id };
  }
  const failure = ending.cause === "failure" ? ending.failure : undefined;
  const [status, why] =
    ending.cause === "failure"
      ? [consultationStatusOf(ending.failure.kind), handle.say(explainFailure(ending.failure))]
      : [STATUS_OF_FINDING[ending.cause], say.finding[ending.cause]];
  // The detail of `unavailable` is in the bot's own words, such as that a site has changed, so the asker may see it.
  const reason = failure?.kind === "unavailable" ? `${why} (${excerpt(failure.detail, 200)})` : why;
  // The diagnostic adds what the status does not say: the vendor's words, which wait ran out, or why the bot gave up.
  const saysMore = status === "timeout" || ending.cause === "busy" || ending.cause === "over_budget";
  const seen = failure ? failure.detail : saysMore && reason;
  const diagnostic = seen ? recordable(seen, CAPS.line) : undefined;
  const wait = failure?.retryAfterSeconds;
  const retry_after_seconds = wait !== undefined && Number.isFinite(wait) && wait >= 0 ? wait : undefined;
  const failed = { ...common, status, diagnostic, retry_after_seconds };
  return { ...notes, reason, record: handle.record(failed, { ...facts, failureKind: failure?.kind }).id };
}

/** Ends a consultation that no driver is running. */
export function endConsultation(handle: TaskHandle, consultation: Consultation, ending: Ending): void {
  const state = { ...consultation.state, step: "ended", ending } as const;
  handle.services.consultations.save({ ...consultation, state, notes: recordEnding(handle, consultation, ending) });
}
