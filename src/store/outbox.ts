import { and, eq, inArray, lt, type SQL, sql } from "drizzle-orm";
import type { Post } from "../chat/outbox.ts";
import type { View } from "../chat/view.ts";
import { type Database, unsynced } from "./database.ts";
import { given, prepared, preparedInsert, preparedUpdate } from "./prepared.ts";
import { outboxMessages as messages, outboxPosts as posts } from "./schema/outbox.ts";

export type StoredPost = typeof posts.$inferSelect;
export type StoredMessage = typeof messages.$inferSelect;

const insertPost = preparedInsert(posts, (db, post) =>
  db.insert(posts).values(post).onConflictDoNothing().returning({ id: posts.id }),
);
const insertMessage = preparedInsert(messages, (db, message) => db.insert(messages).values(message).returning());
const updatePost = preparedUpdate(posts, posts.id);
const updateMessage = preparedUpdate(messages, messages.id);
const markPending = prepared((db) =>
  db
    .update(posts)
    .set({ pending: true })
    .where(and(eq(posts.id, given("id")), sql`pending = 0`)),
);
const postById = prepared((db) =>
  db
    .select()
    .from(posts)
    .where(eq(posts.id, given("id"))),
);
const messagesOfPost = prepared((db) =>
  db
    .select()
    .from(messages)
    .where(eq(messages.post, given("post")))
    .orderBy(messages.id),
);

export class OutboxStore {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  /** For a change whose loss would at most repeat a call that does no harm twice. */
  unsynced<Value>(change: () => Value): Value {
    return unsynced(this.#db, change);
  }

  /** False if the id is known. */
  add(post: Post, now: number): boolean {
    const task = post.task ?? (post.content.kind === "task" ? post.id : undefined);
    return insertPost(this.#db, { ...post, task, updatedAt: now }).length > 0;
  }

  post(id: string): StoredPost | undefined {
    return postById(this.#db).get({ id });
  }

  changePost(id: string, change: Partial<StoredPost>): void {
    updatePost(this.#db, id, change);
  }

  /** Writes nothing if it is pending already, as a working card mostly is. */
  markPending(id: string): void {
    markPending(this.#db).run({ id });
  }

  /** In the order in which they were posted. */
  pendingIds(): string[] {
    const rows = this.#db.select({ id: posts.id }).from(posts).where(sql`pending = 1`).orderBy(posts.position).all();
    return rows.map((row) => row.id);
  }

  /** Oldest first. */
  messages(post: string): StoredMessage[] {
    return messagesOfPost(this.#db).all({ post });
  }

  addMessage(message: Pick<StoredMessage, "post" | "page" | "form">): StoredMessage {
    return insertMessage(this.#db, message)[0] as StoredMessage;
  }

  changeMessage(id: number, change: Partial<StoredMessage>): void {
    updateMessage(this.#db, id, change);
  }

  /** Changes a message and gives its page a new one, both or neither. */
  replaceMessage({ id, post, page }: StoredMessage, change: Partial<StoredMessage>, form: StoredMessage["form"]): void {
    this.#db.transaction(() => {
      const changed = this.#db
        .update(messages)
        .set(change)
        .where(eq(messages.id, id))
        .returning({ id: messages.id })
        .all();
      if (changed.length > 0) this.addMessage({ post, page, form });
    });
  }

  rowOf(message: string): StoredMessage | undefined {
    return this.#db.select().from(messages).where(eq(messages.messageId, message)).get();
  }

  postOf(chat: string, message: string): { id: string; task?: string } | undefined {
    if (!message) return undefined;
    const row = this.#db
      .select({ id: posts.id, task: posts.task, chat: posts.chat })
      .from(messages)
      .innerJoin(posts, eq(posts.id, messages.post))
      .where(eq(messages.messageId, message))
      .get();
    return row?.chat === chat ? { id: row.id, task: row.task ?? undefined } : undefined;
  }

  /** Returns the ids of the task's posts. An unfinished card stays, with only `farewell`, or it would stream for ever. */
  forget(chat: string, task: string, farewell: View): string[] {
    const which = and(eq(posts.chat, chat), eq(posts.task, task));
    const rows = this.#db.select().from(posts).where(which).all();
    for (const { id, pending, content } of rows) {
      if (pending && content && !("key" in content))
        this.changePost(id, { task: null, content: { kind: "view", view: farewell } });
    }
    this.#delete(which);
    return rows.map((row) => row.id);
  }

  prune(before: number): void {
    this.#delete(and(lt(posts.updatedAt, before), eq(posts.pending, false)));
  }

  #delete(which: SQL | undefined): void {
    this.#db.transaction(() => {
      const ids = this.#db.select({ id: posts.id }).from(posts).where(which);
      this.#db.delete(messages).where(inArray(messages.post, ids)).run();
      this.#db.delete(posts).where(which).run();
    });
  }
}
