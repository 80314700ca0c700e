import { beijingDay } from "../support/clock.ts";
import type { Language } from "../support/language.ts";
import { isMaterial, type Materiality, type Mode, type Trigger } from "../vocabulary/reasoning.ts";
import type { Availability } from "./availability.ts";
import type { Plan } from "./plan-schema.ts";
import { PLAN_WORDING } from "./plan-wording.ts";
import type { StoredRecord, Submitted } from "./records.ts";
import { select } from "./selection.ts";

/** The part of an assessment that a plan depends on. */
export type Question = Omit<Submitted<"assessment">, "kind" | "subject">;

export interface PlanInput {
  mode: Mode;
  availability: readonly Availability[];
  question: Question;
  language: Language;
  /** Present on failover: whom this assessment's plans selected. `engaged` have answered or still may. */
  asked?: { engaged: string[]; failed: string[] };
  /** Advisors consulted for the assessments that this one follows. */
  askedEarlier?: string[];
  /** Advisors with no free slot, for which a question would have to wait. */
  busy?: string[];
  /** A recent, validated conclusion on the same subject that has not been superseded. */
  prior?: Pick<StoredRecord, "id" | "recorded_at">;
}

const STANDARD = { material: 1, high: 2, critical: 2 };
const BUDGETS: Record<Mode, Partial<Record<Materiality, number>>> = {
  ci: {},
  fast: { high: 1, critical: 1 },
  standard: STANDARD,
  offline: STANDARD,
  strict: { ...STANDARD, critical: 3 },
};

export const hasFired = (question: Question, name: Trigger): boolean =>
  question.triggers?.some(({ trigger }) => trigger === name) ?? false;

function budgetOf(mode: Mode, question: Question): number {
  const budget = (BUDGETS[mode][question.materiality] ?? 0) - (question.confidence === "high" ? 1 : 0);
  return Math.max(budget, mode !== "ci" && hasFired(question, "explicit_request") ? 1 : 0);
}

export const mayReuse = (question: Question): boolean =>
  isMaterial(question.materiality) &&
  !hasFired(question, "user_challenge") &&
  !hasFired(question, "explicit_request") &&
  !question.evidence?.some(({ kind }) => kind === "file") &&
  !question.new_evidence &&
  // A further round means that the last answer failed, so it must not reuse one.
  question.follows === undefined;

function isSuppressed({ mode, question, availability, asked }: PlanInput): boolean {
  if (asked || budgetOf("standard", question) === 0) return false;
  if (mode !== "offline") return budgetOf(mode, question) === 0;
  return availability.every(({ status }) => status === "disabled" || status === "not_configured");
}

/** The titles of those asked for by name who cannot be asked. A name that is no advisor's id is its own title. */
export function missingAmong(prefer: readonly string[], availability: readonly Availability[]): string[] {
  const named = availability.filter(({ id }) => prefer.includes(id));
  // A name may match several transports of one provider. It is missing only if none of them is available.
  const missing = named.filter(
    (one) =>
      named.find(({ provider }) => provider === one.provider) === one &&
      !named.some(({ provider, status }) => provider === one.provider && status === "available"),
  );
  return [...missing.map(({ title }) => title), ...prefer.filter((name) => !named.some(({ id }) => id === name))];
}

function reasonFor(input: PlanInput, budget: number, chosen: number): string {
  const { mode, question, availability, asked } = input;
  const wording = PLAN_WORDING[input.language];
  if (isSuppressed(input)) return wording.suppressed(mode);
  if (budget === 0) {
    return asked?.engaged.length ? wording.enough : wording.noBudget(question.materiality, question.confidence);
  }
  if (asked?.failed.length) return chosen > 0 ? wording.failover + wording.consult(budget, chosen) : wording.nobodyLeft;
  const missing = missingAmong(question.prefer ?? [], availability);
  const aside = missing.length > 0 ? wording.namedMissing(missing) : "";
  if (chosen > 0) return wording.consult(budget, chosen) + aside;
  return asked?.engaged.length ? wording.nobodyLeft : wording.nobody + aside;
}

export function planFor(input: PlanInput): Plan {
  const { mode, availability, question, asked, askedEarlier = [], busy = [] } = input;
  const wording = PLAN_WORDING[input.language];
  const prior = !asked && mayReuse(question) ? input.prior : undefined;
  const budget = prior ? 0 : Math.max(0, budgetOf(mode, question) - (asked?.engaged.length ?? 0));
  const wasAsked = new Set(asked && [...asked.engaged, ...asked.failed]);
  const selected = select(
    {
      candidates: availability.filter(({ id, status }) => status === "available" && !wasAsked.has(id)),
      engaged: availability.filter(({ id }) => asked?.engaged.includes(id)),
      budget,
      named: question.prefer ?? [],
      askedEarlier,
      busy,
      capabilities: question.capabilities?.length ? question.capabilities : ["independent_reasoning"],
    },
    wording,
  );
  const whyLeftOut = ({ id, status, reason }: Availability): string => {
    if (wasAsked.has(id)) return wording.alreadyAsked;
    if (status !== "available") return reason;
    if (budget === 0) return wording.notNeeded;
    if (askedEarlier.includes(id)) return wording.askedEarlier;
    return busy.includes(id) ? wording.busy : wording.budgetFilled;
  };
  const excluded = availability
    .filter(({ id }) => !selected.some(({ advisor }) => advisor === id))
    .map((advisor) => ({ advisor: advisor.id, status: advisor.status, reason: whyLeftOut(advisor) }));
  if (prior) {
    const reason = wording.reuse(beijingDay(Date.parse(prior.recorded_at)));
    return { mode, budget, outcome: "reuse_prior", reason, selected, excluded, local_review: [], prior: prior.id };
  }
  const consults = selected.length > 0;
  return {
    mode,
    budget,
    outcome: consults ? "consult" : "decide_locally",
    reason: reasonFor(input, budget, selected.length),
    selected,
    excluded,
    local_review: !consults && isMaterial(question.materiality) ? [...wording.localReview] : [],
    ...(isSuppressed(input) && { suppressed: true }),
  };
}
