// Every database in test/fixtures was written by a release, and has to open whole in every later one.
import { copyFileSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import Sqlite from "better-sqlite3";
import { describe, expect, onTestFinished, test } from "vitest";
import { viewOfTask } from "../../src/assistant/card/view.ts";
import { databasePath, openDatabase } from "../../src/runtime/node/database.ts";
import { GROUP } from "../../src/sandbox/feishu/local-feishu.ts";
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
  expect(formats).toContain("format-1");
});

describe.each(formats)("%s", (format) => {
  const records = JSON.parse(readFileSync(`test/fixtures/${format}.records.json`, "utf8"));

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

  test("gives back its records of all eight kinds, its cards, its memory and its spend", async () => {
    const { services, reasoning } = start().bot;
    const read = Object.fromEntries(
      Object.keys(records).map((task) => [task, services.book.ofTask({ chat: GROUP }, task)]),
    );
    expect(read).toEqual(records);
    expect(new Set(Object.values(read).flatMap((ofTask) => ofTask.map(({ body }) => body.kind))).size).toBe(8);
    expect(Object.keys(records).map((task) => viewOfTask(services, GROUP, task).header?.tone)).toEqual([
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
    expect(world.db.$client.prepare("select status from tasks").pluck().all()).toEqual(Array(7).fill("done"));
  });
});
