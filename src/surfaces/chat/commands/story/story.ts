import {
  type Asked,
  type Decision,
  type Dispute,
  type Round,
  titleOfSource,
} from "../../../../reasoning/projection.ts";
import type { Evidence, FiredTrigger, StoredRecord } from "../../../../reasoning/records.ts";
import { REASONING_WORDING } from "../../../../reasoning/wording.ts";
import type { Language } from "../../../../support/language.ts";
import { excerpt, gist } from "../../../../support/text.ts";
import { STORY_WORDING, type StoryWording } from "./wording.ts";

const SHORT = 80;
const LONG = 200;
const LISTED = 3;

const quote = (say: StoryWording, text: string, length = SHORT): string =>
  say.quote(gist(text, length).replace(/[.。]$/, ""));

export function attemptLines(attempts: StoredRecord<"attempt">[], language: Language): string[] {
  const say = STORY_WORDING[language];
  return attempts
    .slice(-LISTED)
    .map(({ body }) => say.tried(quote(say, body.attempt), quote(say, body.observed_failure)));
}

/** One round's records as sentences. Each sentence is read off a record; none is written by a model. */
export class Story {
  readonly #round: Round;
  readonly #language: Language;
  readonly #say: StoryWording;

  constructor(round: Round, language: Language) {
    this.#round = round;
    this.#language = language;
    this.#say = STORY_WORDING[language];
  }

  question(): string[] {
    const say = this.#say;
    const { subject, hypothesis, confidence_score: score } = this.#round.assessment.body;
    return [
      say.asked(this.#quote(subject, LONG)),
      ...(hypothesis?.trim() ? [say.firstThought(this.#quote(hypothesis))] : []),
      ...(score === undefined ? [] : [say.confidence(Math.round(score * 100))]),
      ...attemptLines(this.#round.failedAttempts, this.#language),
    ];
  }

  doubt(): string[] {
    const say = this.#say;
    const cause = ({ trigger, by, words }: FiredTrigger): string => {
      // For this trigger the words are the confidence score, which `question()` has already told.
      if (trigger === "low_confidence") return "";
      if (words?.trim()) return say.aside(this.#quote(words));
      return by === "model" ? say.aside(say.ownJudgement) : "";
    };
    const { triggers } = this.#round;
    return triggers.length > 0
      ? triggers.map((fired) => say.sentence(say.trigger[fired.trigger] + cause(fired)))
      : [say.noDoubt];
  }

  asking(): string[] {
    const say = this.#say;
    return this.#round.plans.flatMap(({ id, body }, index) => {
      const chosen = this.#round.asked.filter(({ plan }) => plan === id);
      if (chosen.length === 0) return [body.plan.reason];
      return chosen.flatMap((one) => [
        (index === 0 ? say.chose : say.turnedTo)(one.title, one.why),
        this.#replyOf(one),
      ]);
    });
  }

  /** What became of each advisor that was chosen. */
  replies({ withOpen }: { withOpen: boolean }): string[] {
    return this.#round.asked.filter(({ consultation }) => consultation || withOpen).map((one) => this.#replyOf(one));
  }

  dispute(): string[] {
    const say = this.#say;
    return this.#round.disputes.flatMap(({ disagreement: { body }, resolution }) => [
      ...body.positions.map(({ source, position }) => say.held(this.#sourceOf(source), this.#quote(position))),
      say.deciding(this.#quote(body.discriminating_question, LONG)),
      ...this.#settlement(resolution),
    ]);
  }

  conclusion(): string[] {
    const say = this.#say;
    const body = this.#round.decision?.conclusion.body;
    if (!body) return [say.undecided];
    return [
      say.decided(this.#quote(body.decision, LONG)),
      say.because(this.#quote(body.rationale, LONG)),
      ...(body.evidence ?? []).flatMap(({ kind, reference, note = "" }) =>
        kind === "document" ? say.source(excerpt(note, LONG), reference) : [],
      ),
      ...(body.rejected?.length ? [say.rejected(this.#quotes(body.rejected))] : []),
      ...(body.supersedes ? [say.supersedes] : []),
    ];
  }

  review(): string[] {
    const { decision } = this.#round;
    return decision ? [...this.#secondOpinion(decision), ...this.#reviewers(decision), this.#validation(decision)] : [];
  }

  #quote(text: string, length = SHORT): string {
    return quote(this.#say, text, length);
  }

  #quotes(texts: string[]): string {
    return this.#say.list(texts.slice(0, LISTED).map((text) => this.#quote(text)));
  }

  #sourceOf(source: string): string {
    return titleOfSource(this.#round, source) ?? this.#say.myself;
  }

  #replyOf({ title, consultation }: Asked): string {
    const say = this.#say;
    if (!consultation) return say.silent(title);
    const { status, stance = "inconclusive", conclusion = "", diagnostic } = consultation.body;
    if (status === "completed") return say.answered(title, say.stance[stance], this.#quote(conclusion));
    const detail = diagnostic?.trim() ? say.aside(excerpt(diagnostic, SHORT).replace(/[.。]$/, "")) : "";
    return say.sentence(say.failed(title, say.failure[status]) + detail);
  }

  #settlement(resolution: Dispute["resolution"]): string[] {
    const say = this.#say;
    const body = resolution?.body;
    if (!body) return [say.unsettled];
    const cite = ({ kind, reference, note }: Evidence): string =>
      REASONING_WORDING[this.#language].evidence[kind] + say.aside(excerpt(note?.trim() || reference, SHORT));
    const side = body.favours === "primary" ? say.favoursMe : say.favours(this.#sourceOf(body.favours));
    return [
      say.experiment(this.#quote(body.experiment), this.#quote(body.outcome)),
      body.favours === "neither" ? say.favoursNeither : side,
      say.evidence(say.list(body.evidence.slice(0, LISTED).map(cite))),
    ];
  }

  #reviewers({ reviewers, independentReviews, reuses }: Decision): string[] {
    const say = this.#say;
    if (reviewers.length === 0) return [reuses ? say.reused(reuses) : say.unreviewed];
    const titles = (some: typeof reviewers): string => say.list(some.map(({ title }) => title));
    if (independentReviews === 0) return [say.sameProvider(titles(reviewers))];
    const dependent = reviewers.filter(({ independent }) => !independent);
    return [
      say.reviewed(titles(reviewers), independentReviews),
      ...(dependent.length > 0 ? [say.dependent(titles(dependent))] : []),
    ];
  }

  #secondOpinion({ secondOpinion }: Decision): string[] {
    if (!secondOpinion) return [];
    const say = this.#say;
    const { by, answer, agree, reason, sameProvider } = secondOpinion;
    const comparison = agree === null ? say.unchecked : agree ? say.agreed : say.differed;
    return [
      ...(by && answer ? [say.answeredBlind(by.title, this.#quote(answer, LONG))] : []),
      ...(sameProvider ? [say.sameVendor] : []),
      comparison + (reason ? say.aside(excerpt(reason, SHORT)) : ""),
    ];
  }

  #validation({ validation, conclusion }: Decision): string {
    const say = this.#say;
    if (validation) return (validation.passed ? say.passed : say.notPassed)(this.#quote(validation.check));
    const steps = conclusion.body.validation_plan;
    return steps?.length ? say.toValidate(this.#quotes(steps)) : say.unvalidated;
  }
}
