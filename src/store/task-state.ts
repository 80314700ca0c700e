// The JSON columns of a task. They are stored data: add optional fields, and migrate for anything else.
import type { Attachment } from "../chat/events.ts";
import type { FiredTrigger } from "../reasoning/records.ts";
import type { Materiality } from "../vocabulary/reasoning.ts";

/** What was asked. Redacted, and never changed. */
export interface TaskRequest {
  text: string;
  /** Names of the people mentioned, to be left out of what advisors see. */
  people: string[];
  attachments: Attachment[];
  /** A quoted message that is not one of the bot's answers. */
  quotedMessage?: string;
  quotedTask?: string;
  /** It came as `/ask`. */
  commanded?: boolean;
  /** The advisor named right after `/ask`. */
  advisor?: string;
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
  attachment?: Attachment;
}

export interface Draft {
  text: string;
  provider?: string;
  confidence?: number;
  /** Why the model gave no draft, or only a part. */
  failure?: string;
  subject: string;
  materiality?: Materiality;
}

/** One assessment and what became of it. Ids are those of records. */
export interface Round {
  assessment: string;
  /** How many further rounds came before and with this one: 0 for the first consultation. */
  further: number;
  triggers: FiredTrigger[];
  /** An answer given before, which this round looks at again. */
  earlierAnswer?: string;
  /** The conclusion behind that answer, which a correction supersedes. */
  earlierConclusion?: string;
  plan?: string;
  disagreement?: string;
  resolution?: string;
  conclusion?: string;
}

export type Verdict = "keep" | "correct" | "undecided";

export interface Outcome {
  /** `opinion` is an advisor's valid answer that its follow-ups did not confirm. */
  basis: "draft" | "reviewed" | "local_review" | "opinion" | "reused";
  text: string;
  verdict?: { verdict: Verdict; reason: string };
  /** What carrying the plan out gave. */
  report?: string;
  /** Carrying it out stopped at something that only a person can mend. */
  blocked?: boolean;
  leftToUser?: string[];
  unverified?: string[];
  risks?: string[];
  /** The model could not weigh the answer, and plain rules chose it. */
  byRules?: boolean;
  /** The local review's working. */
  workings?: string;
  lesson?: string;
  validation?: { passed: boolean; by: "user" | "tool" };
}

export type Phase = "read" | "draft" | "plan" | "consult" | "conclude" | "experiment" | "review" | "execute";

export interface TaskState {
  /** What to do next while the task runs, and where it stopped otherwise. */
  phase: Phase;
  /** When the present stretch of work began; a further round or a reply starts a new one. */
  startedAt: number;
  /** Time worked in the stretches that have ended. */
  workedMs: number;
  /** When the task last stopped running. */
  restedAt?: number;
  readings: Reading[];
  /** The question behind a message that cannot stand alone, such as a bare "why?". */
  origin?: string;
  /** What was attached to that question. */
  originReadings?: Reading[];
  /** Names mentioned with that question, or in what was said about this task later. */
  people?: string[];
  draft?: Draft;
  round?: Round;
  outcome?: Outcome;
  /** The user's reply to an open disagreement. */
  testimony?: { message: string; attachments: Attachment[] };
  /** Sentences that the asker should see: a limit met, a missing scope, a fault. */
  notes: string[];
}
