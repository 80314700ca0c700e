import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { sql } from "drizzle-orm";
import { drizzle } from "drizzle-orm/better-sqlite3";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { createRecordBook } from "../../src/store/records.ts";
import { silentLogger } from "../../src/support/log.ts";
import { redact } from "../../src/support/redact/redactor.ts";
import { ADVISORS, available, CHAT, openDesk } from "../reasoning/desk.ts";
import { memoryDatabase } from "../support/database.ts";

const KEY = `sk-${"0123456789abcdef".repeat(2)}`;
const ids = (records: { id: string }[] = []) => records.map(({ id }) => id).join(" ");

describe("redaction", () => {
  test("reaches every text, whoever wrote it, before anything is stored", () => {
    const db = memoryDatabase();
    const { book, assess, plan, consult, conclude, validate } = openDesk({ db });
    const evidence = [{ kind: "command", reference: `curl ${KEY}`, note: KEY }];
    const assessment = assess({
      subject: `use ${KEY}\u0007`,
      evidence,
      triggers: [{ trigger: "manual_step", words: KEY }],
    });
    const availability = available(ADVISORS).map((one) => ({ ...one, reason: `refused ${KEY}` }));
    const answer = consult(
      plan(assessment, { availability }).id,
      "ash",
      "completed",
      { conclusion: KEY, risks: [KEY] },
      { answeredBy: KEY },
    );
    validate(conclude(assessment, { consultations: [answer], rejected: [KEY] }).id);
    expect(book.ofTask(CHAT, "t-1").map(({ redacted }) => redacted.join())).toEqual([
      "control_characters,vendor_key",
      ...["vendor_key", "vendor_key", "vendor_key", ""],
    ]);
    expect(db.$client.serialize().includes(KEY)).toBe(false);
  });

  test("reaches refusals and task names", () => {
    const { offer } = openDesk();
    const results = [
      offer({ kind: "plan", assessment: KEY }, { task: "t-1" }),
      offer({ kind: "assessment", subject: "x", [KEY]: 1 }, { task: "t-1" }),
      offer({ kind: "assessment", subject: "x" }, { task: KEY }),
    ];
    expect(results.map(({ ok }) => ok)).toEqual([false, false, false]);
    expect(JSON.stringify(results)).not.toContain(KEY);
  });

  test("spares an id that looks like an assignment", () => {
    const { db, assess, plan, consult, conclude, write } = openDesk();
    assess({}, { task: "password" });
    db.run(sql`update records set number = 123456, thread = 123456`);
    const assessment = "password:123456";
    expect(redact(assessment).text).not.toBe(assessment);
    const answer = consult(plan(assessment).id, "ash");
    const { id, redacted } = conclude(assessment, {
      consultations: [answer],
      evidence: [{ kind: "record", reference: answer }],
    });
    expect([redacted, write({ kind: "validation", conclusion: id, check: "x", outcome: "pass" }).redacted]).toEqual([
      [],
      [],
    ]);
  });
});

describe("a plan's lists of advisors", () => {
  const lists = (db) => db.all(sql`select json from advisor_lists`).length;
  const planned = (desk, task, availability = available(ADVISORS)) =>
    desk.plan(desk.assess({}, { task }), { availability, task });

  test("are stored once, and read back in their places", () => {
    const desk = openDesk();
    const written = ["t-1", "t-2"].map((task) => planned(desk, task));
    expect(lists(desk.db)).toBe(1);
    expect(JSON.stringify(desk.db.all(sql`select body from records`))).not.toContain("capabilities");
    for (const { id } of written) {
      const { body } = desk.book.get(CHAT, id);
      expect(body.availability).toEqual(available(ADVISORS));
      expect(body.plan.excluded.length + body.plan.selected.length).toBe(ADVISORS.length);
    }
  });

  test("go with the last task that has them", () => {
    const desk = openDesk();
    planned(desk, "t-1");
    planned(desk, "t-2");
    planned(desk, "t-3", available(ADVISORS).slice(1));
    const left = ["t-3", "t-2", "t-1"].map((task) => {
      desk.book.forget(CHAT.chat, task);
      return lists(desk.db);
    });
    expect(left).toEqual([1, 1, 0]);
  });
});

