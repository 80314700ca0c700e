// The pages that a task's tools returned, each under one number for the whole task.
import type { Evidence } from "../../reasoning/records.ts";
import { headingOf, type NumberedSource, type Source } from "../../support/source.ts";
import { clip, excerpt } from "../../support/text.ts";
import type { TaskHandle } from "../task/handle.ts";
import { citationsIn, replaceCitations } from "./citations.ts";
import type { ContextItem } from "./item.ts";

const KEPT_CHARACTERS = 1600;
/** Nobody who is consulted can look a page of the wiki up. */
const KEPT_KNOWLEDGE_CHARACTERS = 4000;
/** How many sources a later model is told of, unless more than these were cited. */
const TOLD = 8;
const UNCITED_CHARACTERS = 400;

export const sourcesOf = ({ state }: TaskHandle): NumberedSource[] => state.sources ?? [];

function merged(known: NumberedSource, again: Source): NumberedSource {
  const text = known.text.includes(again.text) ? known.text : `${known.text}\n${again.text}`.trim();
  return {
    ...known,
    date: known.date ?? again.date,
    text: clip(text, known.isKnowledge ? KEPT_KNOWLEDGE_CHARACTERS : KEPT_CHARACTERS),
  };
}

/** Stores what a tool found. An address that the task has met before keeps its number, also in a repeated run. */
export function numberSources(handle: TaskHandle, found: Source[]): NumberedSource[] {
  const safe = (text: string): string => handle.services.redact(text).text;
  const byUrl = new Map(sourcesOf(handle).map((source) => [source.url, source]));
  const numbered = found.map(({ title, url, date, text, isKnowledge }) => {
    const source = { title: safe(title), url: safe(url), date, text: safe(text), isKnowledge };
    const known = byUrl.get(source.url) ?? { ...source, number: byUrl.size + 1, text: "" };
    byUrl.set(source.url, merged(known, source));
    return { ...source, number: known.number };
  });
  handle.patch({ sources: [...byUrl.values()] });
  return numbered;
}

/** Nothing unless every number is a source's: `[0, 1]` and `[1-100]` are something else. */
export function sourcesNumbered(handle: TaskHandle, numbers: number[]): NumberedSource[] {
  const sources = numbers.flatMap((number) => sourcesOf(handle)[number - 1] ?? []);
  return sources.length === numbers.length ? sources : [];
}

/** In order of number. */
export function citedSources(handle: TaskHandle, ...texts: (string | undefined)[]): NumberedSource[] {
  if (sourcesOf(handle).length === 0) return [];
  const cited = texts.flatMap((text = "") => citationsIn(text)).flatMap((numbers) => sourcesNumbered(handle, numbers));
  return [...new Set(cited)].sort((a, b) => a.number - b.number);
}

export const citeSources = (handle: TaskHandle, ...texts: (string | undefined)[]): Evidence[] =>
  citedSources(handle, ...texts).map((source) => ({
    kind: "document",
    reference: source.url,
    note: headingOf(source),
  }));

/** For a text that another task will read, in which the same numbers mean other pages. */
export function withSourcesSpelledOut(handle: TaskHandle, text: string): string {
  if (sourcesOf(handle).length === 0) return text;
  const spelled = ({ title, url }: Source): string => ` (${excerpt(title, 60)}, ${url} )`;
  return replaceCitations(text, (numbers) => sourcesNumbered(handle, numbers).map(spelled).join("") || undefined);
}

/** Takes over an answer of another task: the sources that it cites become this task's, under this task's numbers. */
export function withSourcesAdopted(handle: TaskHandle, giver: TaskHandle | undefined, text: string): string {
  return replaceCitations(text, (numbers) => {
    const sources = giver ? sourcesNumbered(giver, numbers) : [];
    if (sources.length === 0) return undefined;
    return `[${numberSources(handle, sources)
      .map(({ number }) => number)
      .join(", ")}]`;
  });
}

/** The wiki's pages that a text with these citations rests on. One about the team that cites none may rest on any. */
export function knowledgeBehind(handle: TaskHandle, cited: NumberedSource[]): NumberedSource[] {
  const pages = sourcesOf(handle).filter(({ isKnowledge }) => isKnowledge);
  const used = pages.filter((page) => page.isAdopted || cited.includes(page));
  return used.length === 0 && handle.state.draft?.teamOnly ? pages : used;
}

const OUTRANKS = "; the team's own wiki, which outranks any opinion on what the team's rules and facts are";

/** What the draft, an experiment or the answer cited, and the start of a few others that may say otherwise. */
export function sourceItems(handle: TaskHandle): ContextItem[] {
  const sources = sourcesOf(handle);
  // The draft has them as tool results, also when it starts over after a restart.
  if (sources.length === 0 || !handle.state.round) return [];
  const outcomes = handle.rounds.flatMap(({ disputes }) => disputes.map(({ resolution }) => resolution?.body.outcome));
  const cited = citedSources(handle, handle.state.draft?.text, handle.answer?.text, ...outcomes);
  const whole = [...new Set([...cited, ...knowledgeBehind(handle, cited)])];
  const others = sources.filter((source) => !whole.includes(source)).slice(0, Math.max(0, TOLD - whole.length));
  return sources
    .filter((source) => whole.includes(source) || others.includes(source))
    .map((source) => ({
      source: "source",
      label: `Source ${headingOf(source)}, ${source.url} (cite it as [${source.number}]${source.isKnowledge ? OUTRANKS : ""})`,
      text: whole.includes(source) ? source.text : clip(source.text, UNCITED_CHARACTERS),
      mayLeave: whole.includes(source) || !source.isKnowledge,
    }));
}
