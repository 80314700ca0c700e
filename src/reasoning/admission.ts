import { fail, ok, type Result } from "../support/result.ts";
import { isMaterial, type Verdict } from "../vocabulary/reasoning.ts";
import { type Body, type Evidence, isKind, type Kind, ofKind, type StoredRecord, type Submitted } from "./records.ts";
import { reviewOf } from "./review.ts";
import { type RoundRecords, unresolvedIn } from "./rounds.ts";

/** What the rules may look at: one chat's records, and what the writer knows of this write. */
export interface Ledger {
  find(id: string): StoredRecord | undefined;
  /** The round that the new record joins; empty for an assessment. */
  round: RoundRecords;
  isSuperseded(conclusion: string): boolean;
  plan(): Pick<Body<"plan">, "plan" | "availability">;
  draftedBy?: string;
  answeredBy?: string;
  verdict?: Verdict;
}

type Admission = Result<Body, string>;
type Reference = [field: string, id: string | undefined, kind?: Kind];

function referencesOf(body: Submitted): Reference[] {
  switch (body.kind) {
    case "assessment":
      return [["follows", body.follows, "assessment"]];
    case "consultation":
      return [["plan", body.plan, "plan"]];
    case "resolution":
      return [["disagreement", body.disagreement, "disagreement"]];
    case "validation":
    case "second_opinion":
      return [["conclusion", body.conclusion, "conclusion"]];
    case "conclusion":
      return [
        ["assessment", body.assessment, "assessment"],
        ["supersedes", body.supersedes, "conclusion"],
      ];
    default:
      return [["assessment", body.assessment, "assessment"]];
  }
}

function brokenReference(body: Submitted, ledger: Ledger): string | undefined {
  const cited = ("evidence" in body ? (body.evidence ?? []) : []).filter(({ kind }) => kind === "record");
  for (const [field, id, kind] of [
    ...referencesOf(body),
    ...cited.map(({ reference }): Reference => ["evidence", reference]),
  ]) {
    if (id === undefined) continue;
    const found = ledger.find(id);
    // Another chat's record gets the same "not found", so the refusal does not reveal that it exists.
    if (!found) return `${field} names ${id}, which was not found; give the id of a record of the same chat.`;
    if (kind && found.body.kind !== kind)
      return `${field} must name a record of kind ${kind}, but ${id} is of kind ${found.body.kind}.`;
  }
  return undefined;
}

const completedIn = (round: RoundRecords): StoredRecord<"consultation">[] =>
  ofKind(round, "consultation").filter(({ body }) => body.status === "completed");

function admitConsultation(body: Submitted<"consultation">, { round, answeredBy }: Ledger): Admission {
  const plan = ofKind(round, "plan").find(({ id }) => id === body.plan)?.body;
  const selected = plan?.plan.selected.map(({ advisor }) => advisor) ?? [];
  const advisor = plan?.availability.find(({ id }) => id === body.advisor && selected.includes(id));
  if (!advisor) {
    return fail(`Plan ${body.plan} did not select ${body.advisor}; it selected ${selected.join(", ") || "nobody"}.`);
  }
  if (body.status === "completed" && !(body.conclusion && body.stance)) {
    return fail("A completed consultation needs both conclusion and stance.");
  }
  if (body.status !== "completed" && body.conclusion) {
    return fail(`A consultation with status ${body.status} has no conclusion; put what was seen in diagnostic.`);
  }
  const earlier = ofKind(round, "consultation").find(
    (one) => one.body.plan === body.plan && one.body.advisor === advisor.id,
  );
  if (earlier)
    return fail(`${earlier.id} already records ${advisor.id} for this plan; record a new plan to ask another.`);
  if (ofKind(round, "conclusion").length > 0) {
    return fail("Its assessment is concluded; record a new assessment that follows it to consult again.");
  }
  return ok({ ...body, provider: answeredBy ?? advisor.provider });
}

