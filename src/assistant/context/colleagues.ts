// What the bot has just told other people in the chat, so that a colleague can go on without quoting.

import { abridge } from "../../support/abridge.ts";
import { HOUR } from "../../support/clock.ts";
import { localTime } from "../../support/time-zone.ts";
import { TaskHandle } from "../task/handle.ts";
import { wasRefused } from "./conversation.ts";
import type { ContextItem } from "./item.ts";
import { shownAnswer, standingAnswer } from "./said.ts";

const EXCHANGES = 3;
const RECENT_MS = 3 * HOUR;
const QUESTION_CHARACTERS = 400;
const ANSWER_CHARACTERS = 800;

/** Oldest first. None from before the asker's `/new`. */
export function colleaguesTasks({ task, services }: TaskHandle): TaskHandle[] {
  if (task.request.originKind) return [];
  const range = { after: task.request.historyAfter ?? 0, since: task.createdAt - RECENT_MS, limit: EXCHANGES };
  const recent = services.tasks.ofOthers(task, range);
  // A model refused what that task was told, and would refuse it again.
  const restart = recent.findIndex(({ state }) => state.draft?.withoutHistory);
  return recent
    .slice(0, restart < 0 ? undefined : restart + 1)
    .map((other) => new TaskHandle(services, other))
    .reverse();
}

/** `history` is the asker's own, which is told anyway. */
export function colleagueItems(handle: TaskHandle, history: TaskHandle[]): ContextItem[] {
  const { conversation, asker, request } = handle.task;
  const others = colleaguesTasks(handle).filter(
    (other) => !history.some(({ task }) => task.id === other.task.id) && shownAnswer(other) && !wasRefused(other),
  );
  // An advisor gets only the exchange that a bare "and the other edition?" would go on from: the one just before it.
  const pointsElsewhere = conversation !== asker || request.quotedTask || request.quotedMessage;
  const newest = Math.max(...[...history, ...others].map(({ task }) => task.seq));
  return others.map((other) => {
    const { request, state, createdAt, seq } = other.task;
    const question = [request.text, ...state.readings.map(({ label }) => `[${label}]`)].join(" ").trim();
    return {
      source: "colleague",
      label: `An exchange with someone else in this chat, at ${localTime(createdAt, handle.services.settings.timeZone).slice(11)}. Use it only if the user goes on from it`,
      text: `They said: ${abridge(question, QUESTION_CHARACTERS)}\nThe assistant answered: ${abridge(standingAnswer(other), ANSWER_CHARACTERS)}`,
      mayLeave: seq === newest && !pointsElsewhere && state.policy?.mode !== "offline",
    };
  });
}
