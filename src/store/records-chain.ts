import { type Explanation, followedBy, outcomeOf } from "../reasoning/explain.ts";
import { recordId } from "../reasoning/ids.ts";
import type { Database, Scope } from "./database.ts";
import { findRow, roundRows, taskRows, toRecord } from "./records-rows.ts";

export function chainOf(db: Database, scope: Scope, id: string): Explanation | undefined {
  const aimed = findRow(db, scope, id);
  const own = aimed ? roundRows(db, scope, recordId(aimed.task, aimed.assessmentNumber)) : taskRows(db, scope, id);
  const record = aimed ? toRecord(aimed) : outcomeOf(own.map(toRecord));
  if (!record) return undefined;
  const heads = own.filter(({ kind }) => kind === "assessment");
  const seen = new Set(heads.map(({ task, number }) => recordId(task, number)));
  // Within the chat even for the operator: the name of a forgotten task may since have been taken by somebody else.
  const followed = heads.flatMap((head) => [...followedBy([head], (earlier) => roundRows(db, head, earlier), seen)]);
  return {
    record,
    chain: [own, ...followed]
      .flat()
      .sort((a, b) => a.seq - b.seq)
      .map(toRecord),
  };
}
