import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import Sqlite from "better-sqlite3";
import { describe, expect, it } from "vitest";
import { databasePath, openDatabase } from "../../src/runtime/node/database.ts";
import { APP } from "../../src/sandbox/feishu/local-feishu.ts";
import { DAY, HOUR } from "../../src/support/clock.ts";
import { cast, drafted, JUDGING, unsure } from "../support/scripts.ts";
import { temporaryFolder } from "../support/world.ts";
import { nextRelease } from "./packed.ts";
import { ANSWER, connected, launch, standIns, xiaren } from "./rig.ts";

async function scene(script?) {
  const parts = await standIns(script);
  const where = (env = {}, program?: string) => ({ cwd: parts.home, env: { ...parts.configured, ...env }, program });
  async function serve(...args: Parameters<typeof where>) {
    await parts.feishu.until(() => parts.feishu.longConnection.ready === 0);
    const server = launch(["serve"], where(...args));
    await server.url();
    await connected(parts.feishu);
    return server;
  }
  return { ...parts, where, serve, path: databasePath(parts.home) };
}

function query(path: string, sql: string) {
  const sqlite = new Sqlite(path);
  const values = sqlite.prepare(sql).pluck().all();
  sqlite.close();
  return values;
}

describe("a running server", () => {
  it("logs JSON lines with the task's id, and no secret or message", async () => {
    const { feishu, models, configured, serve } = await scene();
    const pasted = "sk-0123456789abcdefghijklmnopqrstuv";
    const secrets = [APP.secret, configured.XIAREN_ASSISTANT_API_KEY, configured.ARK_API_KEY];
    models.script = () => ({ error: { status: 400, body: { error: { message: `echo ${secrets.join(" ")}` } } } });
    const server = await serve({ XIAREN_LOG_LEVEL: "debug" });
    await feishu.untilReply(feishu.say(`密钥 ${pasted} 怎么用？`).id);
    const { stdout, stderr } = await server.stop("SIGTERM");
    const lines = stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(stderr).toBe("");
    expect(lines.filter(({ level, time, msg }) => !(level && Date.parse(time) && msg))).toEqual([]);
    const tasks = query(databasePath(configured.XIAREN_HOME), "select id from tasks");
    expect(lines).toContainEqual(expect.objectContaining({ task: tasks[0], detail: expect.stringContaining("echo") }));
    for (const secret of [...secrets, pasted, "怎么用", ...feishu.tenant.tokens.keys()])
      expect(stdout).not.toContain(secret);
  });

  it.each([
    ["", true],
    ["scripted=2/8", false],
  ])("with the prices %j, says at the start and in /usage that the budget is blind: %s", async (prices, isBlind) => {
    const { feishu, serve } = await scene();
    const server = await serve({ XIAREN_PRICES: prices });
    const usage = JSON.stringify(await feishu.untilReply(feishu.say("/用量").id));
    const { stdout } = await server.stop("SIGTERM");
    expect(usage).toContain("今天的用量");
    expect([stdout.includes("blind to scripted"), usage.includes("管不到 scripted")]).toEqual([isBlind, isBlind]);
  });

  it("on SIGTERM finishes the answer in hand, and exits 0", async () => {
    let answer = (_: string) => {};
    const answered = new Promise((resolve) => {
      answer = resolve;
    });
    const { feishu, models, serve } = await scene(() => answered);
    const server = await serve();
    const { id } = feishu.say("怎么做？");
    await models.until(() => models.calls.length);
    const ended = server.stop("SIGTERM");
    await server.prints(/"stopping"/);
    answer(drafted(ANSWER));
    expect((await ended).code).toBe(0);
    expect(feishu.repliesTo(id)).toMatchObject([{ text: expect.stringContaining(ANSWER), streaming: false }]);
  });

  it("leaves a long consultation to the next start, which finishes the same card", async () => {
    const doubao = (_, nth) => (nth === 1 ? { end: "hang" } : "1. 改用 b64_json\n2. 解码后上传\n3. 用 image_key 发送");
    const { feishu, models, serve } = await scene(cast({ ...JUDGING, draft: unsure(), doubao }));
    const server = await serve();
    const { id } = feishu.say("图片为什么发不出去？");
    await models.until(() => models.callsTo("doubao").length);
    expect((await server.stop("SIGTERM")).code).toBe(0);
    const [card] = feishu.repliesTo(id);
    expect(card.text).not.toContain("综合答案");
    await serve();
    await feishu.untilReply(id, "综合答案");
    expect(feishu.repliesTo(id).map(({ id }) => id)).toEqual([card.id]);
  });

  it("keeps a second process off its folder, until it is killed", async () => {
    const { home, feishu, where, serve } = await scene();
    const server = await serve();
    const second = await xiaren(["start"], where());
    expect([second.code, second.output]).toEqual([1, expect.stringContaining(`already running on ${home}`)]);
    expect(feishu.longConnection.opened).toBe(1);
    await server.stop("SIGKILL");
    await serve();
    await feishu.untilReply(feishu.say("怎么做？").id, ANSWER);
  });

  it("shows the connection in /healthz, and calls nobody for it", async () => {
    const { feishu, serve } = await scene();
    const server = await serve();
    const health = async () => {
      const response = await fetch(`${await server.url()}/healthz`);
      return { status: response.status, ...(await response.json()) };
    };
    await feishu.until(() => feishu.calls.some(({ name }) => name === "bot.info"));
    const calls = feishu.calls.length;
    expect(await health()).toEqual({ status: 200, ok: true, transport: "websocket", connection: "connected", open: 0 });
    expect(feishu.calls).toHaveLength(calls);
    feishu.switches.endpointCode = 514;
    feishu.longConnection.drop();
    await server.prints(/connection is down/);
    expect(await health()).toMatchObject({ status: 503, connection: "reconnecting", problem: expect.any(String) });
  });

  it("prunes inbox rows that Feishu can no longer repeat", async () => {
    const { home, path, serve } = await scene();
    const { db, close } = openDatabase(home).value;
    const insert = db.$client.prepare("insert into inbox (key, received_at) values (?, ?)");
    insert.run("old", Date.now() - 2 * DAY);
    insert.run("recent", Date.now() - 8 * HOUR);
    close();
    await serve();
    expect(query(path, "select key from inbox")).toEqual(["recent"]);
  });
});

