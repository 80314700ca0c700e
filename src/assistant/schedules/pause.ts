// Pausing a schedule that cannot go on, and saying so. Each function belongs inside a transaction.
import type { Destination } from "../../chat/outbox.ts";
import type { Block, View } from "../../chat/view.ts";
import { withoutMarkers } from "../../protocol/markers.ts";
import type { PauseReason, Schedule } from "../../store/schedules.ts";
import { newId } from "../../support/ids.ts";
import { LIMITS } from "../../support/limits.ts";
import type { Services } from "../task/services.ts";
import { scheduleButton, titleOf, whenOf } from "./describe.ts";
import { scheduleIdIn } from "./run-id.ts";
import { SCHEDULE_WORDING } from "./wording.ts";

function tell({ outbox }: Services, { id, chat }: Schedule, to: Destination, view: View): void {
  outbox.post({ id: `${id}/${newId("notice")}`, chat, to, content: { kind: "view", view } });
}

const summaryOf = (schedule: Schedule): Block[] => [
  { kind: "text", text: withoutMarkers(titleOf(schedule)) },
  { kind: "text", style: "note", text: whenOf(schedule) },
];

/** The chat is told if it can be. If not, the author is; and the owners, where the bot may not speak to either. */
export function pause(services: Services, schedule: Schedule, reason: PauseReason): void {
  const { id, chat, author, language } = schedule;
  const say = SCHEDULE_WORDING[language];
  services.schedules.update(schedule, { status: "paused", pausedFor: reason });
  services.log.warn({ schedule: id, chat, reason }, "a schedule was paused");
  const why = say.pausedFor[reason];
  const notice = (...blocks: Block[]): View => ({
    header: { tone: "orange", title: say.paused(id) },
    blocks: [...blocks, { kind: "text", style: "note", text: say.toResume(id) }],
  });
  if (reason === "failures") {
    const buttons = [scheduleButton("resume", id, language), scheduleButton("cancel", id, language)];
    const called: Block = { kind: "mention", user: author, text: why };
    tell(services, schedule, { chat }, notice(called, ...summaryOf(schedule), { kind: "buttons", buttons }));
  } else if (reason === "not_allowed") {
    // Its text stays in its chat.
    const view = notice({ kind: "text", text: why }, { kind: "text", text: say.whose(chat, author) });
    for (const user of services.settings.owners) tell(services, schedule, { user }, view);
  } else tell(services, schedule, { user: author }, notice({ kind: "text", text: why }, ...summaryOf(schedule)));
}

/** The bot has left the chat. */
export function pauseAllIn(services: Services, chat: string): void {
  const active = services.schedules.list({ chat }).filter(({ status }) => status === "active");
  for (const schedule of active) pause(services, schedule, "left");
}

/** Counts a run as failed, once however often it is reported. */
export function noteFailedRun(services: Services, chat: string, run: string, reason: "failures" | "undelivered"): void {
  const { schedules } = services;
  const id = scheduleIdIn(run);
  const schedule = id === undefined ? undefined : schedules.get({ chat, id });
  if (!schedule || schedule.failedRun === run) return;
  const failures = schedule.failures + 1;
  schedules.update(schedule, { failures, failedRun: run });
  if (schedule.status === "active" && failures >= LIMITS.scheduleFailures) pause(services, schedule, reason);
  if (schedule.status === "ended" && reason === "undelivered") {
    const why: Block = { kind: "text", text: SCHEDULE_WORDING[schedule.language].undelivered };
    tell(services, schedule, { user: schedule.author }, { blocks: [why, ...summaryOf(schedule)] });
  }
}
