// The one reading of the records: the card, the commands, recall and the task index all take their facts from here.
import type { Standing, Trigger, Verdict } from "../vocabulary/reasoning.ts";
import { type Body, type Evidence, type FiredTrigger, isKind, ofKind, type StoredRecord } from "./records.ts";
import { reviewOf } from "./review.ts";
import { byRound, type RoundRecords, standingOf } from "./rounds.ts";

export interface Asked {
  advisor: string;
  /** As the plan knew it: the advisor may since have left the catalogue. */
  title: string;
  why: string;
  plan: string;
  /** Absent until the consultation has ended. */
  consultation?: StoredRecord<"consultation">;
}

export interface Dispute {
  disagreement: StoredRecord<"disagreement">;
  resolution?: StoredRecord<"resolution">;
}

export interface Decision {
  conclusion: StoredRecord<"conclusion">;
  /** `opinion` is an advisor's valid answer that its follow-ups did not confirm. */
  basis: "draft" | "reviewed" | "local_review" | "opinion" | "reused";
  verdict?: Verdict;
  /** From the consultations themselves, not from what the conclusion says of them. */
  reviewers: { title: string; independent: boolean }[];
  independentReviews: number;
  /** The id of the conclusion that this one was taken from. */
  reuses?: string;
  secondOpinion?: Body<"second_opinion"> & { sameProvider: boolean };
  validation?: { passed: boolean; by: "user" | "tool"; check: string };
}

/** One assessment and what became of it. */
export interface Round {
  assessment: StoredRecord<"assessment">;
  standing: Standing;
  triggers: FiredTrigger[];
  failedAttempts: StoredRecord<"attempt">[];
  plans: StoredRecord<"plan">[];
  asked: Asked[];
  disputes: Dispute[];
  decision?: Decision;
}

/**
 * An assessment cannot gain a trigger, so a captcha met later is recorded as an attempt with this evidence.
 * That record's `attempt` field names the advisor that showed the captcha.
 */
export const needsHumanEvidence = (reference: string): Evidence => ({
  kind: "runtime",
  reference,
  note: "needs_human",
});

const neededHuman = ({ body }: StoredRecord<"attempt">): boolean =>
  body.evidence?.some(({ kind, note }) => kind === "runtime" && note === "needs_human") ?? false;

function askedIn(records: RoundRecords): Asked[] {
  const consultations = ofKind(records, "consultation");
  return ofKind(records, "plan").flatMap(({ id: plan, body }) =>
    body.plan.selected.map(({ advisor, why }) => ({
      advisor,
      why,
      plan,
      title: body.availability.find(({ id }) => id === advisor)?.title ?? advisor,
      consultation: consultations.find((one) => one.body.plan === plan && one.body.advisor === advisor),
    })),
  );
}

function validationOf(records: RoundRecords, conclusion: string): Decision["validation"] {
  const last = ofKind(records, "validation").findLast(({ body }) => body.conclusion === conclusion)?.body;
  const by = last?.evidence?.some(({ kind }) => kind === "message") ? "user" : "tool";
  return last && { passed: last.outcome === "pass", by, check: last.check };
}

function basisOf({ conclusion, reviewers, reuses }: Omit<Decision, "basis">, round: Round): Decision["basis"] {
  if (reviewers.length > 0) return "reviewed";
  if (reuses) return "reused";
  if (conclusion.body.evidence?.some(({ kind }) => kind === "prior_external_opinion")) return "opinion";
  return round.triggers.length > 0 ? "local_review" : "draft";
}

function decisionIn(records: RoundRecords, round: Round): Decision | undefined {
  const conclusion = ofKind(records, "conclusion").at(-1);
  if (!conclusion) return undefined;
  const { consultations, drafted_by, supersedes, verdict } = conclusion.body;
  const cited = round.asked.flatMap(({ title, consultation }) =>
    consultation?.body.status === "completed" && consultations?.includes(consultation.id)
      ? { title, consultation }
      : [],
  );
  const review = reviewOf(
    cited.map(({ consultation }) => consultation),
    drafted_by,
  );
  const second = ofKind(records, "second_opinion").findLast(({ body }) => body.conclusion === conclusion.id)?.body;
  const facts = {
    conclusion,
    verdict,
    reviewers: cited.map(({ title, consultation }) => ({
      title,
      independent: consultation.body.provider !== drafted_by,
    })),
    independentReviews: review.independent_review_count,
    reuses: supersedes ? undefined : round.plans[0]?.body.plan.prior,
    secondOpinion: second && { ...second, sameProvider: second.by !== undefined && second.by.provider === drafted_by },
    validation: validationOf(records, conclusion.id),
  };
  return Object.assign(facts, { basis: basisOf(facts, round) });
}

/** Undefined for an attempt that names no assessment. */
export function projectRound(records: RoundRecords): Round | undefined {
  const [assessment] = records;
  if (!isKind(assessment, "assessment")) return undefined;
  const wall = ofKind(records, "attempt").findLast(neededHuman)?.body.attempt;
  const resolutions = ofKind(records, "resolution");
  const round: Round = {
    assessment,
    standing: standingOf(records),
    triggers: [
      ...(assessment.body.triggers ?? []),
      ...(wall ? [{ trigger: "needs_human", by: "rule", words: wall } as const] : []),
    ],
    failedAttempts: ofKind(records, "attempt").filter((attempt) => !neededHuman(attempt)),
    plans: ofKind(records, "plan"),
    asked: askedIn(records),
    disputes: ofKind(records, "disagreement").map((disagreement) => ({
      disagreement,
      resolution: resolutions.find(({ body }) => body.disagreement === disagreement.id),
    })),
  };
  round.decision = decisionIn(records, round);
  return round;
}

/** The rounds among `records`, oldest first. */
export const project = (records: readonly StoredRecord[]): Round[] =>
  byRound(records).flatMap((ofRound) => projectRound(ofRound) ?? []);

export const firedIn = ({ triggers }: Round, ...names: Trigger[]): boolean =>
  triggers.some(({ trigger }) => names.includes(trigger));

/** Whether the round is about an answer that was shown as finished, and so owes a verdict on it. */
export const looksAgain = (round: Round): boolean =>
  round.assessment.body.follows !== undefined && firedIn(round, "user_challenge", "explicit_request", "second_opinion");

/** The ids of the newest conclusion and of those before it that it only upheld. Correcting any of them corrects it. */
export function heldConclusions(rounds: Round[]): string[] {
  const decisions = rounds.flatMap(({ decision }) => decision ?? []);
  const lastCorrection = decisions.findLastIndex(({ verdict }) => verdict === "correct");
  return decisions.slice(Math.max(0, lastCorrection)).map(({ conclusion }) => conclusion.id);
}

/** The advisor behind a position's source. Undefined for the assistant's own. */
export const titleOfSource = ({ asked }: Round, source: string): string | undefined =>
  asked.find(({ consultation }) => consultation?.id === source)?.title;
