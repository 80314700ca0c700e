import type { Evidence } from "../../reasoning/records.ts";
import type { ToolRun } from "../../store/tool-runs.ts";
import { excerpt } from "../../support/text.ts";
import { recordable } from "../rounds/recordable.ts";
import type { TaskHandle } from "../task/handle.ts";

export const citeRun = ({ id, tool }: ToolRun): Evidence => ({
  kind: "tool_run",
  reference: id,
  note: excerpt(tool, 80),
});

/** Nothing that an advisor could say would change how such a run ended. */
export const needsPerson = ({ status }: ToolRun): boolean =>
  status === "setup" || status === "denied" || status === "unknown" || status === "proposed";

const MAKING = ["schedule", "cancel_schedule", "create_doc", "create_task"] as const;
export type MakingTool = (typeof MAKING)[number];

/** The tools whose last call had bad arguments. The model gave up there, and may claim success all the same. */
export const neverMade = (runs: ToolRun[]): MakingTool[] =>
  MAKING.filter((name) => runs.findLast(({ tool }) => tool === name)?.status === "bad_arguments");

/** Failed tries become `attempt` records, and what a person has to mend is said on the card. */
export function recordFailedRuns(handle: TaskHandle, runs: ToolRun[]): void {
  const tried = runs.filter(({ status }) => status !== "proposed");
  for (const run of tried.filter((run) => run.status === "failed" || needsPerson(run))) {
    handle.record({
      kind: "attempt",
      assessment: handle.round.assessment.id,
      attempt: recordable(`${run.tool} ${excerpt(run.input, 400)}`),
      observed_failure: recordable(run.output, 1000),
      evidence: [citeRun(run)],
    });
    if (needsPerson(run)) handle.warn(run.output);
  }
}
