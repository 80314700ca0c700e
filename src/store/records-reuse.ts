import { and, desc, eq, gt, sql } from "drizzle-orm";
import { REUSE_WINDOW_MS, subjectKey } from "../reasoning/history.ts";
import type { PlanInput } from "../reasoning/plan.ts";
import { isKind, ofKind } from "../reasoning/records.ts";
import { type RoundRecords, standingOf } from "../reasoning/rounds.ts";
import type { Database } from "./database.ts";
import { atMost, given, prepared } from "./prepared.ts";
import { findRow, isSuperseded, roundRows, toRecord } from "./records-rows.ts";
import { reusableConclusions as reusable } from "./schema/records.ts";

const CANDIDATES = 20;

const candidates = prepared((db) =>
  db
    .select()
    .from(reusable)
    .where(
      and(
        sql`${reusable.chat} is ${given("chat")}`,
        eq(reusable.subject, given("subject")),
        gt(reusable.concludedAt, given("since")),
      ),
    )
    .orderBy(desc(reusable.concludedAt))
    .limit(atMost(CANDIDATES)),
);

export function findPrior(
  db: Database,
  chat: string | null,
  subject: string,
  now: number,
  isSameQuestion: (task: string) => boolean = () => true,
): PlanInput["prior"] {
  const row = candidates(db)
    .all({ chat, subject: subjectKey(subject), since: now - REUSE_WINDOW_MS })
    .find(({ task }) => isSameQuestion(task));
  return row && { id: row.conclusion, recorded_at: new Date(row.concludedAt).toISOString() };
}

function priorOf(db: Database, chat: string | null, conclusion: string): string | undefined {
  const body = findRow(db, { chat }, conclusion)?.body;
  if (body?.kind !== "conclusion") return undefined;
  return ofKind(roundRows(db, { chat }, body.assessment).map(toRecord), "plan")[0]?.body.plan.prior;
}

/** Brings the table in line with a round that has just grown by a record. */
export function updateReusable(db: Database, chat: string | null, round: RoundRecords): void {
  const withdraw = (id: string | undefined): void => {
    if (id) db.delete(reusable).where(eq(reusable.conclusion, id)).run();
  };
  const [assessment] = round;
  const conclusion = ofKind(round, "conclusion").at(-1);
  if (!conclusion || !isKind(assessment, "assessment")) return;
  const standing = standingOf(round);
  const { supersedes } = conclusion.body;
  if (round.at(-1) !== conclusion) withdraw(conclusion.id);
  withdraw(supersedes);
  // A reused answer that failed or was corrected says the same of the conclusion it was taken from.
  if (standing === "validation_failed") withdraw(priorOf(db, chat, conclusion.id));
  if (supersedes) withdraw(priorOf(db, chat, supersedes));
  if (standing !== "validated" || isSuperseded(db, conclusion.id)) return;
  db.insert(reusable)
    .values({
      conclusion: conclusion.id,
      task: conclusion.task,
      chat,
      subject: subjectKey(assessment.body.subject),
      concludedAt: Date.parse(conclusion.recorded_at),
    })
    .run();
}

export function forgetReusable(db: Database, task: string): void {
  db.delete(reusable).where(eq(reusable.task, task)).run();
}
