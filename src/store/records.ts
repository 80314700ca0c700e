import { eq } from "drizzle-orm";
import { admit, type Ledger } from "../reasoning/admission.ts";
import type { Availability } from "../reasoning/availability.ts";
import { type Explanation, followedBy } from "../reasoning/explain.ts";
import { askedAlong, askedIn } from "../reasoning/history.ts";
import { DEFAULT_TASK, recordId } from "../reasoning/ids.ts";
import { noteOf } from "../reasoning/note.ts";
import { mayReuse, planFor } from "../reasoning/plan.ts";
import { isKind, type StoredRecord, type Submitted } from "../reasoning/records.ts";
import { parentOf, type RoundRecords } from "../reasoning/rounds.ts";
import { parseSubmission, redactBody } from "../reasoning/submission.ts";
import type { PolicyFor } from "../settings/policy.ts";
import type { Clock } from "../support/clock.ts";
import type { Language } from "../support/language.ts";
import type { Logger } from "../support/log.ts";
import type { Redactor } from "../support/redact/redactor.ts";
import { fail, messageOf, ok, type Result } from "../support/result.ts";
import type { FailureKind } from "../vocabulary/exchanges.ts";
import type { Mode, Verdict } from "../vocabulary/reasoning.ts";
import type { Database, Scope } from "./database.ts";
import { exclusively } from "./exclusively.ts";
import { chainOf } from "./records-chain.ts";
import { findPrior, forgetReusable, updateReusable } from "./records-reuse.ts";
import {
  endOfTask,
  findRecord,
  findRow,
  insertRow,
  isSuperseded,
  roundRows,
  successorOf,
  taskRows,
  toRecord,
} from "./records-rows.ts";
import { records } from "./schema/records.ts";
import type { Shared } from "./shared.ts";

export interface WriteInput {
  /** Defaults to the task of the record referred to, else to `default`, which no chat can write to. */
  task?: string;
  record: unknown;
}

export interface WriteContext {
  scope: Scope;
  /** The language of a plan's reasons. */
  language: Language;
  /** Needed for a plan; without it there is nobody to ask. */
  availability?: Availability[];
  /** For a plan: the advisors that have no free slot. */
  busy?: string[];
  /** For a plan: the mode that its task began with, in place of the chat's present one. */
  mode?: Mode;
  /** For a plan: whether an earlier task on the same subject also asked the same. By default the subject is enough. */
  isSameQuestion?(task: string): boolean;
  /** For a conclusion: what became of the answer that it looked at. */
  verdict?: Verdict;
  /** For a conclusion: the provider that wrote the draft. */
  draftedBy?: string;
  /** For a consultation: the provider that really answered, as through a peer. */
  answeredBy?: string;
  /** For a consultation: why it failed, which its status tells only roughly. */
  failureKind?: FailureKind;
}

export type WriteResult = Result<StoredRecord, { kind: "malformed" | "refused"; message: string }>;

/** The one writer. Synchronous, so that a write joins its caller's transaction. */
export interface RecordBook {
  write(input: WriteInput, context: WriteContext): WriteResult;
  get(scope: Scope, id: string): StoredRecord | undefined;
  ofTask(scope: Scope, task: string): StoredRecord[];
  /** For a record's or a task's id. The chain ends where it leads into a forgotten task. */
  chain(scope: Scope, id: string): Explanation | undefined;
  /** The newest conclusion that supersedes this one. */
  successorOf(chat: string, conclusion: string): StoredRecord | undefined;
  forget(chat: string, task: string): void;
}

const notOfThisChat = (task: string): string => `Task ${task} was not found in this chat; name one of its own.`;

