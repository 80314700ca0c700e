import { and, between, desc, eq, gt, inArray, lt, lte, max, min, ne, type SQL, sql } from "drizzle-orm";
import { type Database, type Scope, unsynced } from "./database.ts";
import { atMost, given, prepared, preparedInsert, preparedUpdate } from "./prepared.ts";
import { statements, tasks } from "./schema/tasks.ts";

export type Task = typeof tasks.$inferSelect;
export type TaskChange = Partial<Pick<Task, "status" | "state" | "tries" | "expiresAt" | "request" | "language">>;
export type Statement = typeof statements.$inferSelect;

/** A task that is done has work left while its second opinion is pending. */
export const hasWork = ({ status, expiresAt }: Pick<Task, "status" | "expiresAt">): boolean =>
  status === "running" || (status === "done" && expiresAt !== null);

export interface Tasks {
  create(task: typeof tasks.$inferInsert): Task;
  get(scope: Scope, id: string): Task | undefined;
  /** Whether it has work, and is still in the status in which that work began. */
  hasWorkIn(id: string, status: Task["status"]): boolean;
  refundTry(id: string): void;
  update(id: string, change: TaskChange): void;
  charge(id: string, yuan: number, tokens: number): void;
  ofMessage(chat: string, message: string): Task | undefined;
  latestOf(chat: string, asker: string): Task | undefined;
  /** That of their latest task. Every message needs it, also those of a flood, so the task is not read whole. */
  languageOf(chat: string, asker: string): Task["language"] | undefined;
  /** Those that are running or waiting for a person, newest first. */
  openIn(chat: string): Task[];
  /** Newest first, between two tasks' `seq`, both left out. */
  ofConversation(chat: string, conversation: string, range: { after?: number; before?: number; limit: number }): Task[];
  /** What other people asked before `task`, in its chat and outside its conversation. Newest first. */
  ofOthers(task: Task, range: { after: number; since: number; limit: number }): Task[];
  /** The `seq` of the chat's newest task. */
  lastSeqIn(chat: string): number | undefined;
  idsIn(chat: string, asker: string): string[];
  /** For recovery, which is the operator's: oldest first. */
  withWork(): Task[];
  overdue(now: number): Task[];
  nextExpiry(): number | undefined;
  addStatement(statement: Statement): void;
  statement(task: string, id: string): Statement | undefined;
  /** With its statements, consultations, markers, exchanges and tool runs. */
  delete(chat: string, id: string): void;
}

const hasId = eq(tasks.id, given("id"));
const byId = prepared((db) => db.select().from(tasks).where(hasId));
const statusOf = prepared((db) =>
  db.select({ status: tasks.status, expiresAt: tasks.expiresAt }).from(tasks).where(hasId),
);
const insert = preparedInsert(tasks, (db, task) => db.insert(tasks).values(task).returning());
const update = preparedUpdate(tasks, tasks.id);
const charge = prepared((db) =>
  db
    .update(tasks)
    .set({ yuan: sql`${tasks.yuan} + ${given("yuan")}`, tokens: sql`${tasks.tokens} + ${given("tokens")}` })
    .where(hasId),
);

const newestWhere = (db: Database, ...conditions: SQL[]) =>
  db
    .select()
    .from(tasks)
    .where(and(eq(tasks.chat, given("chat")), ...conditions))
    .orderBy(desc(tasks.seq))
    .limit(atMost(given("limit")));
const byMessage = prepared((db) => newestWhere(db, eq(tasks.originId, given("message"))));
const byAsker = prepared((db) => newestWhere(db, eq(tasks.asker, given("asker"))));
const languageOfAsker = prepared((db) =>
  db
    .select({ language: tasks.language })
    .from(tasks)
    .where(and(eq(tasks.chat, given("chat")), eq(tasks.asker, given("asker"))))
    .orderBy(desc(tasks.seq))
    .limit(atMost(1)),
);
const byConversation = prepared((db) =>
  newestWhere(
    db,
    eq(tasks.conversation, given("conversation")),
    gt(tasks.seq, given("after")),
    lt(tasks.seq, given("before")),
  ),
);

