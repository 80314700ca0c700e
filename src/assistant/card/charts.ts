import type { Block } from "../../chat/view.ts";
import type { TaskHandle } from "../task/handle.ts";
import { note } from "./blocks.ts";
import { CARD_WORDING } from "./wording.ts";

/** A correction rewrites the text alone, so a chart from before it may still hold the wrong figures. */
export function charts(handle: TaskHandle): Block[] {
  const { answer, state } = handle;
  const correctedIn = answer?.verdict === "correct" ? answer.round.assessment.id : undefined;
  return (state.charts ?? []).flatMap(({ chart, assessment }): Block[] => [
    { kind: "chart", chart },
    ...note(correctedIn && correctedIn !== assessment ? handle.say(CARD_WORDING).chartBeforeCorrection : undefined),
  ]);
}

/** A working card is one message, which is sent whole at each change, so it only names its charts. */
export function chartsToCome(handle: TaskHandle): Block[] {
  const say = handle.say(CARD_WORDING);
  const titles = handle.state.charts?.map(({ chart }) => chart.title);
  return note(titles && say.labelled(say.chartsToCome, say.list(titles)));
}
