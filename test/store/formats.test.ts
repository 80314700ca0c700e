// Every database in test/fixtures was written by a release, and has to open whole in every later one.
import { copyFileSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import Sqlite from "better-sqlite3";
import { describe, expect, onTestFinished, test } from "vitest";
import { viewOfTask } from "../../src/assistant/card/view.ts";
import { databasePath, openDatabase } from "../../src/runtime/node/database.ts";
import { GROUP } from "../../src/sandbox/feishu/local-feishu.ts";
import { searchPages } from "../../src/store/knowledge/search.ts";
import { MINUTE } from "../../src/support/clock.ts";
import { ticketTool } from "../fixtures/ticket-tool.ts";
import { cast, drafted, JUDGING, json } from "../support/scripts.ts";
import { VirtualWorld } from "../support/virtual-world.ts";
import { temporaryFolder } from "../support/world.ts";

const formats = readdirSync("test/fixtures").flatMap((file) => /^(format-\d+)\.db$/.exec(file)?.[1] ?? []);

function rowCounts(sqlite) {
  const tables = sqlite.prepare(
    "select name from pragma_table_list where schema = 'main' and type = 'table' and name not in ('sqlite_schema', '__drizzle_migrations')",
  );
  return Object.fromEntries(
    tables
      .pluck()
      .all()
      .map((name) => [name, sqlite.prepare(`select count(*) from "${name}"`).pluck().get()]),
  );
}

test("there is a fixture", () => {
  expect(formats).toEqual(expect.arrayContaining(["format-1", "format-2"]));
});

describe.each(formats)("%s", (format) => {
  const records = JSON.parse(readFileSync(`test/fixtures/${format}.records.json`, "utf8"));
  const groupsTasks = (services) => Object.keys(records).filter((task) => services.tasks.get({ chat: GROUP }, task));

  function open() {
    const home = temporaryFolder();
    mkdirSync(dirname(databasePath(home)), { recursive: true });
    copyFileSync(`test/fixtures/${format}.db`, databasePath(home));
    const { db, close } = openDatabase(home).value;
    onTestFinished(close);
    return db;
  }

  function start() {
    const script = cast({
      ...JUDGING,
      draft: drafted("好了。"),
      compare: json({ agree: true, reason: "相同" }),
      weigh: json({ outcome: "都不对", favours: "neither" }),
    });
    const world = new VirtualWorld({
      db: open(),
      script,
      tools: [ticketTool],
      environment: { XIAREN_OWNERS: "ou_owner" },
    });
    onTestFinished(() => world.stop());
    return world;
  }

  test("keeps every row", () => {
    const written = rowCounts(new Sqlite(readFileSync(`test/fixtures/${format}.db`)));
    const { $client: sqlite } = open();
    expect(written.records).toBe(Object.values(records).flat().length);
    expect(rowCounts(sqlite)).toMatchObject(written);
    expect([sqlite.pragma("integrity_check", { simple: true }), sqlite.pragma("foreign_key_check")]).toEqual([
      "ok",
      [],
    ]);
  });

  test("gives back its records of eight kinds, its cards, its memory and its spend", async () => {
    const { services, reasoning } = start().bot;
    const read = Object.fromEntries(Object.keys(records).map((task) => [task, services.book.ofTask("operator", task)]));
    expect(read).toEqual(records);
    const kinds = new Set(Object.values(read).flatMap((ofTask) => ofTask.map(({ body }) => body.kind)));
    expect(kinds.size).toBe(8);
    expect(groupsTasks(services).map((task) => viewOfTask(services, GROUP, task).header?.tone)).toEqual([
      undefined,
      "green",
      "green",
      "orange",
      "orange",
      "blue",
    ]);
    expect(services.memory.search(GROUP, "周会", 20).map(({ kind }) => kind)).toEqual(
      expect.arrayContaining(["reply", "conclusion", "retrospective"]),
    );
    expect((await services.shared.spentToday("ou_b")).user).toBeGreaterThan(0);
    expect(await reasoning.context.archive.audit()).toEqual([]);
  });

  test("finishes the work that it left open", async () => {
    const world = start();
    const [, , , disputed, guarded] = Object.keys(records);
    await world.pass(10);
    const message = { type: "message", chat: GROUP, direct: true, mentions: [], attachments: [] };
    const parent = world.bot.services.tasks.get("operator", disputed).originId;
    await world.bot.receive({ ...message, id: "om_evidence", sender: "ou_d", text: "两个都不对", parent });
    await world.bot.receive({ ...message, id: "om_approval", sender: "ou_owner", text: `/approve ${guarded}.r1` });
    await world.pass(10);
    expect(world.db.$client.prepare("select status from tasks").pluck().all()).toEqual(
      Array(Object.keys(records).length + 1).fill("done"),
    );
  });

  if (format === "format-1") return;

  test("gives back a chat's notes, settings, tables and charts, and ends a second opinion that was under way", async () => {
    const world = start();
    const { services } = world.bot;
    const chat = "oc_direct_owner";
    expect(services.notes.ofChat(chat)).toMatchObject([{ text: "生产库是 PG15", author: "ou_owner" }]);
    expect(services.policies.policyFor(chat).confidenceThreshold).toBe(0.6);
    expect(services.tables.find(chat, "ou_owner", 1)).toMatchObject({ name: "表.csv", columns: ["区", "金额"] });
    const { id } = services.tasks.latestOf(chat, "ou_owner");
    await world.pass(10);
    expect(services.book.ofTask({ chat }, id).at(-1).body).toMatchObject({ kind: "second_opinion", agree: true });
    expect(viewOfTask(services, chat, id).blocks).toContainEqual(
      expect.objectContaining({ chart: expect.objectContaining({ categories: ["东", "西"] }) }),
    );
  });

  test("finds the pages of its wiki, and sends a reminder that was waiting", async () => {
    const world = start();
    const chat = "oc_direct_owner";
    expect(searchPages(world.db, chat, "住宿上限", 5)).toMatchObject([
      { title: "差旅制度", passages: [{ text: "每晚上限 600 元。" }] },
    ]);
    const reminders = () => world.feishu.directMessages("ou_owner").filter(({ text }) => text.includes("写日报"));
    await world.pass(10);
    expect(reminders()).toEqual([]);
    world.clock.step(30 * MINUTE);
    await world.pass(40);
    expect(reminders()).toHaveLength(1);
  });
});
