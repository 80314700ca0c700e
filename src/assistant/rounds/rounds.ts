import type { Marker } from "../../protocol/markers.ts";
import { CAPS, type Evidence, type FiredTrigger, type RecordInput } from "../../reasoning/records.ts";
import type { Outcome, Round } from "../../store/task-state.ts";
import { LIMITS } from "../../support/limits.ts";
import { clip } from "../../support/text.ts";
import { type Confidence, isMaterial, type Materiality } from "../../vocabulary/reasoning.ts";
import { answerOf } from "../context/conversation.ts";
import type { TaskHandle } from "../task/handle.ts";

const EARLIER_ANSWER_CHARACTERS = 8000;

/** Text as a record takes it: within the cap, and never blank. */
export const recordable = (text: string, cap: number = CAPS.text): string =>
  /[^\s\p{C}]/u.test(text) ? clip(text.trim(), cap) : "…";

export const wasChallenged = (round: Round): boolean =>
  round.triggers.some(({ trigger }) => trigger === "user_challenge");

function materialityOf(claimed: Materiality | undefined, triggered: boolean): Materiality {
  if (triggered) return claimed && isMaterial(claimed) ? claimed : "material";
  return claimed === "trivial" ? "trivial" : "low";
}

function confidenceOf(score: number | undefined, threshold: number, triggered: boolean): Confidence {
  if (score !== undefined && score < threshold) return "low";
  return score !== undefined && score >= 0.8 && !triggered ? "high" : "medium";
}

export interface RoundOpening extends Pick<Round, "triggers" | "further" | "earlierAnswer" | "earlierConclusion"> {
  follows?: string;
  prefer?: string[];
  evidence?: Evidence[];
}

/** Writes the assessment that a round hangs on. */
export function openRound(handle: TaskHandle, { follows, prefer, evidence = [], ...round }: RoundOpening): void {
  const { draft, state, services } = handle;
  const triggered = round.triggers.length > 0;
  const files = state.readings.flatMap(({ attachment, label }): Evidence[] =>
    attachment ? [{ kind: "file", reference: attachment.key || attachment.message, note: label }] : [],
  );
  // The same subject is not the same question when it leaves out what was quoted, said before or cut off.
  const exceedsSubject = state.readings.length > 0 || state.origin !== undefined || draft.subject.endsWith("…");
  const { id } = handle.record({
    kind: "assessment",
    subject: recordable(draft.subject, CAPS.subject),
    materiality: materialityOf(draft.materiality, triggered),
    confidence: confidenceOf(draft.confidence, services.settings.confidenceThreshold, triggered),
    // The score was stated of the draft, so it counts once, on the task's first assessment.
    confidence_score: state.round ? undefined : draft.confidence,
    triggers: round.triggers,
    hypothesis: triggered ? clip(state.outcome?.text ?? draft.text, CAPS.line) || undefined : undefined,
    evidence: [handle.question, ...evidence, ...files].slice(0, CAPS.items),
    prefer: prefer?.length ? prefer : undefined,
    new_evidence: (triggered && exceedsSubject) || undefined,
    follows,
  });
  const earlierAnswer = round.earlierAnswer && clip(round.earlierAnswer, EARLIER_ANSWER_CHARACTERS);
  handle.patch({ round: { ...round, earlierAnswer, assessment: id }, testimony: undefined });
}

export const mayGoFurther = (round: Round): boolean => round.further < LIMITS.furtherRounds;

/** Looks at the task's own answer again, in the same card. */
export function reopen(handle: TaskHandle, trigger: FiredTrigger, evidence: Evidence[]): void {
  const { round, state } = handle;
  const isFirstConsultation = state.outcome?.basis === "draft";
  openRound(handle, {
    triggers: [trigger],
    further: round.further + (isFirstConsultation ? 0 : 1),
    earlierAnswer: isFirstConsultation ? undefined : answerOf(handle.task),
    earlierConclusion: round.conclusion,
    follows: round.assessment,
    evidence,
  });
  handle.goTo("plan");
}

/** Step 6. A round in which nobody was asked has no markers, and no round has two closing ones. */
export function closeProtocol(handle: TaskHandle, marker: Extract<Marker, { kind: "finished" | "aborted" }>): void {
  const { runs } = handle.services;
  const assessment = handle.state.round?.assessment;
  if (!assessment || handle.runs().length === 0) return;
  const closed = runs.markersOf(handle.task.id).some((entry) => entry.assessment === assessment && entry.run === null);
  if (!closed) runs.mark({ task: handle.task.id, assessment, run: null, marker });
}

type Grounds = Pick<
  Extract<RecordInput, { kind: "conclusion" }>,
  "rationale" | "evidence" | "risks" | "validation_plan"
>;

/** Writes the round's conclusion, citing all that the writer requires of it, and makes `outcome` the card's answer. */
export function concludeRound(handle: TaskHandle, outcome: Outcome, grounds: Grounds): void {
  const { round, draft } = handle;
  const corrects = outcome.verdict?.verdict === "correct";
  const given = round.earlierAnswer ?? draft.text;
  const settled: Evidence[] = round.resolution ? [{ kind: "record", reference: round.resolution }] : [];
  const replaces = corrects || handle.state.outcome !== undefined;
  const { id } = handle.record({
    kind: "conclusion",
    assessment: round.assessment,
    decision: recordable(outcome.text),
    rationale: recordable(grounds.rationale),
    evidence: [handle.question, ...settled, ...(grounds.evidence ?? [])].slice(0, CAPS.items),
    consultations: handle
      .runs()
      .flatMap(({ state, notes }) => (state.ending?.cause === "confirmed" && notes.record) || []),
    disagreements: round.disagreement ? [round.disagreement] : undefined,
    rejected: corrects && given ? [recordable(given, CAPS.line)] : undefined,
    risks: grounds.risks?.map((risk) => recordable(risk)),
    validation_plan: grounds.validation_plan?.length
      ? grounds.validation_plan.map((step) => recordable(step))
      : [handle.say({ zh: "由用户确认是否解决", en: "The user confirms whether it is solved" })],
    supersedes: replaces ? handle.read("conclusion", round.earlierConclusion)?.id : undefined,
  });
  handle.patch({ outcome, round: { ...round, conclusion: id } });
}
