import type { z } from "zod";
import type { ToolRun } from "../../../store/tool-runs.ts";
import { excerpt } from "../../../support/text.ts";
import type { Tool } from "../../../tools/tool.ts";
import { readJudgement } from "../../calls/call-model.ts";
import { splitDraft } from "../../calls/self-check.ts";
import { briefOf, forPrompt } from "../../context/job-input.ts";
import { citeRun, type LoopEnd, needsPerson, recordFailedRuns, runLoop } from "../../loop/tool-loop.ts";
import { finish, rememberRetrospective } from "../../rounds/finish.ts";
import { mayGoFurther, recordable, reopen } from "../../rounds/rounds.ts";
import type { PhaseWork } from "../../task/phase-work.ts";
import { executeMessages, executeReply } from "./prompt.ts";

type Reply = z.infer<typeof executeReply>;

/** What the runs showed. A pass needs a run that succeeded: the model's word alone validates nothing. */
function shownBy(
  runs: ToolRun[],
  tools: Tool[],
  reply: Reply | undefined,
): { passed: boolean; run: ToolRun } | undefined {
  const toolOf = (run: ToolRun): Tool | undefined => tools.find(({ name }) => name === run.tool);
  const telling = runs.filter((run) => run.status !== "bad_arguments" && !toolOf(run)?.returnsOpinions);
  const run = telling.find(({ id }) => id === reply?.shown_by) ?? telling.at(-1);
  if (!run || needsPerson(run)) return undefined;
  if (run.status === "failed" || reply?.outcome === "failed") return { passed: false, run };
  const worked = reply?.outcome ? reply.outcome === "worked" : toolOf(run)?.effect === "delivers";
  return worked ? { passed: true, run } : undefined;
}

/** Records what the runs showed. Returns whether a further round has begun. */
function settle(work: PhaseWork, { reply: said, runs }: LoopEnd, tools: Tool[]): boolean {
  const { outcome } = work.state;
  const { conclusion } = work.round;
  if (!outcome || !conclusion || runs.length === 0) return false;
  const text = said.ok ? said.value.text : "";
  const reply = readJudgement(work, executeReply, text);
  const shown = shownBy(runs, tools, reply);
  // A report of success that the runs contradict is not passed on.
  const isContradicted = reply?.outcome === "worked" && !shown?.passed;
  const told = reply?.report ?? work.services.redact(splitDraft(text).text).text.trim();
  const report = isContradicted ? (shown ? excerpt(shown.run.output, 400) : "") : told;
  const blocked = runs.some(needsPerson);
  recordFailedRuns(work, runs);
  work.patch({ outcome: { ...outcome, report, blocked, validation: shown && { passed: shown.passed, by: "tool" } } });
  if (!shown) return false;
  const evidence = [citeRun(shown.run)];
  const check = work.say({ zh: `用 ${shown.run.tool} 执行方案`, en: `Carried the plan out with ${shown.run.tool}` });
  work.record({ kind: "validation", conclusion, check, outcome: shown.passed ? "pass" : "fail", evidence });
  if (!shown.passed && shown.run.status === "ok") {
    const attempt = recordable(`${shown.run.tool} ${excerpt(shown.run.input, 400)}`);
    const observed_failure = recordable(report || shown.run.output, 1000);
    work.record({ kind: "attempt", assessment: work.round.assessment, attempt, observed_failure, evidence });
  }
  if (shown.passed || blocked || !mayGoFurther(work.round) || work.signal.aborted) return false;
  rememberRetrospective(work, "refuted");
  reopen(work, { trigger: "cannot_solve", by: "rule", words: excerpt(report || shown.run.output, 60) }, evidence);
  return true;
}

/** Carries the concluded plan out. Advice can only choose among the tools, whose arguments they validate themselves. */
export async function execute(work: PhaseWork): Promise<void> {
  const { toolbox, toolRuns } = work.services;
  const tools = await toolbox(work.signal);
  const done = toolRuns
    .ofTask(work.task.id)
    .filter(({ status, loop }) => status === "ok" && loop !== `execute ${work.round.assessment}`);
  const input = {
    ...briefOf(work),
    plan: forPrompt(work.state.outcome?.text ?? ""),
    already_done: done.map(({ tool, input, output }) => `${tool} ${excerpt(input, 200)} → ${excerpt(output, 400)}`),
  };
  const end = await runLoop(work, { job: "execute", messages: executeMessages(input, work.task.language), tools });
  if (end) work.commit(() => settle(work, end, tools) || finish(work));
}
