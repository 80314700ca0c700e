import { type Decision, heldConclusions, project } from "../reasoning/projection.ts";
import { clip } from "../support/text.ts";
import type { Memory, MemoryEntry } from "./memory.ts";
import type { RecordBook } from "./records.ts";

/** What one task concluded, as it stands today. */
export interface Recollection {
  task: string;
  at: number;
  subject: string;
  text: string;
  /** How far it can be trusted, as a clause for a model. */
  status: string;
}

/** Memory read with the records: an answer that was corrected gives way to its correction. */
export interface Recall {
  /** `besides` is the task that asks: its own entries are not looked at. */
  relevantTo(chat: string, question: string, limit: number, besides?: string): Recollection[];
  /** The task whose answer has taken the place of this one's. */
  correctionOf(chat: string, task: string): string | undefined;
}

const ANSWER_CHARACTERS = 1200;
// A task leaves about this many entries: each reply, its conclusion and its retrospective.
const ENTRIES_PER_TASK = 6;

function statusOf({ validation, conclusion, verdict }: Decision): string {
  if (validation) return validation.passed ? "which was confirmed to work" : "which did NOT solve it";
  const corrects = verdict === "correct" && conclusion.body.supersedes;
  return corrects ? "which corrected a wrong earlier answer" : "which nobody has validated";
}

export function createRecall({ memory, book }: { memory: Memory; book: RecordBook }): Recall {
  /** `passed` ends the search where records written through the API make two tasks supersede each other. */
  function newest(chat: string, task: string, passed: string[] = []): Decision | undefined {
    const rounds = project(book.ofTask({ chat }, task));
    const successors = heldConclusions(rounds).flatMap((id) => book.successorOf(chat, id)?.task ?? []);
    const next = successors.findLast((id) => id !== task && !passed.includes(id));
    return next ? newest(chat, next, [...passed, task]) : rounds.findLast(({ decision }) => decision)?.decision;
  }

  function recollect(chat: string, decision: Decision, hit: MemoryEntry): Recollection {
    const { task, body, recorded_at } = decision.conclusion;
    const entries = memory.ofTask(chat, task);
    const retrospective = entries.findLast(({ kind }) => kind === "retrospective");
    // The entry names its sources, where the record has numbers that mean other pages to a later task.
    const answer = entries.find(({ id }) => id === `${body.assessment}/conclusion`)?.text ?? body.decision;
    const text = [clip(answer, ANSWER_CHARACTERS), retrospective?.text].filter(Boolean).join("\n\n");
    const { subject } = retrospective ?? hit;
    return { task, at: Date.parse(recorded_at), subject, text, status: statusOf(decision) };
  }

  return {
    relevantTo(chat, question, limit, besides) {
      const hits = memory.relevantTo(chat, question, limit * ENTRIES_PER_TASK, besides);
      const found = new Map<string, Recollection>();
      for (const hit of hits.filter((one) => one === hits.find(({ task }) => task === one.task))) {
        // A task that came to no conclusion holds only advice that nobody weighed, and may have been taken back.
        const decision = found.size < limit ? newest(chat, hit.task) : undefined;
        if (decision) found.set(decision.conclusion.task, recollect(chat, decision, hit));
      }
      return [...found.values()];
    },
    correctionOf(chat, task) {
      const holder = newest(chat, task)?.conclusion.task;
      return holder === task ? undefined : holder;
    },
  };
}
