// What the task index is told of a task, read in the task's own chat.
import { heldConclusions, project, type Round } from "../reasoning/projection.ts";
import { excerpt } from "../support/text.ts";
import { OUTCOME_OF_STATUS, type TaskOutcome } from "../vocabulary/outcomes.ts";
import type { RecordBook } from "./records.ts";
import type { TaskEntry } from "./shared-tasks.ts";
import type { Task } from "./tasks.ts";

const WORDS_INDEXED = 1000;

type Book = Pick<RecordBook, "ofTask" | "successorOf">;

/** The later task whose answer took the place of this one's. */
export const correctorOf = ({ id, chat }: Task, rounds: Round[], book: Book): string | undefined =>
  heldConclusions(rounds)
    .map((conclusion) => book.successorOf(chat, conclusion)?.task)
    .findLast((task) => task !== undefined && task !== id);

/** The first release marked a refusal only by the remedy that it gave. */
const wasRefused = ({ state }: Task): boolean =>
  state.overBudget ?? (!state.draft && state.warnings.some((warning) => warning.includes("XIAREN_DAILY_BUDGET")));

/** "Not solved" stays through the further round that it starts, until somebody says "solved". */
function outcomeOfRounds({ state }: Task, rounds: Round[]): TaskOutcome {
  if (rounds.at(-1)?.standing === "disputed") return "undecided";
  const decisions = rounds.flatMap(({ decision }) => decision ?? []);
  if (decisions.at(-1)?.validation?.passed) return "solved";
  if (decisions.some(({ validation }) => validation?.passed === false)) return "not_solved";
  const ownIds = decisions.map(({ conclusion }) => conclusion.id);
  const correctedItself = decisions.some(
    ({ conclusion, verdict = state.remarks?.verdict?.verdict }) =>
      verdict === "correct" && ownIds.includes(conclusion.body.supersedes ?? ""),
  );
  return correctedItself ? "corrected" : "answered";
}

function outcomeOf(task: Task, book: Book): TaskOutcome {
  const { id, chat, status } = task;
  if (status === "running") return OUTCOME_OF_STATUS[status];
  const rounds = project(book.ofTask({ chat }, id));
  if (correctorOf(task, rounds, book)) return "corrected";
  if (status === "done") return outcomeOfRounds(task, rounds);
  return status === "failed" && wasRefused(task) ? "refused" : OUTCOME_OF_STATUS[status];
}

export const attachmentNames = ({ request }: Task): string[] => request.attachments.flatMap(({ name }) => name || []);

export function entryOf(task: Task, book: Book): TaskEntry {
  const { id, chat, asker, status, createdAt, request } = task;
  const words = excerpt([request.text, ...attachmentNames(task)].join(" "), WORDS_INDEXED);
  // The subject of a bare "why?" is the earlier task's question, which must leave the index when that task does.
  const subject = task.state.earlierQuestion ? "" : undefined;
  return { task: id, chat, asker, status, startedAt: createdAt, words, subject, outcome: outcomeOf(task, book) };
}
