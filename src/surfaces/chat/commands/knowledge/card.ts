import { inert } from "../../../../assistant/card/inert.ts";
import type { Services } from "../../../../assistant/task/services.ts";
import { sourceLink } from "../../../../chat/source-link.ts";
import { type Block, sentence, type View } from "../../../../chat/view.ts";
import type { KnowledgeSource, KnowledgeSources } from "../../../../store/knowledge/sources.ts";
import type { Language } from "../../../../support/language.ts";
import { KNOWLEDGE_WORDING } from "./wording.ts";

const note = (text: string): Block => ({ kind: "text", style: "note", text });

function stateOf({ id, sync }: KnowledgeSource, language: Language): string {
  const say = KNOWLEDGE_WORDING[language];
  const { stage, problem, found, toRead, read, dropped, listingCalls } = sync;
  if (problem) return (sync.isGone ? say.gone : say.heldUp)(problem[language]);
  if (stage === "ended") return say.ended(read, dropped, listingCalls + read);
  if (stage === "listing" || stage === "dropping") return say.listing(found, sync.expectedListingCalls);
  return `${say.plan(toRead, listingCalls)}\n${stage === "confirming" ? say.confirm(id) : say.progress(read, toRead)}`;
}

function blocksOf(store: KnowledgeSources, source: KnowledgeSource, language: Language, state: string): Block[] {
  const say = KNOWLEDGE_WORDING[language];
  const { id, title, url, kind, pages, sync } = source;
  const action = { command: "knowledge", argument: `confirm ${id}` };
  const confirming: Block = {
    kind: "buttons",
    buttons: [{ label: say.confirmButton(sync.toRead), style: "primary", action }],
  };
  return [
    { kind: "markdown", text: [sourceLink(title, url), say.kinds[kind], say.pages(pages), id].join(" · ") },
    { kind: "text", text: state },
    ...(sync.stage === "confirming" ? [confirming] : []),
    ...store.gapsOf(source).map((gap) => note(say.gap(say.gaps[gap.reason], gap))),
    ...(sync.isCutShort ? [note(say.cutShort)] : []),
    ...(source.isAccessProven ? [] : [note(say.unproven)]),
  ];
}

function headerOf(shown: KnowledgeSource[], language: Language): View["header"] {
  const { titles } = KNOWLEDGE_WORDING[language];
  if (shown.some(({ sync }) => sync.problem || sync.stage === "confirming"))
    return { tone: "orange", title: titles.waiting };
  const hasEnded = shown.every(({ sync }) => sync.stage === "ended");
  return hasEnded ? { tone: "green", title: titles.ended } : { tone: "blue", title: titles.working };
}

/** The card of one command's sync, which may be of several sources. */
export function viewOfSync(store: KnowledgeSources, chat: string, card: string, language: Language): View {
  const say = KNOWLEDGE_WORDING[language];
  const shown = store.ofChat(chat).filter((source) => source.card === card);
  if (shown.length === 0) return sentence(say.superseded);
  const blocks = shown.flatMap((source) => blocksOf(store, source, language, stateOf(source, language)));
  return { header: headerOf(shown, language), blocks: [...blocks, note(say.everyone)].map(inert) };
}

/** Redraws the card that `source` names, from what is stored now. */
export function showSync(services: Pick<Services, "outbox" | "knowledge">, source: KnowledgeSource): void {
  const { chat, card, language } = source;
  if (card) services.outbox.revise(card, viewOfSync(services.knowledge, chat, card, language));
}

export function viewOfSources(store: KnowledgeSources, chat: string, language: Language, now: number): View {
  const say = KNOWLEDGE_WORDING[language];
  const sources = store.ofChat(chat);
  if (sources.length === 0) return sentence(`${say.none}\n${say.usage}`);
  const blocks = sources.flatMap((source) => {
    const { syncedAt, sync } = source;
    const age = syncedAt === null ? say.neverSynced : say.age(now - syncedAt);
    const isAtRest = sync.stage === "ended" && !sync.problem;
    return blocksOf(store, source, language, isAtRest ? age : `${age}\n${stateOf(source, language)}`);
  });
  return {
    header: { tone: "blue", title: say.titles.list },
    blocks: [...blocks, note(`${say.everyone}\n${say.usage}`)],
  };
}
