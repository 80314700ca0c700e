import type { AssistantMessage, ModelMessage, ToolCall } from "../../models/model.ts";
import type { ToolRun } from "../../store/tool-runs.ts";
import { parseJson } from "../../support/json.ts";
import { LIMITS } from "../../support/limits.ts";
import { fail, ok, type Result } from "../../support/result.ts";
import type { Tool } from "../../tools/tool.ts";
import { type CallFailure, callModel, redactDeep } from "../calls/call-model.ts";
import { asData, type Job } from "../calls/frame.ts";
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
  /** The model's last message. */
  reply: Result<{ text: string; provider: string; model: string }, CallFailure>;
  runs: ToolRun[];
}

/** Tells a task's loops apart in the store: it has one draft, and each other job once a round. */
export const loopKey = (job: Loop["job"], assessment: string | undefined): string =>
  job === "draft" ? job : `${job} ${assessment}`;

function redactCall(work: PhaseWork, call: ToolCall): ToolCall {
  const parsed = parseJson(call.arguments);
  const safe = parsed.ok
    ? JSON.stringify(redactDeep(work, parsed.value))
    : work.services.redact(call.arguments, "certain").text;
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
  const message = { ...said, content: redact(said.content, "certain").text, toolCalls };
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

/** A model that has just sent a picture may have nothing to add; one that has only read something has not answered. */
export function endsInAction(runs: ToolRun[], tools: Tool[]): boolean {
  const last = runs.at(-1);
  return last?.status === "ok" && tools.some(({ name, effect }) => name === last.tool && effect !== "reads");
}

/**
 * Lets the model call tools until it answers. Every step is stored, so a task that comes back after a restart or an
 * approval replays what is done and goes on from there. Undefined means that the task now waits for an owner.
 */
export async function toolLoop(
  work: PhaseWork,
  { job, tools, onProgress, ...opening }: Loop,
): Promise<LoopEnd | undefined> {
  const { toolRuns } = work.services;
  const loop = loopKey(job, work.state.round?.assessment);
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
        mayBeEmpty: endsInAction(runs, tools),
      });
      if (!reply.ok) return { reply: fail(reply.error), runs };
      const { message: said, provider, model } = reply.value;
      if (isLast || !said.toolCalls?.length) return { reply: ok({ text: said.content, provider, model }), runs };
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
