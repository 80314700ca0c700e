import { type Evidence, type FiredTrigger, ofKind, type StoredRecord } from "../../../../reasoning/records.ts";
import { reviewOf } from "../../../../reasoning/review.ts";
import type { RoundRecords } from "../../../../reasoning/rounds.ts";
import { REASONING_WORDING } from "../../../../reasoning/wording.ts";
import type { Language } from "../../../../support/language.ts";
import { excerpt, gist } from "../../../../support/text.ts";
import { STORY_WORDING, type StoryWording } from "./wording.ts";

const SHORT = 80;
const LONG = 200;
const LISTED = 3;

/** One round's records as sentences. Each sentence is read off a record; none is written by a model. */
export class Story {
  readonly #round: RoundRecords;
  readonly #language: Language;
  readonly #say: StoryWording;

  constructor(round: RoundRecords, language: Language) {
    this.#round = round;
    this.#language = language;
    this.#say = STORY_WORDING[language];
  }

  question(): string[] {
    const say = this.#say;
    return [
      ...ofKind(this.#round, "assessment").flatMap(({ body: { subject, hypothesis, confidence_score: score } }) => [
        say.asked(this.#quote(subject, LONG)),
        ...(hypothesis?.trim() ? [say.firstThought(this.#quote(hypothesis))] : []),
        ...(score === undefined ? [] : [say.confidence(Math.round(score * 100))]),
      ]),
      ...ofKind(this.#round, "attempt")
        .slice(-LISTED)
        .map(({ body }) => say.tried(this.#quote(body.attempt), this.#quote(body.observed_failure))),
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
    return ofKind(this.#round, "assessment").flatMap(({ body: { triggers = [] } }) =>
      triggers.length > 0
        ? triggers.map((fired) => say.sentence(say.trigger[fired.trigger] + cause(fired)))
        : [say.noDoubt],
    );
  }

  asking(): string[] {
    const say = this.#say;
    return ofKind(this.#round, "plan").flatMap(({ id, body: { plan } }, index) => {
      if (plan.selected.length === 0) return [plan.reason];
      return plan.selected.flatMap(({ advisor, why }) => [
        (index === 0 ? say.chose : say.turnedTo)(this.#titleOf(advisor), why),
        this.#replyOf(id, advisor),
      ]);
    });
  }

  /** What became of each advisor that was chosen. */
  replies(): string[] {
    return ofKind(this.#round, "plan").flatMap(({ id, body }) =>
      body.plan.selected.map(({ advisor }) => this.#replyOf(id, advisor)),
    );
  }

  dispute(): string[] {
    const say = this.#say;
    return ofKind(this.#round, "disagreement").flatMap(({ id, body }) => [
      ...body.positions.map(({ source, position }) => say.held(this.#sourceOf(source), this.#quote(position))),
      say.deciding(this.#quote(body.discriminating_question, LONG)),
      ...this.#settlement(id),
    ]);
  }

  conclusion(): string[] {
    const say = this.#say;
    const body = this.#conclusion?.body;
    if (!body) return [say.undecided];
    return [
      say.decided(this.#quote(body.decision, LONG)),
      say.because(this.#quote(body.rationale, LONG)),
      ...(body.rejected?.length ? [say.rejected(this.#quotes(body.rejected))] : []),
      ...(body.supersedes ? [say.supersedes] : []),
    ];
  }

  review(): string[] {
    const conclusion = this.#conclusion;
    return conclusion ? [...this.#reviewers(conclusion), this.#validation(conclusion)] : [];
  }

  get #conclusion(): StoredRecord<"conclusion"> | undefined {
    return ofKind(this.#round, "conclusion").at(-1);
  }

  #quote(text: string, length = SHORT): string {
    return this.#say.quote(gist(text, length).replace(/[.。]$/, ""));
  }

  #quotes(texts: string[]): string {
    return this.#say.list(texts.slice(0, LISTED).map((text) => this.#quote(text)));
  }

  /** The advisor's title as the plan stored it, since the advisor may have left the catalogue. */
  #titleOf(advisor: string): string {
    const known = ofKind(this.#round, "plan").flatMap(({ body }) => body.availability);
    return known.find(({ id }) => id === advisor)?.title ?? advisor;
  }

  #sourceOf(source: string): string {
    const consultation = ofKind(this.#round, "consultation").find(({ id }) => id === source);
    return consultation ? this.#titleOf(consultation.body.advisor) : this.#say.myself;
  }

  #replyOf(plan: string, advisor: string): string {
    const say = this.#say;
    const title = this.#titleOf(advisor);
    const reply = ofKind(this.#round, "consultation").find(
      ({ body }) => body.plan === plan && body.advisor === advisor,
    );
    if (!reply) return say.silent(title);
    const { status, stance = "inconclusive", conclusion = "", diagnostic } = reply.body;
    if (status === "completed") return say.answered(title, say.stance[stance], this.#quote(conclusion));
    const detail = diagnostic?.trim() ? say.aside(excerpt(diagnostic, SHORT).replace(/[.。]$/, "")) : "";
    return say.sentence(say.failed(title, say.failure[status]) + detail);
  }

  #settlement(disagreement: string): string[] {
    const say = this.#say;
    const body = ofKind(this.#round, "resolution").find((one) => one.body.disagreement === disagreement)?.body;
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

  /** From the consultations themselves, not from what the conclusion says of them. */
  #reviewers({ body: conclusion }: StoredRecord<"conclusion">): string[] {
    const say = this.#say;
    const cited = ofKind(this.#round, "consultation").filter(
      ({ id, body }) => body.status === "completed" && conclusion.consultations?.includes(id),
    );
    if (cited.length === 0) {
      const prior = ofKind(this.#round, "plan")[0]?.body.plan.prior;
      return [prior && !conclusion.supersedes ? say.reused(prior) : say.unreviewed];
    }
    const titles = (reviews: typeof cited): string => say.list(reviews.map(({ body }) => this.#titleOf(body.advisor)));
    const count = reviewOf(cited, conclusion.drafted_by).independent_review_count;
    if (count === 0) return [say.sameProvider(titles(cited))];
    const dependent = cited.filter(({ body }) => body.provider === conclusion.drafted_by);
    return [say.reviewed(titles(cited), count), ...(dependent.length > 0 ? [say.dependent(titles(dependent))] : [])];
  }

  #validation({ id, body: { validation_plan: steps } }: StoredRecord<"conclusion">): string {
    const say = this.#say;
    const last = ofKind(this.#round, "validation").findLast(({ body }) => body.conclusion === id)?.body;
    if (last) return (last.outcome === "pass" ? say.passed : say.notPassed)(this.#quote(last.check));
    return steps?.length ? say.toValidate(this.#quotes(steps)) : say.unvalidated;
  }
}
