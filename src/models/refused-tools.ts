import { HOUR } from "../support/clock.ts";
import { phraseOf } from "../support/language.ts";
import { excerpt } from "../support/text.ts";
import type { Endpoint, ModelContext } from "./endpoint.ts";
import type { Model, ModelOutcome, ModelRequest, ToolOffer } from "./model.ts";
import { MODEL_WORDING } from "./wording.ts";

/** How long a refused tool is left out before it is offered again. */
const REMEMBERED_MS = HOUR;
/** After this many refusals of one request, it goes without any tool. */
const MOST_REFUSALS = 4;
const MOST_PROBES = 24;

const PLAINEST: ToolOffer = {
  name: "echo",
  description: "Repeats a text.",
  parameters: { type: "object", properties: { text: { type: "string" } } },
};

const refusalIn = (outcome: ModelOutcome): string | undefined =>
  !outcome.ok && outcome.error.kind === "bad_request" && /tool|function|schema|工具/i.test(outcome.error.detail)
    ? outcome.error.detail
    : undefined;

/** The one tool that a refusal points to: by its place, its name, or a property that no other has. */
function blamedIn(refusal: string, tools: ToolOffer[]): ToolOffer | undefined {
  const place = (/function_declarations[.[](\d+)/.exec(refusal) ?? /tools[.[](\d+)/.exec(refusal))?.[1];
  const words = refusal.split(/[^\w-]+/);
  const property = /'properties\.([\w-]+)/.exec(refusal)?.[1];
  const blamed = tools.filter(({ name, parameters }, index) =>
    place
      ? index === Number(place)
      : (name.includes("_") && words.includes(name)) ||
        (property !== undefined && Object.hasOwn(Object(parameters.properties), property)),
  );
  return blamed.length === 1 ? blamed[0] : undefined;
}

interface Finding {
  refused: ToolOffer[];
  /** Left out of this request only, since the search could not tell. */
  doubtful: ToolOffer[];
}

/** Finds the refused tools by halving, with requests that hold next to nothing else. */
async function search(model: Model, tools: ToolOffer[], asked: ModelRequest, signal: AbortSignal): Promise<Finding> {
  const finding: Finding = { refused: [], doubtful: [] };
  let probes = 0;
  async function probe(offers: ToolOffer[]): Promise<"taken" | keyof Finding> {
    if (probes++ >= MOST_PROBES) return "doubtful";
    const messages = [{ role: "user" as const, content: "Reply with the one word OK." }];
    const outcome = await model.complete({ messages, tools: offers, thinking: "off", onSpend: asked.onSpend }, signal);
    if (outcome.ok) return "taken";
    return refusalIn(outcome) ? "refused" : "doubtful";
  }
  async function sift(offers: ToolOffer[]): Promise<void> {
    const verdict = await probe(offers);
    if (verdict === "taken") return;
    if (verdict === "doubtful" || offers.length === 1) return void finding[verdict].push(...offers);
    const before = finding.refused.length + finding.doubtful.length;
    const half = Math.ceil(offers.length / 2);
    await sift(offers.slice(0, half));
    await sift(offers.slice(half));
    // Each half is taken alone, so they are too many together.
    if (finding.refused.length + finding.doubtful.length === before) finding.refused.push(...offers.slice(half));
  }
  // Many small local models refuse any request that offers tools.
  if ((await probe([PLAINEST])) === "refused") return { refused: tools, doubtful: [] };
  await sift(tools);
  return finding.refused.length + finding.doubtful.length > 0 ? finding : { refused: [], doubtful: tools };
}

export const toolNames = (names: string[]): string => excerpt(names.join(", "), 200);

/** Asks again without the tools that the vendor refuses, and with all the others. */
export function orWithFewerTools(model: Model, endpoint: Endpoint, { clock, log, alerts }: ModelContext): Model {
  const refusedUntil = new Map<string, number>();
  const { provider, model: entry } = endpoint;
  const incident = `tools_refused:${provider.id}:${entry.id}`;
  // True at first, because the incident may have been raised before a restart.
  let mayBeOpen = true;

  function report(names: string[], detail: string): void {
    log.warn({ provider: provider.id, model: entry.id, tools: names, detail }, "a model refused tools");
    mayBeOpen = true;
    alerts?.raise(
      incident,
      phraseOf(MODEL_WORDING, (say) => say.toolsRefused(entry.id, toolNames(names), detail)),
    );
  }

  async function complete(request: ModelRequest, signal: AbortSignal): Promise<ModelOutcome> {
    const { tools: all = [] } = request;
    if (all.length === 0) return model.complete(request, signal);
    let tools = all.filter(({ name }) => (refusedUntil.get(name) ?? 0) <= clock.monotonic());
    let outcome = await model.complete({ ...request, tools }, signal);
    const firstRefusal = refusalIn(outcome);
    const refused: ToolOffer[] = [];
    for (let refusals = 1; tools.length > 0; refusals++) {
      const refusal = refusalIn(outcome);
      if (!refusal) break;
      const blamed = refusals < MOST_REFUSALS - 1 && blamedIn(refusal, tools);
      let finding: Finding = { refused: [], doubtful: tools };
      if (blamed) finding = { refused: [blamed], doubtful: [] };
      else if (refusals < MOST_REFUSALS) finding = await search(model, tools, request, signal);
      refused.push(...finding.refused);
      tools = tools.filter((tool) => !finding.refused.includes(tool) && !finding.doubtful.includes(tool));
      outcome = await model.complete({ ...request, tools }, signal);
    }
    if (!refusalIn(outcome)) for (const { name } of refused) refusedUntil.set(name, clock.monotonic() + REMEMBERED_MS);
    if (!outcome.ok) return outcome;
    const refusedTools = all.filter((tool) => !tools.includes(tool)).map(({ name }) => name);
    if (firstRefusal) report(refusedTools, firstRefusal);
    if (refusedTools.length > 0) return { ok: true, value: { ...outcome.value, refusedTools } };
    if (mayBeOpen) alerts?.clear(incident);
    mayBeOpen = false;
    return outcome;
  }

  return { ...model, complete };
}
