import type { Standing, TaskStatus } from "./reasoning.ts";

/** How a task has ended, or that it has not. `refused` is for want of budget. */
export const TASK_OUTCOMES = [
  "answered",
  "solved",
  "not_solved",
  "corrected",
  "undecided",
  "refused",
  "failed",
  "stopped",
  "expired",
  "waiting",
  "working",
] as const;
export type TaskOutcome = (typeof TASK_OUTCOMES)[number];

/** For a task that is done, only its records can tell. */
export const OUTCOME_OF_STATUS = {
  running: "working",
  waiting_user: "waiting",
  cancelled: "stopped",
  expired: "expired",
  failed: "failed",
} as const satisfies Record<Exclude<TaskStatus, "done">, TaskOutcome>;

export const OUTCOME_OF_STANDING: Record<Standing, TaskOutcome> = {
  open: "working",
  planned: "working",
  disputed: "undecided",
  concluded: "answered",
  validated: "solved",
  validation_failed: "not_solved",
};
