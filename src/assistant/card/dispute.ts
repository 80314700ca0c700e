import type { Block } from "../../chat/view.ts";
import { titleOfSource } from "../../reasoning/projection.ts";
import type { TaskHandle } from "../task/handle.ts";
import { list } from "./blocks.ts";
import { CARD_WORDING } from "./wording.ts";

/** The positions and the deciding question, with what the evidence showed or, failing that, a leaning. */
export function dispute(handle: TaskHandle): Block[] {
  const { disagreement, resolution } = handle.rounds.at(-1)?.disputes.at(-1) ?? {};
  if (!disagreement) return [];
  const say = handle.say(CARD_WORDING);
  const nameOf = (source: string): string => titleOfSource(handle.round, source) ?? handle.services.botName();
  const positions = disagreement.body.positions.map(({ source, position }) => say.labelled(nameOf(source), position));
  const blocks: Block[] = [
    ...list(say.positionsDiffer, positions),
    {
      kind: "text",
      style: "strong",
      text: say.labelled(say.decidingQuestion, disagreement.body.discriminating_question),
    },
  ];
  if (!resolution) {
    if (handle.task.status === "running") return blocks;
    const { source, reason } = handle.state.leaning ?? {};
    const side = disagreement.body.positions.find((position) => position.source === source)?.position;
    const leaning = side ? [say.leans(side), reason].filter(Boolean).join("\n") : say.noLeaning;
    return [{ kind: "text", text: leaning }, ...blocks];
  }
  const { favours, outcome } = resolution.body;
  const side = favours === "neither" ? say.favoursNeither : say.favours(nameOf(favours));
  return [...blocks, { kind: "text", text: say.labelled(side, outcome) }];
}
