import type { Language } from "../support/language.ts";
import { FIELDS_WORDING } from "./fields-wording.ts";
import { type Body, type Evidence, isKind, type StoredRecord } from "./records.ts";
import { REASONING_WORDING } from "./wording.ts";

/** One labelled fact of a record, for a person to read. Both strings may hold anything that a user or model wrote. */
export interface Field {
  label: string;
  text: string;
  /** `reference`: the text is a record's id. `detail`: it may be folded away. */
  role?: "reference" | "detail";
  /** The text is a model's answer. */
  isMarkdown?: true;
}

/** `among` are the records shown with it, where the advisor behind a position is looked up. */
export function fieldsOf(body: Body, among: readonly StoredRecord[], language: Language): Field[] {
  const say = FIELDS_WORDING[language];
  const names = REASONING_WORDING[language];
  const field = (label: string, texts: string | string[] | undefined, role?: Field["role"]): Field[] =>
    [texts ?? []].flat().flatMap((text) => (text.trim() ? { label, text, role } : []));
  const answer = (label: string, texts: string | string[] | undefined): Field[] =>
    field(label, texts).map((one) => ({ ...one, isMarkdown: true }));
  const aside = (text: string, note: string | number | undefined): string =>
    note === undefined || note === "" ? text : say.aside(text, note);
  const side = (source: string): string => {
    if (source === "primary") return say.theAssistant;
    if (source === "neither") return say.neither;
    const consultation = among.find(({ id }) => id === source);
    return isKind(consultation, "consultation") ? consultation.body.advisor : source;
  };
  const evidence = (items: Evidence[] = []): Field[] =>
    items.map(({ kind, reference, note }) => ({
      label: aside(say.evidence, names.evidence[kind]),
      text: aside(reference, note),
      role: kind === "record" && !note ? "reference" : undefined,
    }));

  switch (body.kind) {
    case "assessment": {
      const triggers = body.triggers?.map(({ trigger, by, words }) => {
        const name = aside(names.trigger[trigger], by && (by === "rule" ? say.byRule : say.byModel));
        return words ? say.firedBy(name, words) : name;
      });
      // Without a score, `medium` is only what the writer fills in.
      const isStated = body.confidence_score !== undefined || body.confidence !== "medium";
      return [
        ...field(say.subject, body.subject),
        ...field(say.materiality, names.materiality[body.materiality]),
        ...field(
          say.confidence,
          isStated ? aside(names.confidence[body.confidence], body.confidence_score) : undefined,
        ),
        ...field(say.trigger, triggers),
        ...field(say.follows, body.follows, "reference"),
        ...answer(say.hypothesis, body.hypothesis),
        ...evidence(body.evidence),
      ];
    }
    case "plan": {
      const { outcome, mode, budget, reason, prior, selected, excluded, local_review } = body.plan;
      const terms = say.terms(mode, budget);
      return [
        ...field(say.planOutcome, aside(names.outcome[outcome], terms)),
        ...field(say.reason, reason),
        ...field(say.reuses, prior, "reference"),
        ...selected.flatMap(({ advisor, why }) => field(say.selected(advisor), why)),
        ...field(say.localReview, local_review, "detail"),
        ...excluded.flatMap((one) => field(say.leftOut(one.advisor), one.reason, "detail")),
      ];
    }
    case "consultation": {
      const { usage, duration_ms: ms, stance } = body;
      const [input, output] = [usage?.input_tokens ?? "?", usage?.output_tokens ?? "?"];
      return [
        ...field(say.advisor, aside(body.advisor, say.provider(body.provider))),
        ...field(say.status, aside(names.consultation[body.status], stance && names.stance[stance])),
        ...answer(say.advice, body.conclusion),
        ...answer(say.action, body.actions),
        ...field(say.risk, body.risks),
        ...field(say.diagnostic, body.diagnostic),
        ...field(say.time, ms === undefined ? undefined : say.seconds((ms / 1000).toFixed(1))),
        ...field(say.tokens, usage && say.tokenCounts(input, output)),
      ];
    }
    case "disagreement":
      return [
        ...body.positions.flatMap(({ source, position }) => answer(say.positionOf(side(source)), position)),
        ...field(say.decidingQuestion, body.discriminating_question),
      ];
    case "resolution":
      return [
        ...field(say.resolves, body.disagreement, "reference"),
        ...field(say.experiment, body.experiment),
        ...field(say.outcome, body.outcome),
        ...field(say.favours, side(body.favours)),
        ...evidence(body.evidence),
      ];
    case "conclusion": {
      const count = body.independent_review_count;
      const review = aside(body.reviewed_by.join(", "), say.independent(count));
      return [
        ...answer(say.decision, body.decision),
        ...answer(say.rationale, body.rationale),
        ...field(say.reviewedBy, body.reviewed_by.length > 0 ? review : say.noAdvisor),
        ...field(say.supersedes, body.supersedes, "reference"),
        ...answer(say.rejected, body.rejected),
        ...field(say.risk, body.risks),
        ...field(say.toValidate, body.validation_plan),
        ...evidence(body.evidence),
      ];
    }
    case "validation":
      return [
        ...field(say.validates, body.conclusion, "reference"),
        ...field(say.check, body.check),
        ...field(say.outcome, body.outcome === "pass" ? say.pass : say.fail),
        ...evidence(body.evidence),
      ];
    case "second_opinion":
      return [
        ...field(say.checks, body.conclusion, "reference"),
        ...field(say.secondModel, body.by && `${body.by.advisor} · ${body.by.model}`),
        ...answer(say.blindAnswer, body.answer),
        ...field(say.outcome, say.comparison[body.agree === null ? "unchecked" : body.agree ? "agrees" : "differs"]),
        ...field(say.reason, body.reason),
      ];
    case "attempt":
      return [
        ...answer(say.tried, body.attempt),
        ...field(say.observed, body.observed_failure),
        ...field(say.assumptionInvalidated, body.assumption_invalidated),
        ...field(say.updatedHypothesis, body.updated_hypothesis),
        ...evidence(body.evidence),
      ];
  }
}
