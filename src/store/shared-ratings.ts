import { eq } from "drizzle-orm";
import { type RatingNews, ratingAfter } from "../reasoning/rating.ts";
import { beijingDay } from "../support/clock.ts";
import type { Database } from "./database.ts";
import { ratings } from "./schema/shared.ts";
import { tallyRating } from "./shared-statistics.ts";
import { findTask } from "./shared-tasks.ts";

/** Each task counts once, on the day that it began. */
export function noteRating(db: Database, { task, rating: news }: RatingNews): void {
  const summary = findTask(db, task);
  const before = db.select().from(ratings).where(eq(ratings.task, task)).get()?.rating;
  const rating = ratingAfter(before, news);
  if (!summary || rating === before) return;
  db.insert(ratings).values({ task, rating }).onConflictDoUpdate({ target: ratings.task, set: { rating } }).run();
  const day = beijingDay(summary.startedAt);
  if (before) tallyRating(db, day, summary.confidence, before, -1);
  tallyRating(db, day, summary.confidence, rating, 1);
}

export function forgetRating(db: Database, task: string): void {
  db.delete(ratings).where(eq(ratings.task, task)).run();
}