function admitDisagreement(body: Submitted<"disagreement">, { round }: Ledger): Admission {
  const sources = new Set(body.positions.map(({ source }) => source));
  if (sources.size < 2) return fail("A disagreement needs positions from at least two distinct sources.");
  const completed = completedIn(round).map(({ id }) => id);
  const stray = [...sources].find((source) => source !== "primary" && !completed.includes(source));
  return stray ? fail(`Source ${stray} is neither primary nor a completed consultation of this assessment.`) : ok(body);
}

/** A cited record is only an opinion too, unless it holds an observation: an attempt, a resolution or a validation. */
const isOpinion = ({ kind, reference }: Evidence, ledger: Ledger): boolean =>
  kind === "prior_external_opinion" ||
  (kind === "record" && !["attempt", "resolution", "validation"].includes(ledger.find(reference)?.body.kind ?? ""));

function admitResolution(body: Submitted<"resolution">, ledger: Ledger): Admission {
  const disagreement = unresolvedIn(ledger.round).find(({ id }) => id === body.disagreement);
  if (!disagreement) return fail(`Disagreement ${body.disagreement} is already resolved.`);
  const sides = [...new Set(disagreement.body.positions.map(({ source }) => source)), "neither"];
  if (!sides.includes(body.favours)) return fail(`favours must be one of ${sides.join(", ")}.`);
  if (body.evidence.every((item) => isOpinion(item, ledger))) {
    return fail("A resolution needs evidence other than opinions, such as a test, a tool run or a document.");
  }
  return ok(body);
}

function admitConclusion(body: Submitted<"conclusion">, ledger: Ledger): Admission {
  const { round, draftedBy } = ledger;
  const [unresolved] = unresolvedIn(round);
  if (unresolved) return fail(`Disagreement ${unresolved.id} is unresolved; record a resolution with evidence first.`);
  const completed = completedIn(round);
  const uncited = completed.find(({ id }) => !body.consultations?.includes(id));
  if (uncited) return fail(`Consultation ${uncited.id} completed and is not cited; add it to consultations.`);
  const claimed = body.consultations?.find((cited) => !completed.some(({ id }) => id === cited));
  if (claimed) return fail(`${claimed} is no completed consultation of this assessment; take it out of consultations.`);
  const stray = body.disagreements?.find((cited) => !ofKind(round, "disagreement").some(({ id }) => id === cited));
  if (stray) return fail(`${stray} is no disagreement of this assessment; take it out of disagreements.`);
  const [assessment] = round;
  const matters = isKind(assessment, "assessment") && isMaterial(assessment.body.materiality);
  if (matters && !(body.evidence?.length && body.validation_plan?.length)) {
    return fail("A conclusion that is material or above needs both evidence and validation_plan.");
  }
  const last = ofKind(round, "conclusion").at(-1);
  if (last && body.supersedes !== last.id && !ledger.isSuperseded(last.id)) {
    return fail(`Conclusion ${last.id} stands; name it in supersedes to replace it.`);
  }
  return ok({ ...body, ...reviewOf(completed, draftedBy), drafted_by: draftedBy, verdict: ledger.verdict });
}

/** The body to store, with its computed fields, or the reason for refusing it. */
export function admit(body: Submitted, ledger: Ledger): Admission {
  const broken = brokenReference(body, ledger);
  if (broken) return fail(broken);
  switch (body.kind) {
    case "assessment":
      return isMaterial(body.materiality) && !body.evidence?.length
        ? fail(`An assessment that is ${body.materiality} in materiality needs evidence; add at least one item.`)
        : ok(body);
    case "plan":
      return ok({ ...body, ...ledger.plan() });
    case "consultation":
      return admitConsultation(body, ledger);
    case "disagreement":
      return admitDisagreement(body, ledger);
    case "resolution":
      return admitResolution(body, ledger);
    case "conclusion":
      return admitConclusion(body, ledger);
    default:
      return ok(body);
  }
}
