import { excerpt } from "../../../support/text.ts";
import { toolsFor } from "../../chat-tools/offered.ts";
import { needsPerson } from "../../loop/run-evidence.ts";
import { settleRun } from "../../loop/run-tool.ts";
import type { PhaseWork } from "../../task/phase-work.ts";
import { PHASE_WORDING } from "../wording.ts";
import { assess } from "./assess.ts";

/** Runs the one call that the asker confirmed. No model is asked, so nothing but what they saw can happen. */
export async function runConfirmed(work: PhaseWork): Promise<void> {
  const tools = await toolsFor(work);
  const [stored] = work.services.toolRuns.ofTask(work.task.id);
  const tool = tools.find(({ name }) => name === stored?.tool);
  const run = stored && (await settleRun(work, tool, stored));
  if (!run) throw new Error("the confirmed call is missing");
  const say = work.say(PHASE_WORDING).draft;
  const text = run.status === "ok" ? say.done : say.notDone;
  if (run.status !== "ok" && !needsPerson(run) && !work.state.refusals?.length)
    work.commit(() => work.warn(run.output));
  await assess(work, {
    draft: { text, subject: excerpt(work.task.request.confirms ?? text, 100) },
    tools,
    runs: [run],
  });
}
