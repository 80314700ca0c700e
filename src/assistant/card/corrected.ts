import type { Block, View } from "../../chat/view.ts";
import { gist } from "../../support/text.ts";
import type { TaskHandle } from "../task/handle.ts";
import { note } from "./blocks.ts";
import { inert } from "./inert.ts";
import { CARD_WORDING } from "./wording.ts";

const CORRECTION_CHARACTERS = 300;

/** Whoever scrolls back to an answer that a later task has corrected must not take it for good. */
export function markedIfCorrected(handle: TaskHandle, view: View): View {
  const { answer, task, services } = handle;
  const successor = answer && services.book.successorOf(task.chat, answer.conclusion.id);
  const correction = successor?.task === task.id ? undefined : handle.other(successor?.task)?.answer;
  if (!correction) return view;
  const say = handle.say(CARD_WORDING);
  const warning: Block[] = [
    { kind: "text", style: "strong", text: say.labelled(say.verdict.correct, correction.reason ?? "") },
    { kind: "text", text: gist(correction.text, CORRECTION_CHARACTERS) },
    ...note(say.wrongAnswerBelow(correction.conclusion.task)),
    { kind: "divider" },
  ];
  return {
    header: { tone: "orange", title: say.header.corrected },
    blocks: [...warning.map(inert), ...view.blocks],
  };
}
