import { and, asc, eq, gt } from "drizzle-orm";
import type { Database } from "./database.ts";
import { outboxPosts } from "./schema/outbox.ts";
import { tasks } from "./schema/tasks.ts";
import type { Task } from "./tasks.ts";

export type TaskAge = Pick<Task, "seq" | "id" | "createdAt">;

/** Of every chat, oldest first. It reads no JSON, so a page is cheap whatever the tasks hold. */
export const taskAges = (db: Database, afterSeq: number, limit: number): TaskAge[] =>
  db
    .select({ seq: tasks.seq, id: tasks.id, createdAt: tasks.createdAt })
    .from(tasks)
    .where(gt(tasks.seq, afterSeq))
    .orderBy(asc(tasks.seq))
    .limit(limit)
    .all();

export const hasUndeliveredPost = (db: Database, { chat, id }: Task): boolean =>
  db
    .select({ pending: outboxPosts.pending })
    .from(outboxPosts)
    .where(and(eq(outboxPosts.chat, chat), eq(outboxPosts.task, id)))
    .all()
    .some(({ pending }) => pending);
