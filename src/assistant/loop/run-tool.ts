import type { ToolRun } from "../../store/tool-runs.ts";
import { parseJson } from "../../support/json.ts";
import { fail, messageOf } from "../../support/result.ts";
import { clip } from "../../support/text.ts";
import type { Tool, ToolContext } from "../../tools/tool.ts";
import type { PhaseWork } from "../task/phase-work.ts";
import { requestApproval } from "./approval.ts";

const OUTPUT_CHARACTERS = 40_000;

type Ended = Pick<ToolRun, "status" | "output">;

function contextOf(work: PhaseWork, run: ToolRun): ToolContext {
  const { id: task, chat, asker, language, message } = work.task;
  return {
    task,
    chat,
    asker,
    language,
    signal: work.signal,
    attachments: work.attachments(),
    spend: work.spender("tool"),
    deliver(content) {
      if (work.conditions.halt.aborted) return;
      work.services.outbox.post({ id: run.id, chat, task, to: { replyTo: message }, content });
    },
  };
}

async function perform(work: PhaseWork, tool: Tool, run: ToolRun): Promise<Ended> {
  const input = parseJson(run.input || "{}");
  if (!input.ok) return { status: "bad_arguments", output: input.error };
  work.commit(() => work.services.toolRuns.update(run.id, { status: "started" }));
  const result = await tool
    .run(input.value, contextOf(work, run))
    .catch((error) => fail({ kind: "failed" as const, message: messageOf(error) }));
  return result.ok
    ? { status: "ok", output: result.value }
    : { status: result.error.kind, output: result.error.message };
}

function unknownOutcome(work: PhaseWork, run: ToolRun): Ended {
  const output = work.say({
    zh: `${run.tool} 执行到一半时程序重启了，结果未知。我没有再执行一次，请核对它是否已经生效。`,
    en: `The bot restarted while ${run.tool} was running, so its outcome is unknown. It was not run again; please check whether it took effect.`,
  });
  return { status: "unknown", output };
}

/** A new run's first status: only a stored owner's decision moves a run that changes things past it. */
export function admit(work: PhaseWork, tool: Tool | undefined, name: string): Ended {
  if (!tool) return { status: "bad_arguments", output: `There is no tool named ${clip(name, 80)}.` };
  if (tool.effect !== "changes") return { status: "approved", output: "" };
  if (work.services.settings.owners.length > 0) return { status: "awaiting_approval", output: "" };
  const output = work.say({
    zh: `${name} 会改动外部系统，需要管理员批准，但还没有设置管理员（XIAREN_OWNERS）。`,
    en: `${name} changes things and needs an owner's approval, but XIAREN_OWNERS names nobody.`,
  });
  return { status: "setup", output };
}

/** Takes a stored run to its end. Undefined means that the task now waits for an owner. */
export async function settleRun(work: PhaseWork, tool: Tool | undefined, run: ToolRun): Promise<ToolRun | undefined> {
  if (run.status === "awaiting_approval") {
    work.commit(() => {
      requestApproval(work, run);
      work.rest("waiting_user");
    });
    return undefined;
  }
  if (run.status !== "approved" && run.status !== "started") return run;
  let ended: Ended;
  if (run.status === "started" && tool?.effect !== "reads") ended = unknownOutcome(work, run);
  else ended = tool ? await perform(work, tool, run) : { status: "failed", output: `${run.tool} is no longer there.` };
  const output = clip(work.services.redact(ended.output).text, OUTPUT_CHARACTERS);
  work.commit(() => {
    work.services.toolRuns.update(run.id, { status: ended.status, output });
    work.progressed();
  });
  return { ...run, status: ended.status, output };
}
