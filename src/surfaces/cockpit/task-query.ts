// The task list's address: what its form and its links may say.
import { z } from "zod";
import { MOST_TERMS, type Place, type TaskFilter } from "../../store/task-search.ts";
import { fail, ok, type Result } from "../../support/result.ts";
import { readTime } from "../../support/time-zone.ts";
import { TASK_OUTCOMES } from "../../vocabulary/outcomes.ts";
import { TASKS } from "./paths.ts";
import type { TasksWording } from "./tasks-wording.ts";

const TASKS_PER_PAGE = 25;

const seq = z
  .string()
  .regex(/^\d{1,15}$/)
  .transform(Number);

const querySchema = z
  .object({
    q: z.string(),
    chat: z.string(),
    from: z.iso.date(),
    to: z.iso.date(),
    outcome: z.enum(TASK_OUTCOMES),
    cursor: seq,
    newer: seq,
  })
  .partial();

export type TaskQuery = z.infer<typeof querySchema>;

export interface Search {
  query: TaskQuery;
  filter: TaskFilter;
  place: Place;
}

export function searchIn(given: Record<string, string>, zone: string, say: TasksWording): Result<Search, string> {
  // A form sends its empty fields too.
  const filled = Object.entries(given).flatMap(([name, value]) => (value.trim() ? [[name, value.trim()]] : []));
  const { data: query, error } = querySchema.safeParse(Object.fromEntries(filled));
  if (!query) {
    const name = error.issues[0]?.path[0];
    if (name === "outcome") return fail(say.badOutcome(TASK_OUTCOMES.join(", ")));
    return fail(name === "from" || name === "to" ? say.badDate : say.badCursor);
  }
  const { q, chat, from, to, outcome, cursor, newer } = query;
  const terms = [...new Set(q?.split(/\s+/))];
  if (from && to && from > to) return fail(say.backwardDates);
  const since = from ? readTime(from, zone, "00:00") : undefined;
  const until = to ? readTime(to, zone, "23:59:59.999") : undefined;
  return ok({
    query,
    // More words than that are a pasted sentence, which is looked for as it stands.
    filter: { terms: q && terms.length > MOST_TERMS ? [q.replace(/\s+/g, " ")] : terms, chat, outcome, since, until },
    place: { olderThan: cursor, newerThan: newer, limit: TASKS_PER_PAGE },
  });
}

export function pathOfQuery(query: TaskQuery): string {
  const given = Object.entries(query).flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)]]));
  return given.length > 0 ? `${TASKS}?${new URLSearchParams(given as [string, string][])}` : TASKS;
}