describe("a start that is refused", () => {
  it.each([
    [{ PORT: "http", XIAREN_MODE: "quick" }, /^XIAREN_MODE must be one of .*\nPORT must be .*\n$/],
    [{ FEISHU_APP_SECRET: "" }, /^FEISHU_APP_SECRET is missing.*\n$/],
    [{ ARK_BASE_URL: "ark" }, /^ARK_BASE_URL must be .*\n$/],
    [{ XIAREN_ENABLE: "nobody" }, /^XIAREN_ENABLE must be advisor ids.*\n$/],
    [{ XIAREN_HOME: "file/data" }, /^The data folder .* Set XIAREN_HOME .*\n$/],
  ])("names the setting in %j", async (env, sentences) => {
    const { home, feishu, where } = await scene();
    writeFileSync(join(home, "file"), "");
    const { code, output } = await xiaren(["start"], where(env));
    expect([code, output, feishu.calls]).toEqual([1, expect.stringMatching(sentences), []]);
  });

  it("names a port that is taken", async () => {
    const { feishu, where } = await scene();
    const { code, output } = await xiaren(["start"], where({ PORT: new URL(feishu.url).port }));
    expect([code, output]).toEqual([1, expect.stringMatching(/^Port \d+ is in use.*\n$/)]);
  });

  it("leaves alone a file that is no database", async () => {
    const { path, where } = await scene();
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, "notes ".repeat(100));
    const { code, output } = await xiaren(["start"], where());
    expect([code, output]).toEqual([1, expect.stringMatching(/^The database .* restore a backup\.\n$/)]);
    expect(readFileSync(path, "utf8")).toBe("notes ".repeat(100));
  });
});

describe("an upgrade", () => {
  it("waits for the old server, takes a snapshot, and cannot be undone by accident", async () => {
    const { feishu, path, where, serve } = await scene();
    const { program, format } = nextRelease("create table later (id integer);");
    const snapshot = `${path}.format-${format}.snapshot`;
    const hasTable = (file) => query(file, "select 1 from sqlite_master where name = 'later'").length > 0;
    const old = await serve();
    await feishu.untilReply(feishu.say("怎么做？").id, ANSWER);

    const beside = await xiaren(["reasoning", "advisors"], where({}, program));
    expect([beside.code, beside.stderr]).toEqual([1, expect.stringContaining("An older xiaren is running")]);
    expect([hasTable(path), existsSync(snapshot)]).toEqual([false, false]);

    await old.stop("SIGTERM");
    const newer = await serve({}, program);
    expect([hasTable(path), hasTable(snapshot)]).toEqual([true, false]);
    expect(query(snapshot, "select id from tasks")).toHaveLength(1);

    const expectRefusal = async (files: string[]) => {
      const before = files.map((file) => readFileSync(file));
      const { code, stderr } = await xiaren(["start"], where());
      expect([code, stderr]).toEqual([1, expect.stringContaining("written by a newer xiaren")]);
      expect(files.map((file, index) => readFileSync(file).equals(before[index]))).not.toContain(false);
    };
    await newer.stop("SIGKILL");
    await expectRefusal([path, `${path}-wal`]);
    await (await serve({}, program)).stop("SIGTERM");
    expect(existsSync(`${path}-wal`)).toBe(false);
    await expectRefusal([path]);

    copyFileSync(snapshot, path);
    await serve();
    await feishu.untilReply(feishu.say("再来一次？").id, ANSWER);
    expect(query(path, "select id from tasks")).toHaveLength(2);
  }, 120_000);

  it("leaves the database as it was when a migration fails", async () => {
    const home = temporaryFolder();
    openDatabase(home).value.close();
    const { program } = nextRelease(
      "create table later (id integer);--> statement-breakpoint\nselect nothing from nowhere;",
    );
    const { code } = await xiaren(["reasoning", "advisors"], { cwd: home, env: { XIAREN_HOME: home }, program });
    expect(code).toBe(1);
    expect(query(databasePath(home), "select name from sqlite_master")).not.toContain("later");
  });

  it("lets several commands meet a new data folder at once", async () => {
    const home = temporaryFolder();
    const runs = [1, 2, 3, 4].map(() => xiaren(["reasoning", "advisors"], { cwd: home, env: { XIAREN_HOME: home } }));
    expect((await Promise.all(runs)).map(({ code, stderr }) => [code, stderr])).toEqual(Array(4).fill([0, ""]));
  });
});
