// A card that changes notifies nobody, so news that the asker would miss gets a reply that mentions them.
import { withoutMarkers } from "../../protocol/markers.ts";
import { MINUTE } from "../../support/clock.ts";
import { excerpt } from "../../support/text.ts";
import type { TaskHandle } from "../task/handle.ts";
import { firedIn } from "./open.ts";
import { ROUND_WORDING } from "./wording.ts";

// After this long the asker has looked away.
const LONG_TASK_MS = MINUTE;
const REASON_CHARACTERS = 200;

function mention(handle: TaskHandle, users: string[], text: string): void {
  const blocks = users.map((user) => ({ kind: "mention", user, text: withoutMarkers(text) }) as const);
  handle.post(`${handle.task.id}/call/${handle.state.startedAt}`, { kind: "view", view: { blocks } });
}

export function callAsker(handle: TaskHandle, about: "result" | "evidence" | "failed"): void {
  const { task, state } = handle;
  const say = handle.say(ROUND_WORDING).call;
  const round = handle.rounds.at(-1);
  // They were shown a finished answer, and did not ask for this round: they hear of it only if the answer is in doubt.
  if (round && firedIn(round, "second_opinion")) {
    if (round.decision?.verdict !== "keep") mention(handle, [task.asker], say.inDoubt);
  } else if (handle.steadyNow() - state.startedAt > LONG_TASK_MS) mention(handle, [task.asker], say[about]);
}

/** Tells whoever was given the wrong answer, and redraws its card, which now reads as corrected. */
export function announceCorrection(handle: TaskHandle, wrong: TaskHandle | undefined): void {
  const reason = excerpt(handle.answer?.reason ?? "", REASON_CHARACTERS);
  const users = new Set([handle.task.asker, ...(wrong ? [wrong.task.asker] : [])]);
  mention(handle, [...users], handle.say(ROUND_WORDING).call.corrected(reason));
  if (wrong) handle.services.outbox.revise(wrong.task.id);
}
