// What a task took from the chat's wiki, which nobody outside the team can know or check.
import type { Draft } from "../../store/task-state.ts";
import type { ToolRun } from "../../store/tool-runs.ts";
import { SEARCH_KNOWLEDGE } from "../../tools/knowledge/search-knowledge.ts";
import type { TaskHandle } from "../task/handle.ts";
import type { PhaseWork } from "../task/phase-work.ts";
import { citedSources, knowledgeBehind, numberSources } from "./sources.ts";

export const searchedKnowledge = (runs: ToolRun[]): boolean =>
  runs.some(({ tool, status }) => tool === SEARCH_KNOWLEDGE.name && status === "ok");

/** It rests on pages of the wiki, or has nothing to assert but that the wiki is silent. */
export function turnsOnKnowledge(handle: TaskHandle, draft: Draft, runs: ToolRun[]): boolean {
  if (knowledgeBehind(handle, citedSources(handle, draft.text)).length > 0) return true;
  return !draft.claim && searchedKnowledge(runs);
}

/** A question that goes on from an answer takes over the pages behind it, so that nobody judges it without them. */
export function adoptKnowledge(work: PhaseWork, earlier: TaskHandle): void {
  const pages = knowledgeBehind(earlier, citedSources(earlier, earlier.answer?.text));
  if (pages.length > 0) work.commit(() => numberSources(work, pages));
}
