// What the user and the bot have said in one task.

import type { Attachment } from "../../chat/events.ts";
import { taskOf } from "../../reasoning/ids.ts";
import type { Reading } from "../../store/task-state.ts";
import type { Task } from "../../store/tasks.ts";
import { abridge } from "../../support/abridge.ts";
import { correctionOf } from "../task/corrections.ts";
import type { TaskHandle } from "../task/handle.ts";
import { withSourcesSpelledOut } from "./sources.ts";

const QUESTION_CHARACTERS = 16_000;

/** The best answer that a task has shown. */
export function shownAnswer(handle: TaskHandle): string {
  const { answer, state } = handle;
  const text = answer ? [answer.report, answer.text].filter(Boolean).join("\n\n") : (state.draft?.text ?? "");
  return withSourcesSpelledOut(handle, text);
}

/** That answer, or the correction that a later task has given it. */
export function standingAnswer(handle: TaskHandle): string {
  const correction = correctionOf(handle);
  return correction ? `(wrongly at first; this is the correction) ${shownAnswer(correction)}` : shownAnswer(handle);
}

/** All that the user has said on a task's question, from the first asking on. */
export function wholeQuestion({ state: { earlierQuestion = "" }, request: { text } }: Task): string {
  const whole = earlierQuestion.endsWith(text) ? earlierQuestion : [earlierQuestion, text].filter(Boolean).join("\n");
  return abridge(whole, QUESTION_CHARACTERS);
}

export const peopleOf = ({ request, state }: Task): string[] => [
  ...new Set([...request.people, ...(state.people ?? []), ...state.readings.flatMap(({ people }) => people ?? [])]),
];

export const readingsOf = ({ state }: Task): Reading[] => [...(state.earlierReadings ?? []), ...state.readings];

/** What the user sent or quoted, now or with the question that this one goes on from. */
export const attachmentsOf = (task: Task): Attachment[] =>
  readingsOf(task).flatMap(({ attachment }) => attachment ?? []);

export interface EarlierAnswer {
  /** Absent when it is the task's own draft, which every model is given anyway. */
  text?: string;
  /** The conclusion behind it, which a correction supersedes. */
  conclusion?: string;
}

/** The answer given before, which the present round looks at again. */
export function earlierAnswerOf(handle: TaskHandle): EarlierAnswer {
  const { follows } = handle.round.assessment.body;
  const isOwn = follows !== undefined && taskOf(follows) === handle.task.id;
  const giver = isOwn ? handle : handle.other(follows && taskOf(follows));
  if (!giver) return {};
  const upTo = giver.rounds.findIndex(({ assessment }) => assessment.id === follows) + 1;
  const decision = giver.rounds.slice(0, upTo).findLast((round) => round.decision)?.decision;
  const conclusion = decision?.conclusion.id;
  if (isOwn && (!decision || decision.basis === "draft")) return { conclusion };
  if (!decision) return { text: giver.state.draft?.text || undefined };
  const isNewest = conclusion === giver.answer?.conclusion.id;
  return { conclusion, text: isNewest ? shownAnswer(giver) : decision.conclusion.body.decision };
}
