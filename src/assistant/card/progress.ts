import type { Block } from "../../chat/view.ts";
import { stepNumber } from "../../protocol/state.ts";
import type { Consultation, StoredMarker } from "../../store/consultations.ts";
import type { TaskHandle } from "../task/handle.ts";
import { note } from "./blocks.ts";
import { markerBlock } from "./trail.ts";
import { CARD_WORDING } from "./wording.ts";

/** Where a running task stands, as its card and `/status` both show it. */
export interface Progress {
  title: string;
  /** The six steps and the newest marker. Empty if nobody has been asked in this round. */
  blocks: Block[];
}

function titleOf(handle: TaskHandle, open: Consultation[], step: number): string {
  const say = handle.say(CARD_WORDING);
  if (handle.services.live.queued.has(handle.task.id)) return say.queued;
  if (handle.services.live.awaitingBudget.has(handle.task.id)) return say.awaitingBudget;
  if (open.length === 0) return say.doing[handle.state.phase];
  const names = say.list(open.map(({ title }) => title));
  if (open.every(({ state }) => state.step === "new")) return say.waitingFor(names);
  const waits = open.some(({ state }) => state.step === "person");
  return say.asking(names, waits ? say.waitingForPerson : `${step}/6 ${say.steps[step - 1]}`);
}

export function progressOf(handle: TaskHandle, markers: StoredMarker[]): Progress {
  const consultations = handle.consultations();
  const open = consultations.filter(({ state }) => !state.ending);
  const step = open.length > 0 ? Math.min(...open.map(({ state }) => stepNumber(state))) : 6;
  const title = titleOf(handle, open, step);
  if (consultations.length === 0) return { title, blocks: [] };
  const { decision, disputes, assessment } = handle.round;
  const reached = decision || disputes.length > 0 ? 7 : step;
  const steps = handle
    .say(CARD_WORDING)
    .steps.map((name, index) => `${index + 1 < reached ? "✓" : index + 1 === reached ? "▶" : "○"} ${name}`);
  const newest = markers.findLast((marker) => marker.assessment === assessment.id);
  return { title, blocks: [...note(steps.join("  ")), ...markerBlock(handle, newest)] };
}
