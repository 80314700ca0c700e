import type { Share } from "../../support/share.ts";
import { excerpt, gist, yuan } from "../../support/text.ts";
import type { Marked } from "./entry.ts";
import { isRight, isUnmarked, isWrong, type Report, type ReportedQuestion } from "./report.ts";
import { FAILURES_IN_A_ROW } from "./work-through.ts";

const EXCERPT = 200;
const SIGNIFICANT = 0.05;

const percent = (share: number): string => `${Math.round(share * 100)}%`;

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

const duration = (seconds: number): string =>
  seconds < 120 ? `${seconds.toFixed(1)} s` : `${Math.round(seconds / 60)} min`;

const row = (label: string, text: string): string => `${label.padEnd(22)}${text}`;

function shareRow(label: string, { count, of, share, interval }: Share): string {
  if (share === null || interval === null) return row(label, "none to count");
  return row(
    label,
    `${`${count} of ${of}`.padEnd(12)}${percent(share).padStart(4)}  (${interval.map(percent).join(" to ")})`,
  );
}

function figures(report: Report): string[] {
  const { cost, seconds, results } = report;
  const opinions = (finding: ReportedQuestion["second_opinion"]): string =>
    `${results.filter(({ second_opinion }) => second_opinion === finding).length} ${finding}`;
  const medians = [
    ...(seconds.median_alone === null ? [] : [`${duration(seconds.median_alone)} alone`]),
    ...(seconds.median_consulted === null ? [] : [`${duration(seconds.median_consulted)} when consulting`]),
  ];
  const unpriced = cost.unpriced_calls > 0 ? `, and ${counted(cost.unpriced_calls, "call")} with no known price` : "";
  const lost = report.right_drafts_lost > 0 ? `, ${report.right_drafts_lost} right but left without an answer` : "";
  return [
    shareRow("Drafts right", report.drafts_right),
    shareRow("Final answers right", report.finals_right),
    shareRow("Wrong drafts caught", report.wrong_drafts_caught),
    shareRow("Right drafts doubted", report.right_drafts_doubted),
    shareRow("Consulted", report.consulted),
    row("Second opinions", `${opinions("agreed")}, ${opinions("disagreed")}, ${opinions("unchecked")}`),
    row("After the draft", `${report.made_right} made right, ${report.made_wrong} made wrong${lost}`),
    row("No answer", `${report.undecided} undecided, ${report.failed} failed (both count as not right)`),
    row("Unmarked", `${report.unmarked} (counted as neither right nor wrong)`),
    row(
      "Cost",
      `${yuan(cost.yuan)}: ${yuan(cost.bot_yuan)} for the bot, ${yuan(cost.marking_yuan)} for marking${unpriced}`,
    ),
    row("Time", `${duration(seconds.total)} in all; a question's median is ${medians.join(", ")}`),
  ];
}

function cautions(report: Report): string[] {
  const { made_right: better, chance, marked_by_drafters_vendor: selfMarked, results } = report;
  const worse = report.made_wrong + report.right_drafts_lost;
  const split = `${better} better against ${worse} worse`;
  const shown = chance < SIGNIFICANT ? "is unlikely to be chance" : "could be chance: it takes more questions to tell";
  const hadFailures = results.filter(({ advisors_failed }) => advisors_failed.length > 0);
  const failedAdvisors = [...new Set(hadFailures.flatMap(({ advisors_failed }) => advisors_failed))];
  return [
    `With ${counted(report.finished, "question")}, the true share for questions like these may be anywhere in the brackets (95% confidence).`,
    better + worse > 0 && `${split} ${shown} (sign test, p ${chance < 0.01 ? "< 0.01" : `= ${chance.toFixed(2)}`}).`,
    "A model gave the marks, and can be mistaken: read the misses.",
    selfMarked > 0 &&
      `The vendor that drafted also marked ${counted(selfMarked, "question")}, and may favour its own answers. A second vendor's key avoids that.`,
    hadFailures.length > 0 &&
      `On ${counted(hadFailures.length, "question")} an advisor gave no confirmed answer: ${failedAdvisors.join(", ")}.`,
  ].flatMap((line) => line || []);
}

/** Each question is listed under the first heading that fits it. */
const LISTS: [heading: string, fits: (result: ReportedQuestion) => boolean][] = [
  ["Unmarked", isUnmarked],
  ["Failed", ({ ending }) => ending === "failed"],
  ["Undecided", ({ ending }) => ending === "undecided"],
  ["Right drafts that consulting made wrong", ({ draft, final }) => isRight(draft) && isWrong(final)],
  ["Wrong, and not caught", ({ final, triggers }) => isWrong(final) && triggers.length === 0],
  ["Caught, and still wrong", ({ final }) => isWrong(final)],
];

function detailsOf({
  line,
  question,
  expected,
  draft,
  final,
  triggers,
  advisors,
  problems,
}: ReportedQuestion): string[] {
  const detail = (label: string, text: string): string => `    ${label.padEnd(10)}${text}`;
  const answer = (label: string, marked: Marked | null): string[] =>
    marked
      ? [
          detail(label, gist(marked.text, EXCERPT)),
          detail("", `→ ${[marked.verdict, excerpt(marked.reason, EXCERPT)].filter(Boolean).join(": ")}`),
        ]
      : [];
  return [
    `  line ${line}: ${excerpt(question, EXCERPT)}`,
    detail("expected", excerpt(expected, EXCERPT)),
    ...(draft?.text === final?.text ? answer("answer", final) : [...answer("draft", draft), ...answer("final", final)]),
    ...(triggers.length > 0
      ? [detail("doubted", `${triggers.join(", ")}; asked ${advisors.join(", ") || "nobody"}`)]
      : []),
    ...problems.map((problem) => detail("problem", excerpt(problem, EXCERPT))),
  ];
}

function misses({ results }: Report): string[][] {
  return LISTS.flatMap((list) => {
    const listed = results.filter((result) => LISTS.find(([, fits]) => fits(result)) === list);
    return listed.length > 0 ? [[`${list[0]} (${listed.length})`, ...listed.flatMap(detailsOf)]] : [];
  });
}

export function whyStopped({ stopped, cost }: Report): string | undefined {
  const causes = {
    cap: `Stopped at the cap of ${yuan(cost.cap_yuan)}. Run it again with a higher --max-cost to go on.`,
    interrupted: "Interrupted. Run it again, without --fresh, to go on from here.",
    failing: `Stopped, since ${FAILURES_IN_A_ROW} drafts in a row failed. \`xiaren doctor\` checks the models; then run it again to go on.`,
  };
  return stopped ? causes[stopped] : undefined;
}

/** The figures come last, where a terminal leaves them in view. */
export function textOf(report: Report): string {
  const heading = `${report.file}: ${report.finished} of ${counted(report.questions, "question")} finished, in mode ${report.mode}`;
  const parts =
    report.finished > 0 ? [...misses(report), [heading, ...figures(report)], cautions(report)] : [[heading]];
  return parts.map((lines) => lines.join("\n")).join("\n\n");
}
