import { excerpt } from "../support/text.ts";
import type { ConsultationStatus, Fared, Standing, Trigger } from "../vocabulary/reasoning.ts";
import { parseRecordId, taskOf } from "./ids.ts";
import { hasFired } from "./plan.ts";
import { isKind, type StoredRecord } from "./records.ts";
import { type RoundRecords, standingOf } from "./rounds.ts";

/** All that leaves a chat when a record is written. Each note stands alone, so the next one mends a lost one. */
export interface RecordNote {
  task: string;
  chat: string | null;
  /** The number of the record's assessment, or 0 if it has none. */
  round: number;
  subject: string;
  standing: Standing;
  triggers: Trigger[];
  confidence?: number;
  /** News of an answer: this task's, or that of the task it challenges. */
  fate?: { task: string; fared: Fared };
  consultation?: { advisor: string; status: ConsultationStatus; retryAfterSeconds?: number; durationMs?: number };
}

const SUBJECT_LENGTH = 120;

function fateOf({ task, body }: StoredRecord): RecordNote["fate"] {
  if (body.kind === "validation") return { task, fared: body.outcome === "pass" ? "solved" : "not_solved" };
  if (body.kind !== "assessment" || !body.follows || !hasFired(body, "user_challenge")) return undefined;
  return { task: taskOf(body.follows), fared: "challenged" };
}

/** `thread` ends with `record`. */
export function noteOf(record: StoredRecord, thread: RoundRecords, chat: string | null): RecordNote {
  const { task, body } = record;
  const [first] = thread;
  const assessment = isKind(first, "assessment") ? first : undefined;
  return {
    task,
    chat,
    round: parseRecordId(assessment?.id ?? "")?.number ?? 0,
    subject: excerpt(assessment?.body.subject ?? (body.kind === "attempt" ? body.attempt : ""), SUBJECT_LENGTH),
    standing: standingOf(thread),
    triggers: [...new Set(assessment?.body.triggers?.map(({ trigger }) => trigger))],
    confidence: assessment?.body.confidence_score,
    fate: fateOf(record),
    consultation:
      body.kind === "consultation"
        ? {
            advisor: body.advisor,
            status: body.status,
            retryAfterSeconds: body.retry_after_seconds,
            durationMs: body.duration_ms,
          }
        : undefined,
  };
}