const byOthers = prepared((db) =>
  db
    .select()
    .from(tasks)
    .where(
      and(
        eq(tasks.chat, given("chat")),
        between(tasks.createdAt, given("since"), given("createdAt")),
        ne(tasks.asker, given("asker")),
        ne(tasks.conversation, given("conversation")),
        gt(tasks.seq, given("after")),
        lt(tasks.seq, given("seq")),
      ),
    )
    .orderBy(desc(tasks.createdAt), desc(tasks.seq))
    .limit(atMost(given("limit"))),
);

export function createTasks(db: Database): Tasks {
  const waiting = eq(tasks.status, "waiting_user");
  return {
    create: (task) => insert(db, task)[0] as Task,
    get(scope, id) {
      const task = byId(db).get({ id });
      return scope === "operator" || task?.chat === scope.chat ? task : undefined;
    },
    hasWorkIn(id, status) {
      const task = statusOf(db).get({ id });
      return task?.status === status && hasWork(task);
    },
    refundTry: (id) =>
      void db
        .update(tasks)
        .set({
          tries: sql`max(0, ${tasks.tries} - 1)`,
          state: sql`json_replace(${tasks.state}, '$.triesAlone', max(0, json_extract(${tasks.state}, '$.triesAlone') - 1))`,
        })
        .where(eq(tasks.id, id))
        .run(),
    update: (id, change) => update(db, id, change),
    charge: (id, yuan, tokens) => void unsynced(db, () => charge(db).run({ id, yuan, tokens })),
    ofMessage: (chat, message) => byMessage(db).get({ chat, message, limit: 1 }),
    latestOf: (chat, asker) => byAsker(db).get({ chat, asker, limit: 1 }),
    languageOf: (chat, asker) => languageOfAsker(db).get({ chat, asker })?.language,
    openIn: (chat) =>
      db
        .select()
        .from(tasks)
        .where(and(eq(tasks.chat, chat), inArray(tasks.status, ["running", "waiting_user"])))
        .orderBy(desc(tasks.seq))
        .all(),
    ofConversation: (chat, conversation, { after = 0, before = Number.MAX_SAFE_INTEGER, limit }) =>
      byConversation(db).all({ chat, conversation, after, before, limit }),
    ofOthers: ({ chat, asker, conversation, seq, createdAt }, range) =>
      byOthers(db).all({ chat, asker, conversation, seq, createdAt, ...range }),
    lastSeqIn: (chat) =>
      db
        .select({ seq: max(tasks.seq) })
        .from(tasks)
        .where(eq(tasks.chat, chat))
        .get()?.seq ?? undefined,
    idsIn: (chat, asker) =>
      db
        .select({ id: tasks.id })
        .from(tasks)
        .where(and(eq(tasks.chat, chat), eq(tasks.asker, asker)))
        .all()
        .map((row) => row.id),
    withWork: () =>
      [eq(tasks.status, "running"), and(eq(tasks.status, "done"), gt(tasks.expiresAt, 0))].flatMap((which) =>
        db
          .select()
          .from(tasks)
          .where(which)
          .all()
          .sort((a, b) => a.seq - b.seq),
      ),
    overdue: (now) =>
      db
        .select()
        .from(tasks)
        .where(and(waiting, lte(tasks.expiresAt, now)))
        .all(),
    nextExpiry: () =>
      db
        .select({ at: min(tasks.expiresAt) })
        .from(tasks)
        .where(waiting)
        .get()?.at ?? undefined,
    addStatement: (statement) => void db.insert(statements).values(statement).onConflictDoNothing().run(),
    statement: (task, id) =>
      db
        .select()
        .from(statements)
        .where(and(eq(statements.task, task), eq(statements.id, id)))
        .get(),
    delete(chat, id) {
      db.delete(tasks)
        .where(and(eq(tasks.chat, chat), eq(tasks.id, id)))
        .run();
    },
  };
}
