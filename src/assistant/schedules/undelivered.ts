import type { LostPost } from "../../chat/outbox.ts";
import { exclusively } from "../../store/exclusively.ts";
import type { Services } from "../task/services.ts";
import { noteFailedRun, pauseAllIn } from "./pause.ts";

/** What a post that will never arrive means for its chat's schedules. Not every app hears of the bot's leaving. */
export function noteLostPost(services: Services, { id, chat, to, hasLeft }: LostPost): void {
  if ("user" in to) return;
  // A task's card has the task's id.
  const run = services.tasks.get({ chat }, id)?.originId ?? id;
  exclusively(services.db, () => {
    if (hasLeft) pauseAllIn(services, chat);
    noteFailedRun(services, chat, run, "undelivered");
  });
}
