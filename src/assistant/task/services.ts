import type { Roster } from "../../advisors/roster.ts";
import type { ChatHistory } from "../../chat/history.ts";
import type { Outbox } from "../../chat/outbox.ts";
import type { Workspace } from "../../chat/workspace.ts";
import type { HandOff } from "../../hand-off/port.ts";
import type { Model } from "../../models/model.ts";
import type { SecondModelChoice } from "../../models/models.ts";
import type { Hearing } from "../../models/speech/transcriber.ts";
import type { Settings } from "../../settings/settings.ts";
import type { Consultations } from "../../store/consultations.ts";
import type { Database } from "../../store/database.ts";
import type { Facts } from "../../store/facts.ts";
import type { KnowledgeSources } from "../../store/knowledge/sources.ts";
import type { Memory } from "../../store/memory.ts";
import type { Notes } from "../../store/notes.ts";
import type { Policies } from "../../store/policies.ts";
import type { Recall } from "../../store/recall.ts";
import type { RecordBook } from "../../store/records.ts";
import type { Schedules } from "../../store/schedules.ts";
import type { Shared } from "../../store/shared.ts";
import type { TableStore } from "../../store/tables.ts";
import type { Task, Tasks } from "../../store/tasks.ts";
import type { ToolRuns } from "../../store/tool-runs.ts";
import type { Clock } from "../../support/clock.ts";
import type { Logger } from "../../support/log.ts";
import type { Redactor } from "../../support/redact/redactor.ts";
import type { Reader } from "../../tools/reading/port.ts";
import type { Toolbox } from "../../tools/tool.ts";
import type { Mode } from "../../vocabulary/reasoning.ts";

/** What a card shows that is not worth storing: it starts over after a restart. */
export interface Live {
  /** The model's output so far, trailer and all, by task. */
  drafts: Map<string, string>;
  /** Tasks that wait for one of their chat's consulting slots. */
  queued: Set<string>;
  /** Wakes a task that waits for the words to go with its attachments. */
  awaitingWords: Map<string, () => void>;
  /** For each task with work in hand, the steady time since that work was taken up. */
  times: Map<string, () => number>;
  /** Tasks that wait while other calls hold what is left of the budget. */
  awaitingBudget: Set<string>;
}

/** What the assistant can think, do and read with. Offline, all that would leave this machine is missing. */
export interface Abilities {
  /** Absent when no model is configured. */
  model?: Model;
  /** Undefined when no model but the drafter can be asked. */
  secondModel(choice: SecondModelChoice): Model | undefined;
  toolbox: Toolbox;
  reader: Reader;
  hearing: Hearing;
}

export interface Services {
  settings: Pick<Settings, "timing" | "owners" | "timeZone" | "enable">;
  policies: Policies;
  clock: Clock;
  log: Logger;
  redact: Redactor;
  db: Database;
  tasks: Tasks;
  consultations: Consultations;
  toolRuns: ToolRuns;
  tables: TableStore;
  facts: Facts;
  book: RecordBook;
  memory: Memory;
  recall: Recall;
  notes: Notes;
  schedules: Schedules;
  knowledge: KnowledgeSources;
  /** Absent where there is no chat, as in an evaluation. */
  chatHistory?: ChatHistory;
  /** Likewise. */
  workspace?: Workspace;
  shared: Shared;
  outbox: Outbox;
  roster: Roster;
  abilitiesIn(mode: Mode): Abilities;
  handOff: HandOff;
  live: Live;
  giveWay?(): Promise<void>;
  botName(): string;
  /** Called inside the transaction that creates a task, changes its status, corrects its answer or deletes it. */
  statusChanged(task: string): void;
  /** Called inside the transaction that makes, cancels or resumes a schedule. */
  schedulesChanged(): void;
  /** Called inside the transaction that ends a schedule's task without an answer. */
  scheduledTaskFailed(task: Task): void;
}
