import { type Block, sentence, type View } from "../../../chat/view.ts";
import type { Archive } from "../../../store/archive.ts";
import type { RecordBook } from "../../../store/records.ts";
import type { Shared } from "../../../store/shared.ts";
import type { Clock } from "../../../support/clock.ts";
import type { ReasoningContext } from "../../capabilities/capability.ts";
import type { Invocation } from "../command.ts";
import { NO_RECORDS_WORDING } from "./no-records-wording.ts";

export interface ReadingParts extends Omit<ReasoningContext, "archive"> {
  book: RecordBook;
  timeZone: string;
  clock: Clock;
  /** XIAREN_ENABLE. */
  enable: readonly string[];
  shared: Pick<Shared, "health" | "lastFaults" | "spentToday" | "usage" | "usageOfTask">;
  archive: Pick<Archive, "audit">;
  /** Where a running task stands, as its card shows it. */
  progressOf(chat: string, task: string): Block[];
}

/** The archive as one chat sees it: whatever belongs to another is not there. */
export function archiveOf({ book, archive }: ReadingParts, chat: string): Omit<Archive, "write"> {
  return {
    ofTask: async (task) => book.ofTask({ chat }, task),
    chain: async (id) => book.chain({ chat }, id),
    // These two would show other chats' tasks, and commands do not need them: they always name a task.
    latestTask: async () => undefined,
    tasks: async () => ({ tasks: [] }),
    audit: () => archive.audit(chat),
  };
}

/** Why a command found no records to show. */
export function nothingRecorded({
  task,
  argument,
  language,
}: Pick<Invocation, "task" | "argument" | "language">): View {
  const say = NO_RECORDS_WORDING[language];
  if (!task) return sentence(argument ? say.unknown : say.unasked);
  return sentence(task.status === "running" ? say.drafting : say.ended);
}

/** Left out when it has no lines. */
export const section = (title: string, lines: string[]): Extract<Block, { kind: "lines" }>[] =>
  lines.length > 0 ? [{ kind: "lines", title, lines: lines.map((line) => [line]) }] : [];

export const note = (text: string): Block => ({ kind: "text", text, style: "note" });

export const folded = (title: string, lines: string[]): Block[] =>
  lines.length > 0 ? [{ kind: "fold", title, blocks: [{ kind: "lines", lines: lines.map((line) => [line]) }] }] : [];
