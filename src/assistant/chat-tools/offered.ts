import { defineTool, failed, type ToolResult } from "../../tools/define-tool.ts";
import type { Tool } from "../../tools/tool.ts";
import type { PhaseWork } from "../task/phase-work.ts";
import { READ_CHAT, readChat } from "./read-chat.ts";
import { REMEMBER, remember } from "./remember.ts";
import { SCHEDULE, scheduleTool } from "./schedule.ts";

/** The tools of a task's present phase: those that are configured, and those that work on its chat. */
export async function toolsFor(work: PhaseWork): Promise<Tool[]> {
  const { request, state } = work.task;
  // Later phases follow an advisor's plan, and a schedule or an evaluation is nobody's request.
  const mayNote = state.phase === "draft" && !request.originKind;
  const { chatHistory } = work.services;
  const reading = chatHistory && request.originKind !== "evaluation" ? [readChat(work, chatHistory)] : [];
  return [
    ...(await work.abilities.toolbox(work.signal)),
    ...reading,
    ...(mayNote ? [remember(work), scheduleTool(work)] : []),
  ];
}

/** The chat's tools where there is no task, for trying whether a vendor takes their schemas. */
export function chatToolsWithoutTask(): Tool[] {
  const run = async (): Promise<ToolResult> => failed("There is no chat here.");
  return [defineTool({ ...READ_CHAT, run }), defineTool({ ...REMEMBER, run }), defineTool({ ...SCHEDULE, run })];
}
