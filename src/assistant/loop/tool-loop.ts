import type { AssistantMessage, ModelMessage, ToolCall } from "../../models/model.ts";
import type { Evidence } from "../../reasoning/records.ts";
import type { ToolRun } from "../../store/tool-runs.ts";
import { parseJson } from "../../support/json.ts";
import { LIMITS } from "../../support/limits.ts";
import { fail, ok, type Result } from "../../support/result.ts";
import { excerpt } from "../../support/text.ts";
import type { Tool } from "../../tools/tool.ts";
import { callModel, redactDeep } from "../calls/call-model.ts";
import { asData, type Job } from "../calls/frame.ts";
import { recordable } from "../rounds/rounds.ts";
import type { TaskHandle } from "../task/handle.ts";
import type { PhaseWork } from "../task/phase-work.ts";
import { admit, settleRun } from "./run-tool.ts";

const CALLS_PER_STEP = 8;

export interface Loop {
  job: Job | "draft";
  messages: ModelMessage[];
  tools: Tool[];
  onProgress?(text: string): void;
}

export interface LoopEnd {
  /** The model's last message, or a clause that says why there is none. */
  reply: Result<{ text: string; provider: string }, string>;
  runs: ToolRun[];
}

function redactCall(work: PhaseWork, call: ToolCall): ToolCall {
  const parsed = parseJson(call.arguments);
  const safe = parsed.ok ? JSON.stringify(redactDeep(work, parsed.value)) : work.services.redact(call.arguments).text;
  return { ...call, arguments: safe };
}

function storeStep(
  work: PhaseWork,
  tools: Tool[],
  loop: string,
  step: number,
  said: AssistantMessage,
): AssistantMessage {
  const { toolRuns, redact } = work.services;
  const task = work.task.id;
  const toolCalls = (said.toolCalls ?? []).slice(0, CALLS_PER_STEP).map((call) => redactCall(work, call));
  const message = { ...said, content: redact(said.content).text, toolCalls };
  work.commit(() => {
    const before = toolRuns.ofTask(task).length;
    toolRuns.addStep(task, loop, step, message);
    toolCalls.forEach(({ name, arguments: input }, position) => {
      const admitted = admit(
        work,
        tools.find((tool) => tool.name === name),
        name,
      );
      toolRuns.create({
        id: `${task}.r${before + position + 1}`,
        task,
        loop,
        step,
        position,
        tool: name,
        input,
        ...admitted,
      });
    });
    work.progressed();
  });
  return message;
}

/**
 * Lets the model call tools until it answers. Every step is stored, so a task that comes back after a restart or an
 * approval replays what is done and goes on from there. Undefined means that the task now waits for an owner.
 */
export async function runLoop(
  work: PhaseWork,
  { job, tools, onProgress, ...opening }: Loop,
): Promise<LoopEnd | undefined> {
  const { toolRuns } = work.services;
  const loop = job === "draft" ? job : `${job} ${work.round.assessment}`;
  const stored = toolRuns.stepsOf(work.task.id, loop);
  const offers = tools.map(({ name, description, parameters }) => ({ name, description, parameters }));
  const messages = [...opening.messages];
  const runs: ToolRun[] = [];
  for (let step = 0; ; step++) {
    let message = stored[step];
    if (!message) {
      const isLast = step >= LIMITS.modelCallsPerLoop - 1;
      if (isLast) messages.push({ role: "user", content: "No tool calls are left. Give your final answer now." });
      const thinking = job === "draft" ? "off" : "brief";
      const reply = await callModel(work, job, {
        messages,
        thinking,
        onProgress,
        tools: offers.length > 0 ? offers : undefined,
      });
      if (!reply.ok) return { reply: fail(reply.error), runs };
      const { message: said, provider } = reply.value;
      if (isLast || !said.toolCalls?.length) return { reply: ok({ text: said.content, provider }), runs };
      message = storeStep(work, tools, loop, step, said);
    }
    messages.push(message);
    for (const run of toolRuns.ofTask(work.task.id).filter((run) => run.loop === loop && run.step === step)) {
      const ended = await settleRun(
        work,
        tools.find(({ name }) => name === run.tool),
        run,
      );
      if (!ended) return undefined;
      runs.push(ended);
      const content = `Run ${ended.id}: ${ended.status}\n${asData(ended.output)}`;
      messages.push({ role: "tool", toolCallId: message.toolCalls?.[run.position]?.id ?? run.id, content });
    }
  }
}

export const citeRun = ({ id, tool }: ToolRun): Evidence => ({
  kind: "tool_run",
  reference: id,
  note: excerpt(tool, 80),
});

/** Nothing that an advisor could say would change how such a run ended. */
export const needsPerson = ({ status }: ToolRun): boolean =>
  status === "setup" || status === "denied" || status === "unknown";

/** Failed tries become `attempt` records, and what a person has to mend is said on the card. */
export function recordFailedRuns(handle: TaskHandle, runs: ToolRun[]): void {
  for (const run of runs.filter((run) => run.status === "failed" || needsPerson(run))) {
    handle.record({
      kind: "attempt",
      assessment: handle.round.assessment,
      attempt: recordable(`${run.tool} ${excerpt(run.input, 400)}`),
      observed_failure: recordable(run.output, 1000),
      evidence: [citeRun(run)],
    });
    if (needsPerson(run)) handle.note(run.output);
  }
}
