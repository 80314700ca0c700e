import { sourceLink } from "../../chat/source-link.ts";
import type { Block, View } from "../../chat/view.ts";
import type { ToolRun } from "../../store/tool-runs.ts";
import type { NumberedSource } from "../../support/source.ts";
import { unlinkCitations } from "../context/citations.ts";
import { searchedKnowledge } from "../context/knowledge.ts";
import { citedSources, sourcesOf } from "../context/sources.ts";
import type { TaskHandle } from "../task/handle.ts";
import { markdown, note } from "./blocks.ts";
import { inert } from "./inert.ts";
import { SOURCES_WORDING } from "./sources-wording.ts";

function textsOf(block: Block): string[] {
  if (block.kind === "markdown" || block.kind === "text") return [block.text];
  if (block.kind !== "lines" || block.isMarkers) return [];
  return block.lines.flat().filter((part) => typeof part === "string");
}

function listOf(handle: TaskHandle, sources: NumberedSource[]): Extract<Block, { kind: "markdown" }>[] {
  if (sources.length === 0) return [];
  const lines = sources.map(({ number, title, url, date }) =>
    [`[${number}] ${sourceLink(title, url)}`, date ?? []].flat().join(" · "),
  );
  return markdown([`**${handle.say(SOURCES_WORDING).sources}**`, ...lines].join("\n")).map(inert);
}

/** A model that writes `[1](address)` may have made the address up. The list has the one that the tool returned. */
function withPlainCitations<Kind extends Block>(block: Kind): Kind {
  if (block.kind === "fold") return { ...block, blocks: block.blocks.map(withPlainCitations) };
  return block.kind === "markdown" ? { ...block, text: unlinkCitations(block.text) } : block;
}

const endsAnswer = ({ kind }: Block): boolean => kind === "divider" || kind === "fold" || kind === "buttons";

function insertedAfterAnswer(view: View, added: Block[]): View {
  const at = view.blocks.findIndex(endsAnswer);
  return { ...view, blocks: view.blocks.toSpliced(at < 0 ? view.blocks.length : at, 0, ...added) };
}

/** What a search did not give the answer. A general question is not expected to be in the wiki. */
function notesOnSearches(handle: TaskHandle, runs: ToolRun[], cited: NumberedSource[]): Block[] {
  const say = handle.say(SOURCES_WORDING);
  const isPage = ({ isKnowledge }: NumberedSource): boolean => isKnowledge === true;
  const found = sourcesOf(handle);
  const searchFailed = runs.some(({ status }) => status === "unavailable") && found.every(isPage);
  const isWikiUnused = searchedKnowledge(runs) && handle.state.draft?.teamOnly !== false && !cited.some(isPage);
  return [
    ...(searchFailed ? note(say.searchFailed) : []),
    ...(isWikiUnused ? note(found.some(isPage) ? say.wikiUncited : say.wikiHasNothing) : []),
  ];
}

/** Lists under the answer the sources that the card cites. One that only a folded text cites is listed in that fold. */
export function withSources(handle: TaskHandle, view: View): View {
  const runs = view.working ? [] : handle.services.toolRuns.ofTask(handle.task.id);
  if (sourcesOf(handle).length === 0) {
    const notes = notesOnSearches(handle, runs, []);
    return notes.length > 0 ? insertedAfterAnswer(view, notes) : view;
  }
  const citedIn = (blocks: Block[]): NumberedSource[] => citedSources(handle, ...blocks.flatMap(textsOf));
  const cited = citedIn(view.blocks);
  const blocks = view.blocks.map(withPlainCitations).map((block) => {
    if (block.kind !== "fold") return block;
    const further = citedIn(block.blocks).filter((source) => !cited.includes(source));
    return { ...block, blocks: [...block.blocks, ...listOf(handle, further)] };
  });
  return insertedAfterAnswer({ ...view, blocks }, [...listOf(handle, cited), ...notesOnSearches(handle, runs, cited)]);
}
