import type { Schedule } from "../../store/schedules.ts";
import { DAY } from "../../support/clock.ts";
import type { Language } from "../../support/language.ts";
import { fail, ok, type Result } from "../../support/result.ts";
import { excerpt } from "../../support/text.ts";
import type { Services } from "../task/services.ts";
import { SCHEDULE_WORDING } from "./wording.ts";

// Feishu takes no change to a card after 14 days, and the outbox would send it anew.
const CARD_REDRAWN_MS = 13 * DAY;

/** The schedule, if this person may change it. The failure is a sentence. */
export function changeable(
  { schedules, settings }: Services,
  id: string,
  { chat, asker, language }: { chat: string; asker: string; language: Language },
): Result<Schedule, string> {
  const { refusal } = SCHEDULE_WORDING[language];
  const found = schedules.get({ chat, id });
  if (!found || found.status === "ended") return fail(refusal.noSuch(excerpt(id, 40)));
  return found.author === asker || settings.owners.includes(asker) ? ok(found) : fail(refusal.notYours);
}

/** Belongs inside a transaction. */
export function cancelSchedule(services: Services, schedule: Schedule): void {
  const { schedules, outbox, tasks, clock } = services;
  const { chat, madeBy, createdAt } = schedule;
  schedules.delete(schedule);
  if (clock.now() - createdAt < CARD_REDRAWN_MS && tasks.get({ chat }, madeBy)) outbox.revise(madeBy);
  services.schedulesChanged();
}
