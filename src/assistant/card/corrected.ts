import type { Block, View } from "../../chat/view.ts";
import { heldConclusions } from "../../reasoning/projection.ts";
import { gist } from "../../support/text.ts";
import { correctionOf } from "../task/corrections.ts";
import type { TaskHandle } from "../task/handle.ts";
import { note } from "./blocks.ts";
import { inert } from "./inert.ts";
import { CARD_WORDING } from "./wording.ts";

const CORRECTION_CHARACTERS = 300;

/** Whoever scrolls back to an answer that a later task has corrected must not take it for good. */
export function markedIfCorrected(handle: TaskHandle, view: View): View {
  const correction = correctionOf(handle)?.answer;
  if (!correction) return view;
  const say = handle.say(CARD_WORDING);
  // A later verdict's reason is about the correction, and not about this answer.
  const reason =
    heldConclusions(handle.rounds).includes(correction.conclusion.body.supersedes ?? "") && correction.reason;
  const warning: Block[] = [
    { kind: "text", style: "strong", text: reason ? say.labelled(say.verdict.correct, reason) : say.verdict.correct },
    { kind: "text", text: gist(correction.text, CORRECTION_CHARACTERS) },
    ...note(say.wrongAnswerBelow(correction.conclusion.task)),
    { kind: "divider" },
  ];
  return {
    header: { tone: "orange", title: say.header.corrected },
    blocks: [...warning.map(inert), ...view.blocks],
  };
}