describe("chains", () => {
  function challenged() {
    const desk = openDesk();
    const first = desk.assess();
    desk.assess({ subject: "unrelated" });
    const wrong = desk.conclude(first).id;
    const second = desk.assess({ follows: first, triggers: ["user_challenge"] }, { task: "t-2" });
    desk.validate(wrong, "fail");
    desk.validate(desk.conclude(second, { supersedes: wrong }).id);
    return desk;
  }

  test("hold the assessment and those it follows, in the order of writing", () => {
    const { book } = challenged();
    expect(ids(book.chain(CHAT, "t-2:1")?.chain)).toBe("t-1:1 t-1:3 t-2:1 t-1:4 t-2:2 t-2:3");
    expect(ids(book.chain(CHAT, "t-1:3")?.chain)).toBe("t-1:1 t-1:3 t-1:4");
    expect(ids(book.chain(CHAT, "t-1")?.chain)).toBe("t-1:1 t-1:2 t-1:3 t-1:4");
    expect(book.chain(CHAT, "t-2")?.record.id).toBe("t-2:2");
    expect([book.chain(CHAT, "t-3"), book.chain(CHAT, "t-1:9")]).toEqual([undefined, undefined]);
  });

  test("another chat can neither read nor forget them", () => {
    const { book } = challenged();
    const other = { chat: "oc_other" };
    expect([
      book.get(other, "t-1:1"),
      book.chain(other, "t-1"),
      book.chain(other, "t-1:1"),
      ...book.ofTask(other, "t-1"),
    ]).toEqual([undefined, undefined, undefined]);
    book.forget(other.chat, "t-1");
    expect(book.ofTask(CHAT, "t-1")).toHaveLength(4);
  });

  test("end at a forgotten task, even once its name has been taken again", async () => {
    const { book, assess, plan, shared, archive } = challenged();
    book.forget(CHAT.chat, "t-1");
    expect([book.ofTask("operator", "t-1"), await shared.task("t-1"), await archive.audit()]).toEqual([
      [],
      undefined,
      [],
    ]);
    assess({}, { task: "t-1", scope: "operator" });
    expect(ids(book.chain("operator", "t-2")?.chain)).toBe("t-2:1 t-2:2 t-2:3");
    expect(plan("t-2:1").body.plan.outcome).toBe("consult");
  });

  test("cannot be made to run in a circle", () => {
    const { book, assess } = challenged();
    book.forget(CHAT.chat, "t-1");
    assess({ follows: "t-2:1" });
    expect(book.chain(CHAT, "t-1:1")?.chain).toHaveLength(4);
  });
});

describe("a write", () => {
  test("rolls back with its caller's transaction, and so does the task index", async () => {
    const { db, book, assess, shared } = openDesk();
    const abandon = () =>
      db.transaction(() => {
        assess();
        throw new Error("abandoned");
      });
    expect(abandon).toThrow("abandoned");
    expect([book.ofTask(CHAT, "t-1"), await shared.latestTask()]).toEqual([[], undefined]);
  });

  test("stands when what is shared cannot be reached", async () => {
    const { db, clock } = openDesk();
    const [warn, down] = [vi.fn(), () => Promise.reject(new Error("unreachable"))];
    const shared = { noteRecord: down, forgetTask: down };
    const book = createRecordBook({
      db,
      clock,
      policyFor: () => ({ mode: "standard" }),
      redact,
      shared,
      log: { ...silentLogger, warn },
    });
    book.write({ task: "t-1", record: { kind: "assessment", subject: "x" } }, { scope: CHAT, language: "en" });
    await clock.advance(0);
    expect(book.ofTask(CHAT, "t-1")).toHaveLength(1);
    expect(warn).toHaveBeenCalledWith({ task: "t-1", error: "unreachable" }, expect.any(String));
  });

  test("holds the file's write lock from its first read, so two connections never share a number", async () => {
    const folder = mkdtempSync(join(tmpdir(), "xiaren-records-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const file = join(folder, "xiaren.db");
    await memoryDatabase().$client.backup(file);
    const [one, two] = [new Sqlite(file), new Sqlite(file, { timeout: 0 })];
    one.pragma("journal_mode = wal");
    const beside = openDesk({ db: drizzle(two) });
    const interrupt = vi.fn().mockImplementationOnce(() => expect(() => beside.assess()).toThrow("locked"));
    const server = openDesk({ db: drizzle(one, { logger: { logQuery: interrupt } }) });
    expect([server.assess(), beside.assess(), server.assess()]).toEqual(["t-1:1", "t-1:2", "t-1:3"]);
    for (const connection of [one, two]) connection.close();
  });
});

test("no write or read scans or sorts a table that grows", async () => {
  const client = memoryDatabase().$client;
  const steps = new Set<string>();
  function logQuery(query: string, parameters: unknown[]) {
    const plan = client.prepare(`explain query plan ${query}`).all(...parameters) as { detail: string }[];
    for (const { detail } of plan) steps.add(detail);
  }
  const { book, shared, assess, plan, consult, conclude, validate } = openDesk({
    db: drizzle(client, { logger: { logQuery } }),
  });
  const first = assess();
  const old = conclude(first, { consultations: [consult(plan(first).id, "ash")] }).id;
  validate(old);
  const second = assess({ follows: first }, { task: "t-2" });
  conclude(plan(second).body.assessment, { supersedes: old });
  for (const scope of [CHAT, "operator"] as const) {
    for (const id of ["t-2", "t-2:1"]) book.chain(scope, id);
    await shared.usage(scope, 30);
  }
  await Promise.all([
    shared.tasks({ cursor: 2, limit: 5 }),
    shared.latestTask(),
    shared.spentToday("ou_1"),
    shared.usageOfTask("t-1"),
  ]);
  book.forget(CHAT.chat, "t-1");
  // It has a row for each service at most.
  steps.delete("SCAN last_faults");
  expect([...steps].filter((step) => !/^SEARCH|CONSTANT ROW|VALUES CLAUSE/.test(step))).toEqual([]);
  expect([...steps]).toContain("SEARCH records USING INDEX records_by_thread (task=? AND thread=?)");
});
