import { excerpt } from "../support/text.ts";
import type { FailureKind } from "../vocabulary/exchanges.ts";
import type { Standing, Trigger, Verdict } from "../vocabulary/reasoning.ts";
import type { AdvisorOutcome } from "./health.ts";
import { parseRecordId } from "./ids.ts";
import { projectRound } from "./projection.ts";
import { type RatingNews, ratingNewsOf } from "./rating.ts";
import type { StoredRecord } from "./records.ts";
import type { RoundRecords } from "./rounds.ts";

/** All that leaves a chat when a record is written. Each note stands alone, so the next one mends a lost one. */
export interface RecordNote {
  task: string;
  chat: string | null;
  /** The number of the record's assessment, or 0 if it has none. */
  assessmentNumber: number;
  subject: string;
  standing: Standing;
  triggers: Trigger[];
  confidence?: number;
  /** News of an answer: this task's, or that of the task it challenges. */
  rated?: RatingNews;
  /** With a conclusion: what became of the draft or answer that the triggers put in doubt. */
  verdict?: Verdict;
  consultation?: AdvisorOutcome & { durationMs?: number };
}

const SUBJECT_LENGTH = 120;

/** `records` ends with `record`. */
export function noteOf(
  record: StoredRecord,
  records: RoundRecords,
  chat: string | null,
  failureKind?: FailureKind,
): RecordNote {
  const { task, body } = record;
  const round = projectRound(records);
  const assessment = round?.assessment;
  return {
    task,
    chat,
    assessmentNumber: parseRecordId(assessment?.id ?? "")?.number ?? 0,
    subject: excerpt(assessment?.body.subject ?? (body.kind === "attempt" ? body.attempt : ""), SUBJECT_LENGTH),
    standing: round?.standing ?? "open",
    triggers: [...new Set(round?.triggers.map(({ trigger }) => trigger))],
    confidence: assessment?.body.confidence_score,
    rated: round && ratingNewsOf(record, round),
    verdict: body.kind === "conclusion" ? body.verdict : undefined,
    consultation:
      body.kind === "consultation"
        ? {
            advisor: body.advisor,
            status: body.status,
            retryAfterSeconds: body.retry_after_seconds,
            failureKind,
            diagnostic: body.diagnostic,
            durationMs: body.duration_ms,
          }
        : undefined,
  };
}
