// The figures. `--json` prints a `Report` as it is, so its field names are public.
import type { Usage } from "../../store/shared-spend.ts";
import { SECOND } from "../../support/clock.ts";
import { rounded, type Share, shareOf } from "../../support/share.ts";
import type { StopCause } from "./brake.ts";
import type { Marked, QuestionResult } from "./entry.ts";
import { chanceOfSplit, medianOf } from "./statistics.ts";

export interface ReportedQuestion {
  line: number;
  question: string;
  expected: string;
  ending: QuestionResult["ending"];
  draft: (Marked & { confidence?: number }) | null;
  final: Marked | null;
  second_opinion: NonNullable<QuestionResult["secondOpinion"]> | null;
  triggers: string[];
  advisors: string[];
  advisors_failed: string[];
  problems: string[];
  seconds: number;
}

export interface Report {
  file: string;
  mode: string;
  questions: number;
  finished: number;
  stopped: StopCause | null;
  drafts_right: Share;
  finals_right: Share;
  wrong_drafts_caught: Share;
  right_drafts_doubted: Share;
  consulted: Share;
  made_right: number;
  made_wrong: number;
  /** Right drafts that ended undecided or failed. */
  right_drafts_lost: number;
  /** The sign test's p-value for `made_right` against `made_wrong` and `right_drafts_lost`. */
  chance: number;
  undecided: number;
  failed: number;
  unmarked: number;
  marked_by_drafters_vendor: number;
  cost: { yuan: number; bot_yuan: number; marking_yuan: number; cap_yuan: number; unpriced_calls: number };
  seconds: { total: number; median_alone: number | null; median_consulted: number | null };
  results: ReportedQuestion[];
}

export interface Measured extends Pick<Report, "file" | "mode" | "questions" | "stopped"> {
  results: QuestionResult[];
  usage: { bot: Usage; marking: Usage };
  capYuan: number;
}

type Answers = Pick<ReportedQuestion, "draft" | "final">;

export const isRight = (answer: Marked | null): boolean => answer?.verdict === "right";
export const isWrong = (answer: Marked | null): boolean => answer?.verdict === "wrong";
export const isUnmarked = ({ draft, final }: Answers): boolean =>
  [draft, final].some((one) => one?.verdict === "unmarked");

const secondsOf = (ms: number): number => rounded(ms / SECOND, 1);

function reported(result: QuestionResult): ReportedQuestion {
  const { line, question, expected, ending, draft, final, confidence, triggers, problems } = result;
  return {
    ...{ line, question, expected, ending },
    draft: draft ? { ...draft, confidence } : null,
    final: final ?? null,
    second_opinion: result.secondOpinion ?? null,
    ...{ triggers, advisors: result.asked, advisors_failed: result.advisorsFailed, problems },
    seconds: secondsOf(result.ms),
  };
}

function timeOf(results: QuestionResult[]): Report["seconds"] {
  const median = (consulted: boolean): number | null => {
    const ms = medianOf(results.filter(({ asked }) => asked.length > 0 === consulted).map(({ ms }) => ms));
    return ms === undefined ? null : secondsOf(ms);
  };
  const total = secondsOf(results.reduce((sum, { ms }) => sum + ms, 0));
  return { total, median_alone: median(false), median_consulted: median(true) };
}

/**
 * A question with no answer counts as not right. One with an unmarked answer is left out of every share that rests on
 * marks, so that drafts and final answers are always compared over the same questions.
 */
export function reportOf({ results: stored, usage, capYuan, ...heading }: Measured): Report {
  type Test = (result: ReportedQuestion) => boolean;
  const results = stored.map(reported);
  const marked = results.filter((result) => !isUnmarked(result));
  const among = (some: ReportedQuestion[], test: Test): Share => shareOf(some.filter(test).length, some.length);
  const wasDoubted: Test = ({ triggers }) => triggers.length > 0;
  const rightDrafts = marked.filter(({ draft }) => isRight(draft));
  const wrongDrafts = marked.filter(({ draft }) => isWrong(draft));
  const madeRight = marked.filter(({ draft, final }) => !isRight(draft) && isRight(final)).length;
  const madeWrong = rightDrafts.filter(({ final }) => isWrong(final)).length;
  const lost = rightDrafts.filter(({ final }) => !final).length;
  const { bot, marking } = usage;
  return {
    ...heading,
    finished: results.length,
    drafts_right: among(marked, ({ draft }) => isRight(draft)),
    finals_right: among(marked, ({ final }) => isRight(final)),
    wrong_drafts_caught: among(wrongDrafts, wasDoubted),
    right_drafts_doubted: among(rightDrafts, wasDoubted),
    consulted: among(results, ({ advisors }) => advisors.length > 0),
    made_right: madeRight,
    made_wrong: madeWrong,
    right_drafts_lost: lost,
    chance: rounded(chanceOfSplit(madeRight, madeWrong + lost)),
    undecided: results.filter(({ ending }) => ending === "undecided").length,
    failed: results.filter(({ ending }) => ending === "failed").length,
    unmarked: results.length - marked.length,
    marked_by_drafters_vendor: stored.filter(
      ({ draft, final, draftedBy }) => draftedBy && [draft?.by, final?.by].includes(draftedBy),
    ).length,
    cost: {
      yuan: rounded(bot.yuan + marking.yuan),
      bot_yuan: rounded(bot.yuan),
      marking_yuan: rounded(marking.yuan),
      cap_yuan: capYuan,
      unpriced_calls: bot.unpricedCalls + marking.unpricedCalls,
    },
    seconds: timeOf(stored),
    results,
  };
}
