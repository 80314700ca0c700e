import { project } from "../../reasoning/projection.ts";
import type { StoredRecord } from "../../reasoning/records.ts";
import type { TaskHandle } from "../task/handle.ts";

export interface Attempt {
  tried: string;
  result: string;
}

export const attemptOf = ({ body }: StoredRecord<"attempt">): Attempt => ({
  tried: body.attempt,
  result: body.observed_failure,
});

export const describeAttempt = ({ tried, result }: Attempt): string => `${tried} → ${result}`;

/** As opposed to a tool run that failed. */
export const isUsersReport = ({ body }: StoredRecord<"attempt">): boolean =>
  body.evidence?.some(({ kind }) => kind === "message") ?? false;

/** All that has failed in the present round and in those that it follows, which may be other tasks'. Oldest first. */
export function failedAttemptsOf({ task, round, services }: TaskHandle): Attempt[] {
  const { id, body } = round.assessment;
  const rounds = body.follows ? project(services.book.chain({ chat: task.chat }, id)?.chain ?? []) : [round];
  return rounds.flatMap(({ failedAttempts }) => failedAttempts.map(attemptOf));
}
