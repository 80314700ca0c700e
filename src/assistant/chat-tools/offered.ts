import { defineTool, failed, type ToolResult } from "../../tools/define-tool.ts";
import { SEARCH_KNOWLEDGE, searchKnowledge } from "../../tools/knowledge/search-knowledge.ts";
import type { Tool } from "../../tools/tool.ts";
import type { PhaseWork } from "../task/phase-work.ts";
import { CANCEL_SCHEDULE, changingTools, LIST_SCHEDULES } from "./change-schedules.ts";
import { CREATE_DOC, createDoc } from "./create-doc.ts";
import { CREATE_TASK, createTask } from "./create-task.ts";
import { READ_CHAT, readChat } from "./read-chat.ts";
import { REMEMBER, remember } from "./remember.ts";
import { SCHEDULE, scheduleTool } from "./schedule.ts";

/** An experiment is there to find something out, and an evaluation leaves no trace. */
function writingTools(work: PhaseWork): Tool[] {
  const { workspace } = work.services;
  if (!workspace || work.task.request.originKind === "evaluation" || work.state.phase === "experiment") return [];
  return [createDoc(work, workspace), createTask(work, workspace)];
}

function knowledgeTools({ services, task }: PhaseWork): Tool[] {
  const { db, knowledge, clock, settings } = services;
  const attached = knowledge.ofChat(task.chat);
  if (attached.length === 0) return [];
  return [searchKnowledge({ db, sources: knowledge, clock, zone: settings.timeZone }, attached)];
}

/** The tools of a task's present phase: those that are configured, and those that work on its chat. */
export async function toolsFor(work: PhaseWork): Promise<Tool[]> {
  const { request, state } = work.task;
  // Later phases follow an advisor's plan, and a schedule or an evaluation is nobody's request.
  const isPersonAsking = state.phase === "draft" && !request.originKind;
  const { chatHistory } = work.services;
  const reading = chatHistory && request.originKind !== "evaluation" ? [readChat(work, chatHistory)] : [];
  return [
    ...(await work.abilities.toolbox(work.signal)),
    ...reading,
    ...writingTools(work),
    ...(isPersonAsking ? [remember(work), scheduleTool(work), ...changingTools(work)] : []),
    ...knowledgeTools(work),
  ];
}

/** The chat's tools where there is no task, for trying whether a vendor takes their schemas. */
export function chatToolsWithoutTask(): Tool[] {
  const run = async (): Promise<ToolResult> => failed("There is no chat here.");
  return [
    defineTool({ ...READ_CHAT, run }),
    defineTool({ ...CREATE_DOC, run }),
    defineTool({ ...CREATE_TASK, run }),
    defineTool({ ...SEARCH_KNOWLEDGE, run }),
    defineTool({ ...REMEMBER, run }),
    defineTool({ ...SCHEDULE, run }),
    defineTool({ ...LIST_SCHEDULES, run }),
    defineTool({ ...CANCEL_SCHEDULE, run }),
  ];
}
