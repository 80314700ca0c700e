// What a task took from the chat's wiki, which nobody outside the team can know or check.
import { textOfPage } from "../../store/knowledge/search.ts";
import type { ToolRun } from "../../store/tool-runs.ts";
import type { NumberedSource } from "../../support/source.ts";
import { HEADING_SIGN, SEARCH_KNOWLEDGE } from "../../tools/knowledge/search-knowledge.ts";
import type { TaskHandle } from "../task/handle.ts";
import type { PhaseWork } from "../task/phase-work.ts";
import { citedSources, knowledgeBehind, numberSources, sourcesOf } from "./sources.ts";

export const searchedKnowledge = (runs: ToolRun[]): boolean =>
  runs.some(({ tool, status }) => tool === SEARCH_KNOWLEDGE.name && status === "ok");

export const pagesBehind = (handle: TaskHandle, text: string | undefined): NumberedSource[] =>
  knowledgeBehind(handle, citedSources(handle, text));

/** Its answer says what the wiki held, or lacked, at the time. */
export const reportsKnowledge = (handle: TaskHandle): boolean =>
  pagesBehind(handle, handle.answer?.text).length > 0 ||
  (handle.state.draft?.teamOnly === true && searchedKnowledge(handle.services.toolRuns.ofTask(handle.task.id)));

/** Without the lines that the page has lost since, and nothing if it was removed or closed. */
function asItStands({ services, task }: TaskHandle, page: NumberedSource): NumberedSource[] {
  const now = textOfPage(services.db, task.chat, page.url);
  const isHeading = (line: string): boolean => line.startsWith(HEADING_SIGN);
  const lines = page.text.split("\n").filter((line) => isHeading(line) || now.includes(line));
  return lines.every(isHeading) ? [] : [{ ...page, text: lines.join("\n") }];
}

/** A question that goes on from an answer takes over the pages behind it, so that nobody judges it without them. */
export function adoptKnowledge(work: PhaseWork, earlier: TaskHandle): void {
  const pages = pagesBehind(earlier, earlier.answer?.text).flatMap((page) => asItStands(work, page));
  if (pages.length === 0) return;
  work.commit(() => {
    const adopted = numberSources(work, pages).map(({ number }) => number);
    work.patch({
      sources: sourcesOf(work).map((one) => (adopted.includes(one.number) ? { ...one, isAdopted: true } : one)),
    });
  });
}
