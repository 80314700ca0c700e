import { eq, sql } from "drizzle-orm";
import { expect, onTestFinished, test } from "vitest";
import { openDatabase } from "../../src/runtime/node/database.ts";
import { unsynced } from "../../src/store/database.ts";
import { given, prepared, preparedInsert, preparedUpdate } from "../../src/store/prepared.ts";
import { outboxPosts as posts } from "../../src/store/schema/outbox.ts";
import { cast, drafted } from "../support/scripts.ts";
import { startWorld, temporaryFolder } from "../support/world.ts";

const [NORMAL, FULL] = [1, 2];

function open() {
  const opened = openDatabase(temporaryFolder());
  if (!opened.ok) throw new Error(opened.error.join());
  onTestFinished(opened.value.close);
  return opened.value.db;
}

const syncLevel = (db) => db.get(sql`pragma synchronous`).synchronous;

test("a prepared write encodes values, keeps null as NULL, and leaves out what is undefined", () => {
  const db = open();
  const insert = preparedInsert(posts, (db, post) => db.insert(posts).values(post));
  const update = preparedUpdate(posts, posts.id);
  const post = { chat: "c", to: { chat: "c" }, updatedAt: 1, content: { kind: "task" as const } };
  insert(db, { ...post, id: "a", task: "t" });
  insert(db, { ...post, id: "b" });
  update(db, "a", { content: null, pending: false, task: undefined });
  expect(db.all(sql`select id, task, pending, content from outbox_posts order by id`)).toEqual([
    { id: "a", task: "t", pending: 0, content: null },
    { id: "b", task: null, pending: 1, content: '{"kind":"task"}' },
  ]);
});

test("a prepared statement gives what Drizzle gives, and misses no value in silence", () => {
  const db = open();
  const insert = prepared((db) =>
    db.insert(posts).values({ id: given("id"), chat: "c", to: given("to"), updatedAt: 1, pending: given("pending") }),
  );
  insert(db).run({ id: "a", to: { chat: "群" }, pending: false });
  insert(db).run({ id: "b", to: { user: "u" }, pending: true });
  const query = (db) =>
    db
      .select()
      .from(posts)
      .where(eq(posts.chat, given("chat")))
      .orderBy(posts.id);
  const select = prepared(query)(db);
  expect(select.all({ chat: "c" })).toEqual(query(db).all({ chat: "c" }));
  expect(select.get({ chat: "c" })).toMatchObject({ id: "a", to: { chat: "群" }, pending: false, content: null });
  expect([select.get({ chat: "other" }), select.all({ chat: "other" })]).toEqual([undefined, []]);
  const add = preparedInsert(posts, (db, post) => db.insert(posts).values(post).onConflictDoNothing().returning());
  const post = { id: "c", chat: "d", to: { chat: "d" }, updatedAt: 1 };
  expect([add(db, post), add(db, post)]).toEqual([query(db).all({ chat: "d" }), []]);
  expect(() => select.all({})).toThrow("No value was given for chat");
});

test("only the unsynced work itself goes without a sync, even if it throws or joins a transaction", () => {
  const db = open();
  expect(unsynced(db, () => syncLevel(db))).toBe(NORMAL);
  expect(() => unsynced(db, () => db.run(sql`not sql`))).toThrow();
  expect(syncLevel(db)).toBe(FULL);
  expect(db.transaction(() => unsynced(db, () => syncLevel(db)))).toBe(FULL);
});

test("an event, a card's sequence and a sent message's id are committed with a sync", async () => {
  // The answer waits for the card, so that the card has to be updated.
  const draft = () => feishu.until(() => feishu.tenant.replies.size > 0).then(() => drafted("好。"));
  const { feishu, server } = await startWorld({ script: cast({ draft }) });
  const { db } = server.bot.services;
  const seen = new Set<string>();
  let level = "synced";
  db.$client.function("note", (write) => void seen.add(`${write} ${level}`));
  const { withoutSync } = db;
  db.withoutSync = (work) => {
    const before = level;
    if (!db.$client.inTransaction) level = "unsynced";
    try {
      return withoutSync(work);
    } finally {
      level = before;
    }
  };
  db.$client.exec(`
    create temp trigger a after insert on inbox begin select note('event'); end;
    create temp trigger b after update of sequence on outbox_messages begin select note('sequence'); end;
    create temp trigger c after update of message_id on outbox_messages begin select note('message'); end;
    create temp trigger d after insert on spend begin select note('spend'); end;`);
  await feishu.untilReply(feishu.say("你好").id);
  expect([...seen].sort()).toEqual(["event synced", "message synced", "sequence synced", "spend unsynced"]);
});
