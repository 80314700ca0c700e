// The JSON columns of a task. They are stored data: add optional fields, and migrate for anything else.

import type { Chart } from "../chat/chart.ts";
import type { Attachment, Person } from "../chat/events.ts";
import type { Destination } from "../chat/outbox.ts";
import type { Body } from "../reasoning/records.ts";
import type { Policy } from "../settings/policy.ts";
import type { NumberedSource } from "../support/source.ts";
import type { Materiality, Verdict } from "../vocabulary/reasoning.ts";

/** What was asked. Redacted, and never changed once it has been read. */
export interface TaskRequest {
  text: string;
  /** The text is the platform's own transcript of a voice message. */
  spoken?: true;
  /** Names of the people mentioned, to be left out of what advisors see. */
  people: string[];
  /** The same people with their ids. Absent when there are none. */
  mentioned?: Person[];
  attachments: Attachment[];
  /** A quoted message that is not one of the bot's answers. */
  quotedMessage?: string;
  quotedTask?: string;
  /** The message itself quotes that task's card, as opposed to being aimed at it by a command or a thread. */
  quotesAnswer?: true;
  /** The ids of the messages that followed the first, and are one question with it. */
  joined?: string[];
  /** It came as `/ask`. */
  commanded?: boolean;
  /** Who was named right after `/ask`: an advisor's id, or the name of an AI that the catalogue lacks. */
  advisor?: string;
  /** The title of the quoted task's proposal that the asker confirmed. This task's one run is that call. */
  confirms?: string;
  /** Absent for a message. */
  originKind?: "schedule" | "evaluation";
  scheduled?: ScheduledRun;
  /** It was asked in the person's direct chat with the bot. */
  direct?: true;
  /** Absent for a reply to that message. */
  destination?: Destination | "nobody";
  /** The `seq` of the chat's last task before the `/new` that was in force, or 0. */
  historyAfter?: number;
  /** Redaction took something out of the message. */
  secretRemoved?: boolean;
}

/** What a scheduled question keeps of its schedule, which may be cancelled while it runs. */
export interface ScheduledRun {
  /** For the card: the schedule's id and times, in the asker's language. */
  label: string;
  setAt: number;
  cron?: string;
  /** When the last run that succeeded began. */
  lastRanAt?: number;
  late?: { dueAt: number; inWords: string };
}

/** For the card, in the asker's language: a schedule that the task made, unless it has a `role`. */
export interface ShownSchedule {
  id: string;
  title: string;
  times: string[];
  /** A `twin` was there before, with the same text as one that the task made. */
  role?: "cancelled" | "twin";
  /** The id of the one that took a cancelled one's place. */
  successor?: string;
}

/** Something that a tool would not make, and the sentence that says what to change. */
export interface Refusal {
  tool: string;
  title: string;
  sentence: string;
}

export interface Reading {
  /** For the card, in the asker's language: `app.log（GBK，120 行）`. */
  label: string;
  /** Redacted content, or a picture's transcription. Empty if it could not be read. */
  text: string;
  /** Why it was not read, or not whole, and the remedy. */
  problem?: string;
  /** `problem` needs an administrator, so no advisor could help with it. */
  needsSetup?: boolean;
  /** Redaction took something out of the content. */
  secretRemoved?: boolean;
  attachment?: Attachment;
  /** A tool read it, as opposed to its coming with the message. */
  byTool?: true;
  /** Names in it, to be left out of what advisors see. */
  people?: string[];
  /** For a chat's messages: the files and pictures among them, which can be opened. */
  listed?: Attachment[];
  /** The ids of the tables that it held. */
  tables?: number[];
  /** For the card: what was set aside or converted in them. */
  changes?: string;
}

export interface Draft {
  text: string;
  provider?: string;
  model?: string;
  confidence?: number;
  /** Why the model gave no draft, or only a part. */
  failure?: string;
  /** The model refused the question itself, and would refuse any request that repeats it. */
  refused?: boolean;
  /** The model refused the earlier exchanges, so the conversation's history starts again here. */
  withoutHistory?: boolean;
  subject: string;
  materiality?: Materiality;
  /** Its checkable core, if it has one. */
  claim?: string;
  /** The user wants to know something, as opposed to having a problem solved. */
  asksFact?: boolean;
  /** Only the team can know the answer. Absent if the model did not say. */
  teamOnly?: boolean;
}

