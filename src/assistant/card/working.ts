import type { Block, View } from "../../chat/view.ts";
import { clip } from "../../support/text.ts";
import { visibleDraft } from "../calls/self-check.ts";
import type { TaskHandle } from "../task/handle.ts";
import { button, buttons, markdown, note } from "./blocks.ts";
import { chartsToCome } from "./charts.ts";
import { dispute } from "./dispute.ts";
import { inert } from "./inert.ts";
import { notices, toolsRun } from "./notices.ts";
import { progressOf } from "./progress.ts";
import { advised, confidenceOf, earlierAnswer, type Tentative } from "./tentative.ts";
import { trail } from "./trail.ts";
import { why } from "./why.ts";
import { CARD_WORDING } from "./wording.ts";

// A working card is one message, and its markers must fit beside the answer. The last write holds all of it.
const TENTATIVE_CHARACTERS = 3000;
const STREAMED_CHARACTERS = 30_000;

const stop = (handle: TaskHandle): Block[] => buttons([button(handle, "stop", "small")]);

export function draftingView(handle: TaskHandle): View {
  const { task, state, services } = handle;
  const streamed = clip(visibleDraft(services.live.drafts.get(task.id) ?? ""), STREAMED_CHARACTERS);
  const say = handle.say(CARD_WORDING);
  const waiting = services.live.awaitingBudget.has(task.id) ? say.awaitingBudget : say.doing[state.phase];
  const text = services.redact(streamed, "certain").text.trim() || waiting;
  const blocks: Block[] = [
    { kind: "markdown", text, live: true },
    ...notices(handle),
    ...toolsRun(handle),
    ...stop(handle),
  ];
  return { working: true, preview: waiting, blocks: blocks.map(inert) };
}

function bestSoFar(handle: TaskHandle): Tentative {
  const say = handle.say(CARD_WORDING);
  if (handle.round.decision) return { label: say.beingCarriedOut, text: handle.answer?.text };
  const draft = { label: say.notYetReviewed(confidenceOf(handle)), text: handle.draft.text };
  return advised(handle) ?? earlierAnswer(handle) ?? draft;
}

export function consultingView(handle: TaskHandle): View {
  const markers = handle.services.consultations.markersOf(handle.task.id);
  const progress = progressOf(handle, markers);
  const { label, text } = bestSoFar(handle);
  const top = [
    ...note(why(handle)),
    ...(text ? [...note(label), ...markdown(clip(text, TENTATIVE_CHARACTERS))] : []),
    ...chartsToCome(handle),
    ...dispute(handle),
    ...notices(handle),
    ...toolsRun(handle),
  ];
  return {
    working: true,
    header: { tone: "blue", title: progress.title },
    blocks: [
      ...top.map(inert),
      ...(progress.blocks.length > 0 ? [{ kind: "divider" } as const, ...progress.blocks] : []),
      ...trail(handle, markers),
      ...stop(handle),
    ],
  };
}
