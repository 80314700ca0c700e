import { closeSync, existsSync, openSync, readdirSync, rmSync, truncateSync, writeFileSync, writeSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { databasePath, openDatabase } from "../../src/runtime/node/database.ts";
import { Health } from "../../src/runtime/node/health.ts";
import { createFacts } from "../../src/store/facts.ts";
import { silentLogger } from "../../src/support/log.ts";
import { cast, drafted } from "../support/scripts.ts";
import { VirtualWorld } from "../support/virtual-world.ts";
import { temporaryFolder } from "../support/world.ts";

/** The bot on a real database file. */
function watched(home = temporaryFolder()) {
  const { db, watch, close } = openDatabase(home).value;
  const w = new VirtualWorld({ script: cast({ draft: drafted("好了。") }), db });
  const health = new Health({ bot: w.bot, store: watch, owners: ["ou_owner"], clock: w.clock, log: silentLogger });
  const running = new AbortController();
  void health.watch(running.signal);
  onTestFinished(() => {
    running.abort();
    w.stop();
    close();
  });
  const told = () =>
    w.feishu.calls.filter(({ body }) => body?.receive_id === "ou_owner").map(({ body }) => body.content);
  return { w, health, told, path: databasePath(home) };
}

describe("health", () => {
  test("tells of a full disk, once to an owner, and of its end", async () => {
    const { w, health, told } = watched();
    await w.say("多少钱");
    expect(health.report()).toEqual({ ok: true });
    w.db.$client.pragma("max_page_count = 1");
    expect(() => createFacts(w.db).set("large", "x".repeat(100_000))).toThrow();
    await w.pass(30);
    expect(health.report()).toEqual({ ok: false, problem: expect.stringContaining("cannot be written") });
    expect(told()).toEqual([expect.stringContaining("腾出空间")]);
    expect(w.feishu.refusals).toEqual([]);
    w.db.$client.pragma("max_page_count = 1000000");
    await w.pass(2);
    expect(health.report()).toEqual({ ok: true });
  });

  test("tells of damage that a read meets", async () => {
    const home = temporaryFolder();
    const { db, close } = openDatabase(home).value;
    const page = db.$client.prepare("select rootpage from sqlite_master where name = 'memories'").pluck().get();
    close();
    const file = openSync(databasePath(home), "r+");
    writeSync(file, Buffer.alloc(4096, 0xff), 0, 4096, (page - 1) * 4096);
    closeSync(file);
    const { w, health, told } = watched(home);
    expect(() => w.db.$client.prepare("select * from memories").all()).toThrow();
    await w.pass(10);
    expect(health.report()).toEqual({ ok: false, problem: expect.stringContaining("damaged") });
    expect(told()).toEqual([expect.stringContaining("损坏")]);
  });

  test("tells of a file that was deleted under the bot", () => {
    const { health, path } = watched();
    rmSync(path);
    expect(health.report()).toEqual({ ok: false, problem: expect.stringContaining("deleted") });
  });

  test("counts undelivered answers, and fails from ten", async () => {
    const { w, health } = watched();
    await w.say("多少钱");
    w.feishu.switches.outage = true;
    await w.say("多少钱", 15);
    expect(health.report()).toEqual({ ok: true, problem: expect.stringContaining("1 undelivered") });
    for (let asked = 0; asked < 11; asked++) await w.say("多少钱", 1);
    expect(health.report()).toEqual({ ok: false, problem: expect.stringContaining("12 undelivered") });
    w.feishu.switches.outage = false;
    await w.pass(90);
    expect(health.report()).toEqual({ ok: true });
  });

  test("tells an owner, once, of answers that Feishu has refused for five minutes", async () => {
    const { w, told } = watched();
    await w.say("多少钱");
    w.feishu.injectFaults(({ name, body }) =>
      name === "token" || body?.receive_id === "ou_owner" ? undefined : { code: 300120 },
    );
    for (let asked = 0; asked < 10; asked++) await w.say("多少钱", 1);
    await w.pass(240);
    expect(told()).toEqual([]);
    await w.pass(180);
    expect(told()).toEqual([expect.stringContaining("10 undelivered")]);
  });
});

describe.each([
  ["empty", (path) => truncateSync(path)],
  ["missing", (path) => rmSync(path)],
])("a database that is %s where there was one", (cause, lose) => {
  test("stops the start, until a fresh one is asked for", () => {
    const home = temporaryFolder();
    const [path, folder] = [databasePath(home), dirname(databasePath(home))];
    openDatabase(home).value.close();
    // So it is as the release left it, with no marker.
    expect(readdirSync(folder)).toEqual(["xiaren.db"]);
    lose(path);
    writeFileSync(`${path}-wal`, "the last writes");
    const permit = join(folder, "start-afresh");
    for (let starts = 0; starts < 2; starts++)
      expect(openDatabase(home).error).toEqual([expect.stringMatching(`is ${cause}.*backup.*${permit}`)]);
    expect(existsSync(`${path}-wal`)).toBe(true);
    writeFileSync(permit, "");
    openDatabase(home).value.close();
    expect(readdirSync(folder)).toEqual(["xiaren.db"]);
  });
});
