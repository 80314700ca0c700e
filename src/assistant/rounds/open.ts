import { CAPS, type Evidence, type FiredTrigger } from "../../reasoning/records.ts";
import { LIMITS } from "../../support/limits.ts";
import { clip } from "../../support/text.ts";
import { type Confidence, isMaterial, type Materiality } from "../../vocabulary/reasoning.ts";
import type { TaskHandle } from "../task/handle.ts";
import { citeOrigin } from "../task/origin.ts";
import { recordable } from "./recordable.ts";

/** 0 in the task's first round with a trigger, and one more in each that follows it. */
export const furtherRounds = ({ rounds }: TaskHandle): number =>
  Math.max(0, rounds.filter(({ triggers }) => triggers.length > 0).length - 1);

export const mayGoFurther = (handle: TaskHandle): boolean => furtherRounds(handle) < LIMITS.furtherRounds;

function materialityOf(claimed: Materiality | undefined, triggered: boolean): Materiality {
  if (triggered) return claimed && isMaterial(claimed) ? claimed : "material";
  return claimed === "trivial" ? "trivial" : "low";
}

function confidenceOf(score: number | undefined, threshold: number, triggered: boolean): Confidence {
  if (score !== undefined && score < threshold) return "low";
  return score !== undefined && score >= 0.8 && !triggered ? "high" : "medium";
}

export interface RoundOpening {
  triggers: FiredTrigger[];
  follows?: string;
  prefer?: string[];
  evidence?: Evidence[];
}

/** Writes the assessment that a round hangs on. */
export function openRound(handle: TaskHandle, { triggers, follows, prefer, evidence = [] }: RoundOpening): void {
  const { draft, state, task } = handle;
  const triggered = triggers.length > 0;
  const files = state.readings.flatMap(({ attachment, label }): Evidence[] =>
    attachment ? [{ kind: "file", reference: attachment.key || attachment.message, note: label }] : [],
  );
  // The same words are another question when they come with a quote, a file or an earlier question.
  const hasNewEvidence = state.readings.length > 0 || state.earlierQuestion !== undefined;
  const { id } = handle.record({
    kind: "assessment",
    subject: recordable(draft.subject, CAPS.subject),
    materiality: materialityOf(draft.materiality, triggered),
    confidence: confidenceOf(draft.confidence, handle.policy.confidenceThreshold, triggered),
    // The score was stated of the draft, so it counts once, on the task's first assessment.
    confidence_score: state.round ? undefined : draft.confidence,
    triggers,
    hypothesis: triggered ? clip(handle.answer?.text ?? draft.text, CAPS.line) || undefined : undefined,
    evidence: [citeOrigin(task), ...evidence, ...files].slice(0, CAPS.items),
    prefer: prefer?.length ? prefer : undefined,
    new_evidence: (triggered && hasNewEvidence) || undefined,
    follows,
  });
  handle.patch({ round: { assessment: id }, testimony: undefined, leaning: undefined, secondAnswer: undefined });
}

/** Looks at the task's own answer again, in the same card. */
export function reopen(handle: TaskHandle, trigger: FiredTrigger, evidence: Evidence[]): void {
  openRound(handle, { triggers: [trigger], follows: handle.round.assessment.id, evidence });
  if (handle.task.status === "running") handle.goTo("plan");
  else handle.resume(trigger.trigger === "second_opinion" ? handle.policy : undefined);
}