/** What the card says beside the task's newest conclusion, and no record holds. */
export interface Remarks {
  /** The whole answer, where it is longer than a record may be. */
  text?: string;
  /** The verdict itself is here only for conclusions whose record has none. */
  verdict?: { verdict?: Verdict; reason: string };
  /** What carrying the plan out gave. */
  report?: string;
  /** Carrying it out stopped at something that only a person can mend. */
  blocked?: boolean;
  /** The answer does not give the user what they asked for. */
  unmet?: boolean;
  leftToUser?: string[];
  unverified?: string[];
  /** The model could not weigh the answer, and plain rules chose it. */
  byRules?: boolean;
  lesson?: string;
}

/** A tool's call that waits for the asker's confirmation. The words are for the card, in the asker's language. */
export interface Proposal {
  run: string;
  /** What would be made, in a line. */
  title: string;
  details?: string;
}

/** A Feishu document or task, from just before the first call that may make it. */
export interface Made {
  run: string;
  kind: "document" | "task";
  title: string;
  /** For the card: a task's people and due time, or what was adjusted in a document. */
  details?: string;
  /** A document's. */
  id?: string;
  url?: string;
  /** How many parts a document has, and how many are in it. `written` is absent until it has been shared. */
  parts?: number;
  written?: number;
  /** The call that is on its way: the token that makes a repeat harmless, and when it was first sent. */
  call?: { token: string; at: number };
  done?: true;
}

export type Phase =
  "read" | "draft" | "compare" | "plan" | "consult" | "conclude" | "experiment" | "review" | "execute";

/** Where the work stands. What was decided is in the records, and is read through `reasoning/projection.ts`. */
export interface TaskState {
  /** What to do next while the task runs, and where it stopped otherwise. */
  phase: Phase;
  /** The id of the assessment that the present round hangs on. */
  round?: { assessment: string };
  /** The chat's policy when the present stretch of work began. */
  policy?: Partial<Policy>;
  /** When the present stretch of work began; a further round or a reply starts a new one. */
  startedAt: number;
  /** How many of the present effect's tries had no other suspect beside them. Only these can fail the task. */
  triesAlone?: number;
  /** Time worked in the stretches that have ended. */
  workedMs: number;
  /** When the task last stopped running. */
  stoppedAt?: number;
  /** The request has attachments and no words, and reading waits for the next message until then. */
  awaitsWordsUntil?: number;
  readings: Reading[];
  /** The words of the asker's voice message, which the request holds too. */
  heard?: string;
  /** What its tools returned that an answer may cite, in order of number. */
  sources?: NumberedSource[];
  /** What its card shows under the answer. `assessment` names the round that drew it; the draft has none. */
  charts?: { chart: Chart; assessment?: string }[];
  /** The question behind a message that cannot stand alone, such as a bare "why?". */
  earlierQuestion?: string;
  /** What was attached to that question. */
  earlierReadings?: Reading[];
  /** Names mentioned with that question, repeated by the draft, or in what was said about this task later. */
  people?: string[];
  draft?: Draft;
  /** The notes that the draft made. One without an id was only proposed, for the asker to confirm. */
  chatNotes?: { text: string; id?: string }[];
  /** By tool: whether the asker's own words were judged to ask for what it makes. */
  askedFor?: Record<string, boolean>;
  proposals?: Proposal[];
  schedules?: ShownSchedule[];
  refusals?: Refusal[];
  made?: Made[];
  remarks?: Remarks;
  /** The second model's answer, until it has been compared with the draft. */
  secondAnswer?: Pick<Body<"second_opinion">, "by" | "answer" | "usage">;
  /** Which position of an open disagreement the assistant finds likelier. Nothing has tested it. */
  leaning?: { source: string; reason: string };
  /** The user's reply to an open disagreement: its statement's id, and what came with it. */
  testimony?: { message: string; attachments: Attachment[] };
  /** It ended unanswered, because the budget had no room for it. */
  overBudget?: true;
  /** Sentences that the asker should see: a limit met, a missing scope, a fault. */
  warnings: string[];
}
