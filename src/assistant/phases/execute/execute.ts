import type { z } from "zod";
import type { ToolRun } from "../../../store/tool-runs.ts";
import { excerpt } from "../../../support/text.ts";
import type { Tool } from "../../../tools/tool.ts";
import { readJudgement } from "../../calls/call-model.ts";
import { splitDraft } from "../../calls/self-check.ts";
import { toolsFor } from "../../chat-tools/offered.ts";
import { forPrompt, jobInputOf } from "../../context/job-input.ts";
import { citeRun, needsPerson, recordFailedRuns } from "../../loop/run-evidence.ts";
import { type LoopEnd, loopKey, toolLoop } from "../../loop/tool-loop.ts";
import { announceCorrection } from "../../rounds/call-asker.ts";
import { finish } from "../../rounds/finish.ts";
import { mayGoFurther, reopen } from "../../rounds/open.ts";
import { recordable } from "../../rounds/recordable.ts";
import { rememberRetrospective } from "../../rounds/remember.ts";
import type { PhaseWork } from "../../task/phase-work.ts";
import { PHASE_WORDING } from "../wording.ts";
import { executeMessages, executeReply } from "./prompt.ts";

type Reply = z.infer<typeof executeReply>;

/** What the runs showed. A pass needs a run that succeeded: the model's word alone validates nothing. */
function shownBy(
  runs: ToolRun[],
  tools: Tool[],
  reply: Reply | undefined,
): { passed: boolean; run: ToolRun } | undefined {
  const toolOf = (run: ToolRun): Tool | undefined => tools.find(({ name }) => name === run.tool);
  const telling = runs.filter(
    (run) => run.status !== "bad_arguments" && run.status !== "unavailable" && !toolOf(run)?.returnsOpinions,
  );
  const run = telling.find(({ id }) => id === reply?.shown_by) ?? telling.at(-1);
  if (!run || needsPerson(run)) return undefined;
  if (run.status === "failed" || reply?.outcome === "failed") return { passed: false, run };
  const worked = reply?.outcome ? reply.outcome === "worked" : toolOf(run)?.effect === "delivers";
  return worked ? { passed: true, run } : undefined;
}

/** Records what the runs showed. Returns whether a further round has begun. */
function settle(work: PhaseWork, { reply: said, runs }: LoopEnd, tools: Tool[]): boolean {
  const conclusion = work.round.decision?.conclusion.id;
  if (!conclusion || runs.length === 0) return false;
  const text = said.ok ? said.value.text : "";
  const reply = readJudgement(work, executeReply, text);
  const shown = shownBy(runs, tools, reply);
  // A report of success that the runs contradict is not passed on.
  const isContradicted = reply?.outcome === "worked" && !shown?.passed;
  const told = reply?.report ?? work.services.redact(splitDraft(text).text, "certain").text.trim();
  const report = isContradicted ? (shown ? excerpt(shown.run.output, 400) : "") : told;
  const blocked = runs.some(needsPerson);
  recordFailedRuns(work, runs);
  work.patch({ remarks: { ...work.state.remarks, report, blocked } });
  if (!shown) return false;
  const evidence = [citeRun(shown.run)];
  const check = work.say(PHASE_WORDING).carriedOutWith(shown.run.tool);
  work.record({ kind: "validation", conclusion, check, outcome: shown.passed ? "pass" : "fail", evidence });
  if (!shown.passed && shown.run.status === "ok") {
    const attempt = recordable(`${shown.run.tool} ${excerpt(shown.run.input, 400)}`);
    const observed_failure = recordable(report || shown.run.output, 1000);
    work.record({ kind: "attempt", assessment: work.round.assessment.id, attempt, observed_failure, evidence });
  }
  if (shown.passed || blocked || !mayGoFurther(work) || work.signal.aborted) return false;
  rememberRetrospective(work, "refuted");
  // The next round gives no verdict on the first answer, which is no less wrong because this plan failed.
  announceCorrection(work);
  reopen(work, { trigger: "cannot_solve", by: "rule", words: excerpt(report || shown.run.output, 60) }, evidence);
  return true;
}

/** Carries the concluded plan out. Advice can only choose among the tools, whose arguments they validate themselves. */
export async function execute(work: PhaseWork): Promise<void> {
  const { toolRuns } = work.services;
  const tools = await toolsFor(work);
  const done = toolRuns
    .ofTask(work.task.id)
    .filter(({ status, loop }) => status === "ok" && loop !== loopKey("execute", work.round.assessment.id));
  const input = {
    ...jobInputOf(work),
    plan: forPrompt(work.answer?.text ?? ""),
    already_done: done.map(({ tool, input, output }) => `${tool} ${excerpt(input, 200)} → ${excerpt(output, 400)}`),
  };
  const end = await toolLoop(work, { job: "execute", messages: executeMessages(input, work.task.language), tools });
  if (end) work.commit(() => settle(work, end, tools) || finish(work));
}
