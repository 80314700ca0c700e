// The schedules of a story: what the scripted assistant sets, how they end, and what must hold of their runs.
// The library is loaded now, as the bot's own first import would take real time that the virtual clock does not wait for.
import "../../src/assistant/schedules/cron.ts";
import { MINUTE } from "../../src/support/clock.ts";
import type { World } from "./world.ts";

const EVERY_MS = 10 * MINUTE;
const LIFE_MS = 35 * MINUTE;
/** Longer than a late blow can keep the process down or its disk full. */
const OVERDUE_MS = 5 * MINUTE;

/** The arguments of `schedule` for a kind of question, given the time that the prompt tells. */
export function scheduleFor(kind: string, prompt: string) {
  const now = Date.parse(`${/(\d{4}-\S+ \d\d:\d\d), Beijing/.exec(prompt)[1]}+08:00`);
  return {
    reminder: { kind: "reminder", text: "发报价单", at: new Date(now + 3 * MINUTE).toISOString() },
    recurring: { kind: "reminder", text: "喝水", cron: "*/10 * * * *" },
    digest: { kind: "question", text: "[sure] 汇总讨论", cron: "*/10 * * * *" },
  }[kind];
}

/** Notes each schedule as it stands, and has its author cancel one that has repeated for long enough. */
export function retireSchedules(world: World) {
  for (const row of world.disk.rows("select * from schedules")) {
    const known = world.schedules.get(row.id);
    if (known?.cancelledAt) continue;
    const seenAt = known?.seenAt ?? world.elapsedMs;
    const isOld = row.cron !== null && world.elapsedMs - seenAt >= LIFE_MS - EVERY_MS;
    world.schedules.set(row.id, { ...row, seenAt, cancelledAt: isOld ? world.process.clock.now() : undefined });
    if (!isOld) continue;
    const where = row.direct ? { direct: true } : { chat: row.chat };
    const { id } = world.feishu.say({ from: row.author, text: `/schedules cancel ${row.id}`, ...where });
    world.trace(`${row.author} says ${id}: /schedules cancel ${row.id}`);
    world.said.push(id);
  }
}

/** From the chat and the tasks, and not from what the schedule says of itself. */
function runsOf(world: World, id: string, reminders: World["sent"]) {
  const questions = ["tasks", "forgotten_tasks"].flatMap((table) =>
    world.disk.rows(`select message, request from ${table} where message like ?`, `${id}/%`),
  );
  return [
    ...reminders.map(({ post, id }) => [post, world.feishu.read(id).text]),
    ...questions.map(({ message, request }) => [message, request]),
  ].flatMap(([run, text]) => {
    const [schedule, dueAt] = run.split("/");
    const lateMs = Number(/晚了 (\d+) 分钟/.exec(text)?.[1] ?? 0) * MINUTE;
    return schedule === id && /^\d+$/.test(dueAt) ? [{ dueAt: Number(dueAt), lateMs }] : [];
  });
}

/** A due time that passed while an earlier run was late is covered by that run, which says so. */
export function* eachDueTimeOnce(world: World, reminders: World["sent"]) {
  for (const [id, { cron, status, created_at, due_at, cancelledAt }] of world.schedules) {
    const runs = runsOf(world, id, reminders);
    const dueTimes = cron === null ? [due_at] : [];
    for (let at = created_at - (created_at % EVERY_MS) + EVERY_MS; cron && at < due_at; at += EVERY_MS)
      dueTimes.push(at);
    for (const at of new Set([...dueTimes, ...runs.map(({ dueAt }) => dueAt)])) {
      const count = runs.filter(({ dueAt, lateMs }) => dueAt <= at && at <= dueAt + lateMs).length;
      if (count !== 1) yield `${id} ran ${count} times for ${new Date(at).toISOString()}`;
    }
    if (status === "active" && due_at < cancelledAt - OVERDUE_MS) yield `${id} has stopped running`;
  }
}