export function createRecordBook(parts: {
  db: Database;
  clock: Clock;
  policyFor: PolicyFor;
  redact: Redactor;
  shared: Pick<Shared, "noteRecord" | "forgetTask">;
  log: Logger;
}): RecordBook {
  const { db, clock, policyFor, redact, shared, log } = parts;

  // Not awaited, as what is shared may lag. In one database it runs at once, and so commits with the record.
  async function tell(task: string, send: () => Promise<void>): Promise<void> {
    try {
      await send();
    } catch (error) {
      log.warn({ task, error: messageOf(error) }, "the task index was not updated");
    }
  }

  function planOf(round: RoundRecords, chat: string | null, context: WriteContext): ReturnType<Ledger["plan"]> {
    const [assessment] = round;
    if (!isKind(assessment, "assessment")) throw new Error("A plan was admitted without its assessment.");
    const { availability = [], language } = context;
    const question = assessment.body;
    const plan = planFor({
      mode: context.mode ?? policyFor(chat ?? undefined).mode,
      availability,
      question,
      language,
      busy: context.busy,
      asked: askedIn(round),
      askedEarlier: askedAlong(followedBy(round, (head) => roundRows(db, { chat }, head))),
      prior: mayReuse(question)
        ? findPrior(db, chat, question.subject, clock.now(), context.isSameQuestion)
        : undefined,
    });
    return { plan, availability };
  }

  function append(
    named: string | undefined,
    submitted: Submitted,
    context: WriteContext,
  ): Result<StoredRecord, string> {
    const { scope, draftedBy, answeredBy, verdict } = context;
    const parentId = parentOf(submitted);
    const referredId = submitted.kind === "assessment" ? submitted.follows : parentId;
    const referred = referredId === undefined ? undefined : findRow(db, scope, referredId);
    const parent = parentId === undefined ? undefined : referred;
    const task = named ?? referred?.task ?? DEFAULT_TASK;
    if (parent && parent.task !== task) return fail(`${parentId} is of task ${parent.task}; write to that task.`);
    const end = endOfTask(db, task);
    const chat = scope === "operator" ? (end?.chat ?? null) : scope.chat;
    if (end && end.chat !== chat && task !== DEFAULT_TASK) return fail(notOfThisChat(task));
    const round = parent ? roundRows(db, { chat }, recordId(task, parent.assessmentNumber)).map(toRecord) : [];
    const admitted = admit(submitted, {
      find: (id) => round.find((record) => record.id === id) ?? findRecord(db, { chat }, id),
      round,
      isSuperseded: (id) => isSuperseded(db, id),
      plan: () => planOf(round, chat, context),
      draftedBy,
      answeredBy,
      verdict,
    });
    if (!admitted.ok) return admitted;
    // Only now, because a reference that was not found also leads here, and is the more useful thing to say.
    if (task === DEFAULT_TASK && chat !== null) return fail(notOfThisChat(task));
    const number = (end?.number ?? 0) + 1;
    const row = {
      task,
      number,
      chat,
      assessmentNumber: parent?.assessmentNumber ?? number,
      kind: submitted.kind,
      supersedes: submitted.kind === "conclusion" ? (submitted.supersedes ?? null) : null,
      recordedAt: clock.now(),
      // The bot's records hold models' words, and people's words that were redacted when they came in.
      ...redactBody(admitted.value, (text) => redact(text, context.scope === "operator" ? "likely" : "certain")),
    };
    insertRow(db, row);
    const record = toRecord(row);
    updateReusable(db, chat, [...round, record]);
    void tell(task, () => shared.noteRecord(noteOf(record, [...round, record], chat, context.failureKind)));
    return ok(record);
  }

  return {
    write(input, context) {
      const submitted = parseSubmission(input, redact, context.scope === "operator" ? "operator" : "bot");
      const written = submitted.ok ? exclusively(db, () => append(input.task, submitted.value, context)) : submitted;
      if (written.ok) return written;
      return fail({ kind: submitted.ok ? "refused" : "malformed", message: redact(written.error).text });
    },
    get: (scope, id) => findRecord(db, scope, id),
    ofTask: (scope, task) => taskRows(db, scope, task).map(toRecord),
    chain: (scope, id) => chainOf(db, scope, id),
    successorOf: (chat, conclusion) => successorOf(db, chat, conclusion),
    forget: (chat, task) =>
      exclusively(db, () => {
        const end = endOfTask(db, task);
        if (end && end.chat !== chat) return;
        db.delete(records).where(eq(records.task, task)).run();
        forgetReusable(db, task);
        void tell(task, () => shared.forgetTask(task, chat));
      }),
  };
}
