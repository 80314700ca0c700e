import { project } from "../reasoning/projection.ts";
import type { Policy, PolicyFor } from "../settings/policy.ts";
import type { Database } from "./database.ts";
import { type KnowledgeSummary, listKnowledge } from "./knowledge/sources.ts";
import { createNotes, type Note } from "./notes.ts";
import type { RecordBook } from "./records.ts";
import { listSchedules, type Schedule } from "./schedules.ts";
import type { TaskEntry } from "./shared-tasks.ts";
import { attachmentNames, correctorOf, entryOf } from "./task-entry.ts";
import { createTasks } from "./tasks.ts";

/** What was asked and answered, at full length, which neither the records nor the task index hold. */
export interface TaskTexts {
  question: string;
  attachments: string[];
  /** Markdown. Without a conclusion it is the draft, if there was one. */
  answer?: string;
  isDraft: boolean;
  /** What the card warned of: a limit met, a missing scope, a fault. */
  warnings: string[];
  correctedBy?: string;
}

export interface ChatProfile {
  policy: Policy;
  /** Where it differs from the bot's general one. */
  ownKeys: (keyof Policy)[];
  notes: Note[];
  schedules: Schedule[];
  knowledge: KnowledgeSummary[];
}

/** One chat's own rows, for the operator. On Workers each call goes to the chat's object: only plain data goes in and out. */
export interface ChatReader {
  /** Leaves out the tasks that the chat does not have. */
  entries(chat: string, tasks: string[]): Promise<TaskEntry[]>;
  texts(chat: string, task: string): Promise<TaskTexts | undefined>;
  profile(chat: string): Promise<ChatProfile>;
}

export function createChatReader(parts: { db: Database; book: RecordBook; policyFor: PolicyFor }): ChatReader {
  const { db, book, policyFor } = parts;
  const tasks = createTasks(db);
  return {
    entries: async (chat, ids) => ids.flatMap((id) => tasks.get({ chat }, id) ?? []).map((task) => entryOf(task, book)),
    async texts(chat, id) {
      const task = tasks.get({ chat }, id);
      if (!task) return undefined;
      const { draft, remarks, warnings, readings } = task.state;
      const rounds = project(book.ofTask({ chat }, id));
      const decided = rounds.findLast(({ decision }) => decision)?.decision?.conclusion.body.decision;
      const answer = decided && [remarks?.report, remarks?.text || decided].filter(Boolean).join("\n\n");
      const problems = [...readings.map(({ problem }) => problem), draft?.failure, ...warnings];
      return {
        question: task.request.text,
        attachments: attachmentNames(task),
        answer: answer || draft?.text || undefined,
        isDraft: !answer,
        warnings: [...new Set(problems.flatMap((problem) => problem || []))],
        correctedBy: correctorOf(task, rounds, book),
      };
    },
    async profile(chat) {
      const [policy, general] = [policyFor(chat), policyFor()];
      return {
        policy,
        ownKeys: (Object.keys(policy) as (keyof Policy)[]).filter((key) => policy[key] !== general[key]),
        notes: createNotes(db).ofChat(chat),
        schedules: listSchedules(db, { chat }),
        knowledge: listKnowledge(db, chat),
      };
    },
  };
}
