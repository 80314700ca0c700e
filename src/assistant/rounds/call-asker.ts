// A card that changes notifies nobody, so news that the asker would miss gets a reply that mentions them.
import { withoutMarkers } from "../../protocol/markers.ts";
import { taskOf } from "../../reasoning/ids.ts";
import { firedIn, looksAgain } from "../../reasoning/projection.ts";
import { MINUTE } from "../../support/clock.ts";
import { excerpt } from "../../support/text.ts";
import type { TaskHandle } from "../task/handle.ts";
import { ROUND_WORDING } from "./wording.ts";

// After this long the asker has looked away.
const LONG_TASK_MS = MINUTE;
const REASON_CHARACTERS = 200;

/** Sends once for each `occasion`: by default, once in a stretch of work. */
function mention(handle: TaskHandle, users: string[], text: string, occasion = String(handle.state.startedAt)): void {
  const blocks = users.map((user) => ({ kind: "mention", user, text: withoutMarkers(text) }) as const);
  handle.post(`${handle.task.id}/call/${occasion}`, { kind: "view", view: { blocks } });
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

/** If the task's answer corrects a finished one, tells whoever was given that. Returns whether it does. */
export function announceCorrection(handle: TaskHandle): boolean {
  const { answer } = handle;
  if (answer?.verdict !== "correct" || !looksAgain(answer.round)) return false;
  const { id, body } = answer.round.assessment;
  const wrong = handle.other(taskOf(body.follows ?? ""));
  const reason = excerpt(answer.reason ?? "", REASON_CHARACTERS);
  const users = new Set([handle.task.asker, ...(wrong ? [wrong.task.asker] : [])]);
  mention(handle, [...users], handle.say(ROUND_WORDING).call.corrected(reason), id);
  return true;
}
