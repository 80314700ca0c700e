import type { Block } from "../../chat/view.ts";
import { withoutMarkers } from "../../protocol/markers.ts";
import type { Schedule } from "../../store/schedules.ts";
import { cancelling, latenessOf, whenOf } from "../schedules/describe.ts";
import { runIdOf } from "../schedules/run-id.ts";
import { SCHEDULE_WORDING } from "../schedules/wording.ts";
import type { Services } from "../task/services.ts";
import { startTask } from "./start.ts";

const labelOf = (schedule: Schedule): string =>
  `⏰ ${SCHEDULE_WORDING[schedule.language].kind[schedule.kind]} ${schedule.id} · ${whenOf(schedule)}`;

function remind({ outbox }: Services, schedule: Schedule, late: string | undefined): void {
  const { id, chat, author, text, cron, language, reminds } = schedule;
  const [user = author, ...others] = reminds?.map((person) => person.id) ?? [];
  const blocks: Block[] = [
    { kind: "mention", user, others, text: withoutMarkers(text) },
    ...(late ? [{ kind: "text", text: `⚠️ ${late}` } as const] : []),
    { kind: "text", style: "note", text: labelOf(schedule) },
    ...(cron === null ? [] : cancelling(id, language)),
  ];
  const view = { preview: `⏰ ${withoutMarkers(text)}`, blocks };
  outbox.post({ id: runIdOf(schedule), chat, to: { chat }, content: { kind: "view", view } });
}

function ask(services: Services, schedule: Schedule, late: string | undefined): void {
  const { chat, author, language, text, people, cron, dueAt, createdAt, succeededAt } = schedule;
  const origin = { kind: "schedule", id: runIdOf(schedule) } as const;
  // A clock that was set back by days brings a due time round again. The outbox knows a reminder's id by itself.
  if (services.tasks.ofMessage(chat, origin.id)) return;
  const scheduled = {
    label: labelOf(schedule),
    setAt: createdAt,
    cron: cron ?? undefined,
    lastRanAt: succeededAt ?? undefined,
    late: late === undefined ? undefined : { dueAt, inWords: late },
  };
  const request = { text, people, attachments: [], scheduled, direct: schedule.direct || undefined };
  startTask(services, { chat, asker: author, conversation: author, language, origin, destination: { chat }, request });
}

/** A failure is reported when it happens. A success is only known by none having been, once the run is over. */
function lastRunSucceeded({ tasks }: Services, { chat, run, failedRun }: Schedule): boolean {
  if (run === null || run === failedRun) return false;
  return (tasks.ofMessage(chat, run)?.status ?? "done") === "done";
}

/**
 * Posts the reminder or starts the task, and moves the schedule on to `nextAt`, or ends it. Belongs inside one
 * transaction, which is what makes each due time run exactly once.
 */
export function runSchedule(services: Services, due: Schedule, now: number, nextAt: number | undefined): void {
  const sinceSuccess = lastRunSucceeded(services, due) ? { succeededAt: due.runAt, failures: 0 } : {};
  const next = nextAt === undefined ? ({ status: "ended" } as const) : { dueAt: nextAt };
  services.schedules.update(due, { ...sinceSuccess, ...next, run: runIdOf(due), runAt: now });
  (due.kind === "reminder" ? remind : ask)(services, { ...due, ...sinceSuccess }, latenessOf(due, now));
}
