import type { Schedule } from "../../store/schedules.ts";

/** Names one due time of a schedule. It is the id of a reminder's post, and the origin of a question's task. */
export const runIdOf = ({ id, dueAt }: Schedule): string => `${id}/${dueAt}`;

/** Undefined if `run` is no run's id. */
export const scheduleIdIn = (run: string): string | undefined => /^(s-[0-9a-z]+)\/\d+$/.exec(run)?.[1];
