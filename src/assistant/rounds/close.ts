import type { Marker } from "../../protocol/markers.ts";
import { CAPS, type Evidence } from "../../reasoning/records.ts";
import type { Remarks } from "../../store/task-state.ts";
import type { Verdict } from "../../vocabulary/reasoning.ts";
import { earlierAnswerOf } from "../context/said.ts";
import { citeSources } from "../context/sources.ts";
import { correctionOf, redrawCorrected } from "../task/corrections.ts";
import type { TaskHandle } from "../task/handle.ts";
import { citeOrigin } from "../task/origin.ts";
import { recordable } from "./recordable.ts";
import { ROUND_WORDING } from "./wording.ts";

/** Step 6. Does nothing if nobody was asked in the round, or it has its closing marker already. */
export function closeProtocol(handle: TaskHandle, marker: Extract<Marker, { kind: "finished" | "aborted" }>): void {
  const { consultations } = handle.services;
  const [task, assessment] = [handle.task.id, handle.state.round?.assessment];
  if (!assessment || handle.consultations().length === 0) return;
  const closed = consultations.markersOf(task).some((one) => one.assessment === assessment && !one.consultation);
  if (!closed) consultations.mark({ task, assessment, consultation: null, marker });
}

export interface Concluding extends Pick<Remarks, "unmet" | "leftToUser" | "unverified" | "byRules" | "lesson"> {
  text: string;
  rationale: string;
  verdict?: Verdict;
  /** The fact or argument behind the verdict. */
  reason?: string;
  evidence?: Evidence[];
  risks?: string[];
  validationPlan?: string[];
}

/** Writes the round's conclusion, citing all that the writer requires of it. */
export function concludeRound(handle: TaskHandle, concluding: Concluding): void {
  const { text, rationale, verdict, reason, evidence = [], risks, validationPlan, ...remarks } = concluding;
  const { round, draft, task } = handle;
  const earlier = earlierAnswerOf(handle);
  const corrects = verdict === "correct";
  const given = earlier.text ?? draft.text;
  const settled = round.disputes.flatMap(({ resolution }): Evidence[] =>
    resolution ? [{ kind: "record", reference: resolution.id }] : [],
  );
  const disagreements = round.disputes.map(({ disagreement }) => disagreement.id);
  const conclusion = {
    kind: "conclusion" as const,
    assessment: round.assessment.id,
    decision: recordable(text),
    rationale: recordable(rationale),
    evidence: [citeOrigin(task), ...settled, ...citeSources(handle, text, reason), ...evidence].slice(0, CAPS.items),
    consultations: round.asked.flatMap(({ consultation }) =>
      consultation?.body.status === "completed" ? consultation.id : [],
    ),
    disagreements: disagreements.length > 0 ? disagreements : undefined,
    rejected: corrects && given ? [recordable(given, CAPS.line)] : undefined,
    risks: risks?.map((risk) => recordable(risk)),
    validation_plan: validationPlan?.length
      ? validationPlan.map((step) => recordable(step))
      : [handle.say(ROUND_WORDING).userConfirms],
    // Upholding an answer that another task has corrected meanwhile must not undo that correction.
    supersedes: corrects || (handle.answer && !correctionOf(handle)) ? earlier.conclusion : undefined,
  };
  const { decision } = handle.record(conclusion, { verdict }).body;
  handle.patch({
    remarks: { ...remarks, text: decision === text ? undefined : text, verdict: reason ? { reason } : undefined },
  });
  if (conclusion.supersedes) redrawCorrected(handle);
}
