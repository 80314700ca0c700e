import type { Draft } from "../../../store/task-state.ts";
import { excerpt } from "../../../support/text.ts";
import type { Tool } from "../../../tools/tool.ts";
import { type SelfCheck, splitDraft, visibleDraft } from "../../calls/self-check.ts";
import { toolsFor } from "../../chat-tools/offered.ts";
import { gatherContext } from "../../context/gather.ts";
import type { ContextItem } from "../../context/item.ts";
import { nowItem } from "../../context/now.ts";
import { picturesOf } from "../../context/read.ts";
import { endsInAction, type LoopEnd, toolLoop } from "../../loop/tool-loop.ts";
import type { PhaseWork } from "../../task/phase-work.ts";
import { refuse, refusedForBudget } from "../refuse.ts";
import { PHASE_WORDING } from "../wording.ts";
import { assess } from "./assess.ts";
import { runConfirmed } from "./confirmed.ts";
import { draftMessages } from "./prompt.ts";
import { hasDoneJob } from "./self-judgement.ts";

// Only this much is searched for the first words, since it is searched again with every chunk.
const OPENING_CHARACTERS = 2000;

async function write(work: PhaseWork, tools: Tool[], context: ContextItem[]): Promise<LoopEnd | undefined> {
  const { task, services, signal } = work;
  const messages = draftMessages({
    botName: services.botName(),
    tools,
    persona: work.policy.instructions,
    context: [...context, nowItem(work)],
    message: task.request.text || work.say(PHASE_WORDING).draft.noWords,
    pictures: work.abilities.model?.sees ? await picturesOf(work) : [],
  });
  let hasWords = false;
  const onProgress = (text: string): void => {
    if (signal.aborted) return;
    services.live.drafts.set(task.id, text);
    const begins = !hasWords && visibleDraft(text.slice(0, OPENING_CHARACTERS)).trim() !== "";
    hasWords ||= begins;
    services.outbox.redraw(task.id, begins ? "first words" : undefined);
  };
  return toolLoop(work, { job: "draft", messages, tools, onProgress });
}

/** The service would not take what it was sent, as opposed to being unable to answer anything. */
const wasRefused = ({ reply }: LoopEnd): boolean =>
  !reply.ok && (reply.error.kind === "filtered" || reply.error.kind === "too_large");

function draftOf(work: PhaseWork, tools: Tool[], end: LoopEnd): { draft: Draft; selfCheck?: SelfCheck } {
  const { task, services } = work;
  const { reply, runs } = end;
  const say = work.say(PHASE_WORDING).draft;
  const partial = services.live.drafts.get(task.id) ?? "";
  const { text: said, selfCheck } = reply.ok
    ? splitDraft(reply.value.text)
    : { text: visibleDraft(partial), selfCheck: undefined };
  const doneSoFar = hasDoneJob(work) ? say.doneSoFar : "";
  const withoutWords = reply.ok && endsInAction(runs, tools) ? say.done : doneSoFar;
  const text = services.redact(said, "certain").text.trim() || withoutWords;
  const subject = selfCheck?.subject?.trim() || task.request.text || task.state.readings[0]?.label || "…";
  const draft: Draft = {
    text,
    subject: excerpt(services.redact(subject, "certain").text, 100),
    provider: reply.ok ? reply.value.provider : undefined,
    model: reply.ok ? reply.value.model : undefined,
    failure: reply.ok ? (text ? undefined : say.empty) : reply.error.reason,
    refused: wasRefused(end) || undefined,
    confidence: selfCheck?.confidence,
    materiality: selfCheck?.materiality,
    claim: selfCheck?.claim && services.redact(selfCheck.claim, "certain").text,
    asksFact: selfCheck?.asksFact,
    teamOnly: selfCheck?.teamOnly,
  };
  return { draft, selfCheck };
}

async function writeAndAssess(work: PhaseWork): Promise<void> {
  const tools = await toolsFor(work);
  // A draft that goes on after a restart has its tools' results as messages already.
  const context = gatherContext(work).filter(({ source }) => source !== "tool_result" && source !== "workings");
  const own = context.filter(({ source }) => source === "reading");
  const first = await write(work, tools, context);
  // The refusal does not say whether it was for the question or for something said earlier.
  const triesAgain = first !== undefined && wasRefused(first) && own.length < context.length;
  const end = triesAgain ? await write(work, tools, own) : first;
  if (!end) return;
  if (!end.reply.ok && end.reply.error.refusal && end.runs.length === 0) return refuse(work, end.reply.error.refusal);
  // The last of a very long draft has only just been read, in this pass of the event loop.
  await work.services.giveWay?.();
  const { draft, selfCheck } = draftOf(work, tools, end);
  const withoutHistory = (triesAgain && end.reply.ok) || undefined;
  await assess(work, { draft: { ...draft, withoutHistory }, selfCheck, tools, runs: end.runs });
}

export async function draft(work: PhaseWork): Promise<void> {
  if (work.task.request.confirms) return runConfirmed(work);
  if (await refusedForBudget(work)) return;
  try {
    await writeAndAssess(work);
  } finally {
    work.services.live.drafts.delete(work.task.id);
  }
}
