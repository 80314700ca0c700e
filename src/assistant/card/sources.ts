import { sourceLink } from "../../chat/source-link.ts";
import type { Block, View } from "../../chat/view.ts";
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

/** Lists under the answer the sources that the card cites. One that only a folded text cites is listed in that fold. */
export function withSources(handle: TaskHandle, view: View): View {
  const say = handle.say(SOURCES_WORDING);
  const runs = view.working ? [] : handle.services.toolRuns.ofTask(handle.task.id);
  const searchedWiki = searchedKnowledge(runs);
  if (sourcesOf(handle).length === 0) {
    const searchFailed = runs.some(({ status }) => status === "unavailable");
    const notes = [...(searchFailed ? note(say.searchFailed) : []), ...(searchedWiki ? note(say.wikiHasNothing) : [])];
    return notes.length > 0 ? insertedAfterAnswer(view, notes) : view;
  }
  const citedIn = (blocks: Block[]): NumberedSource[] => citedSources(handle, ...blocks.flatMap(textsOf));
  const cited = citedIn(view.blocks);
  const blocks = view.blocks.map(withPlainCitations).map((block) => {
    if (block.kind !== "fold") return block;
    const further = citedIn(block.blocks).filter((source) => !cited.includes(source));
    return { ...block, blocks: [...block.blocks, ...listOf(handle, further)] };
  });
  const isWikiUnused = searchedWiki && !cited.some(({ isKnowledge }) => isKnowledge);
  return insertedAfterAnswer({ ...view, blocks }, [
    ...listOf(handle, cited),
    ...(isWikiUnused ? note(say.wikiUncited) : []),
  ]);
}
