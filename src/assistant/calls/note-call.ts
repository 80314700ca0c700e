// Tells the operator's pages how each call ended.

import { faultIn } from "../../models/fault.ts";
import type { ModelRequest } from "../../models/model.ts";
import type { CallNote } from "../../store/shared.ts";
import { messageOf } from "../../support/result.ts";
import type { Role } from "../../vocabulary/calls.ts";
import type { PhaseWork } from "../task/phase-work.ts";

/** Not awaited, and never throws: a lost note must not cost an answer. */
export function noteCall(work: PhaseWork, { role, name, fault }: Omit<CallNote, "task">): void {
  // A call that a person or a shutdown cut short says nothing of the service.
  if (work.conditions.halt.aborted) return;
  const { shared, redact, log } = work.services;
  const task = work.task.id;
  shared
    .noteCall({ role, name, task, fault: fault && { ...fault, detail: redact(fault.detail).text } })
    .catch((error) => log.warn({ task, error: messageOf(error) }, "a call's outcome was not stored"));
}

export const notingTries =
  (work: PhaseWork, role: Role, mayBeEmpty = false): ModelRequest["onTried"] =>
  (name, outcome) =>
    noteCall(work, { role, name, fault: faultIn(outcome, mayBeEmpty) });
