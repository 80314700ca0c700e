import { DAY } from "../support/clock.ts";
import type { PlanInput } from "./plan.ts";
import { type Body, ofKind } from "./records.ts";
import type { RoundRecords } from "./rounds.ts";

export const REUSE_WINDOW_MS = 30 * DAY;

/** How many earlier rounds are searched for advisors that have been asked already. */
const ROUNDS_REMEMBERED = 20;

/** Two subjects are the same when they differ only in width, case, spacing or closing punctuation. */
export const subjectKey = (subject: string): string =>
  subject
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\s+/g, " ")
    .replace(/ (?=\p{Script=Han})|(?<=\p{Script=Han}) /gu, "")
    .replace(/[ ?!.。]{1,8}$/, "")
    .trim();

/** Whom the round's plans selected; undefined if it has no plan yet. An advisor still at work counts as engaged. */
export function askedIn(round: RoundRecords): PlanInput["asked"] {
  const plans = ofKind(round, "plan");
  if (plans.length === 0) return undefined;
  const failed = ofKind(round, "consultation").flatMap(({ body }) => (body.status === "completed" ? [] : body.advisor));
  const selected = plans.flatMap(({ body }) => body.plan.selected.map(({ advisor }) => advisor));
  return { failed, engaged: selected.filter((advisor) => !failed.includes(advisor)) };
}

export function askedAlong(followed: Iterable<{ body: Body }[]>): string[] {
  const asked: string[] = [];
  let rounds = 0;
  for (const round of followed) {
    asked.push(...round.flatMap(({ body }) => (body.kind === "consultation" ? body.advisor : [])));
    if (++rounds === ROUNDS_REMEMBERED) break;
  }
  return asked;
}
