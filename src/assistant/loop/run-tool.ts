import { CHARTS_IN_A_CARD, type Chart } from "../../chat/chart.ts";
import type { ToolRun } from "../../store/tool-runs.ts";
import { parseJson } from "../../support/json.ts";
import { fail, messageOf } from "../../support/result.ts";
import { clip } from "../../support/text.ts";
import type { Tool, ToolContext } from "../../tools/tool.ts";
import { budgetFor } from "../calls/budget.ts";
import { noteCall } from "../calls/note-call.ts";
import { anonymous } from "../context/anonymous.ts";
import { attachmentsOf } from "../context/said.ts";
import { numberSources } from "../context/sources.ts";
import { tablesOf } from "../context/tables.ts";
import type { PhaseWork } from "../task/phase-work.ts";
import { requestApproval } from "./approval.ts";
import { LOOP_WORDING } from "./wording.ts";

const OUTPUT_CHARACTERS = 40_000;

type Ended = Pick<ToolRun, "status" | "output">;

function showChart(work: PhaseWork, chart: Chart): boolean {
  const { charts = [], round } = work.state;
  const at = charts.findIndex((shown) => shown.chart.title === chart.title);
  if (at < 0 && charts.length >= CHARTS_IN_A_CARD) return false;
  work.patch({ charts: charts.toSpliced(at < 0 ? charts.length : at, 1, { chart, assessment: round?.assessment }) });
  return true;
}

function toolContextOf(work: PhaseWork, run: ToolRun): ToolContext {
  const { id: task, chat, asker, language } = work.task;
  return {
    task,
    run: run.id,
    chat,
    asker,
    language,
    timeZone: work.services.settings.timeZone,
    signal: work.signal,
    attachments: attachmentsOf(work.task),
    tables: () => tablesOf(work),
    addReading(reading) {
      const others = work.state.readings.filter(({ label }) => label !== reading.label);
      work.commit(() => work.patch({ readings: [...others, reading] }));
    },
    withinBudget: budgetFor(work, "answering"),
    spend: work.spender("tool"),
    searched: (name, fault) => noteCall(work, { role: "search", name, fault }),
    msLeft: () => work.conditions.deadline.msLeft,
    forOutsiders: (text) => anonymous(work, work.services.redact(text).text),
    number: (sources) => work.commit(() => numberSources(work, sources)),
    showChart: (chart) => work.commit(() => showChart(work, chart)),
    deliver(content) {
      if (!work.conditions.halt.aborted) work.post(run.id, content);
    },
  };
}

async function perform(work: PhaseWork, tool: Tool, run: ToolRun): Promise<Ended> {
  const input = parseJson(run.input || "{}");
  if (!input.ok) return { status: "bad_arguments", output: input.error };
  work.commit(() => work.services.toolRuns.update(run.id, { status: "started" }));
  const result = await tool
    .run(input.value, toolContextOf(work, run))
    .catch((error) => fail({ kind: "failed" as const, message: messageOf(error) }));
  return result.ok
    ? { status: "ok", output: result.value }
    : { status: result.error.kind, output: result.error.message };
}

/** The status that a new run starts with. One that changes things waits for an owner's decision. */
export function admit(work: PhaseWork, tool: Tool | undefined, name: string): Ended {
  if (!tool) return { status: "bad_arguments", output: `There is no tool named ${clip(name, 80)}.` };
  if (tool.effect !== "changes") return { status: "approved", output: "" };
  if (work.services.settings.owners.length > 0) return { status: "awaiting_approval", output: "" };
  return { status: "setup", output: work.say(LOOP_WORDING).noOwner(name) };
}

/** Takes a stored run to its end. Undefined means that the task now waits for an owner. */
export async function settleRun(work: PhaseWork, tool: Tool | undefined, run: ToolRun): Promise<ToolRun | undefined> {
  if (run.status === "awaiting_approval") {
    work.commit(() => {
      requestApproval(work, run);
      work.waitForPerson();
    });
    return undefined;
  }
  if (run.status !== "approved" && run.status !== "started") return run;
  let ended: Ended;
  if (run.status === "started" && tool?.effect !== "reads" && !tool?.resumes)
    ended = { status: "unknown", output: work.say(LOOP_WORDING).restarted(run.tool) };
  else ended = tool ? await perform(work, tool, run) : { status: "failed", output: `${run.tool} is no longer there.` };
  const output = clip(work.services.redact(ended.output).text, OUTPUT_CHARACTERS);
  work.commit(() => {
    work.services.toolRuns.update(run.id, { status: ended.status, output });
    work.progressed();
  });
  return { ...run, status: ended.status, output };
}
