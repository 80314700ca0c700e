import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { createMcpHandler } from "@modelcontextprotocol/server";
import Sqlite from "better-sqlite3";
import { describe, expect, it, onTestFinished } from "vitest";
import { packagePath } from "../../src/runtime/node/package-path.ts";
import { ALICE, APP, BOB, GROUP, type LocalFeishu, type Saying } from "../../src/sandbox/feishu/local-feishu.ts";
import { utter } from "../../src/sandbox/feishu/saying.ts";
import { webhookPost } from "../../src/sandbox/feishu/webhook.ts";
import { listen } from "../../src/sandbox/listen.ts";
import { advice, cast, drafted, JUDGING, jobOf, OGG, toolResults, unsure, using } from "../support/scripts.ts";
import { API_TOKEN, startStandIns, startWorld } from "../support/world.ts";
import { gbk } from "../tools/support/encodings.ts";
import { fixture } from "../tools/support/harness.ts";
import { ticketServer } from "../tools/support/mcp-server.mjs";
import { bundledWorker, launch, node, startOn } from "./runtimes.ts";

const QUESTION = "图片链接 403 了，怎么发到群里？";
const DONE = "【Skill执行完成】";
const PEER_TOKEN = "test-peer-token-0123456789";
const OTHER = "oc_other";
const CONSULTING = { draft: unsure(), ...JUDGING };
const PATIENTLY = { timeout: 30_000 };

const { workerd, metafile } = bundledWorker();

const taskIn = ({ text }) => /t-[0-9a-z]{10}/.exec(text)[0];
const ask = (feishu: LocalFeishu, saying: string | Saying, wanted?: string) =>
  feishu.untilReply(feishu.say(saying).id, wanted);
const consulted = (feishu: LocalFeishu, saying: string | Saying) =>
  feishu.untilReply(feishu.say(saying).id, ({ buttons }) => buttons.includes("已解决"));

/** The bot's own databases: one on Node, one for each object on Workers. Stop the runtime first. */
function databasesIn(home: string) {
  const opened = readdirSync(home, { recursive: true, encoding: "utf8" })
    .filter((name) => /(xiaren\.db|[0-9a-f]{64}\.sqlite)$/.test(name))
    .map((name) => new Sqlite(join(home, name)));
  onTestFinished(() => opened.forEach((db) => void db.close()));
  return opened;
}

const rowsIn = (databases, table: string) => databases.flatMap((db) => db.prepare(`select * from ${table}`).all());

/** Every row, but for the platform's own, where the alarm is, and the search index, which cannot be listed. */
function dump(db) {
  const tables = db.prepare("select name from sqlite_master where type = 'table'").pluck().all();
  return JSON.stringify(
    tables.map((name) => [name, /^(_cf_|(memory|knowledge)_index$)/.test(name) || rowsIn([db], name)]),
  );
}

describe.each(Object.entries({ Node: node, workerd }))("on %s", { timeout: 120_000 }, (_name, runtime) => {
  it("sums 100,000 rows beside a workbook and an encrypted file, and again after a kill", async () => {
    const code =
      'tables.map(({ rows }) => rows.reduce((sum, row) => sum + (row["金额"] ?? row["小计"] ?? 0), 0)).join("+")';
    const draft = using("run_js", { code }, (call) => drafted(toolResults(call)[0]));
    const world = await startOn(runtime, { script: cast({ draft }) });
    const rows = Array.from({ length: 100_000 }, (_, row) => `"A${row}",华东,${row}`);
    const files = [
      { name: "订单.csv", bytes: gbk(`单号,区域,金额\n${rows.join("\n")}`) },
      ...["sales.xlsx", "encrypted.xlsx"].map((name) => ({ name, bytes: fixture(name) })),
    ];
    const { text } = await ask(world.feishu, { text: "一共多少", files });
    expect(text).toContain("4999950000+1319.8+0");
    expect(text).toContain("文件已加密");
    await world.process.kill();
    await world.startAgain();
    expect((await ask(world.feishu, "再算一遍")).text).toContain("4999950000+1319.8+0");
  });

  it("runs /doctor through a kill, and finds that all works", async () => {
    const world = await startOn(runtime, { script: cast(CONSULTING), environment: { XIAREN_OWNERS: ALICE } });
    const { feishu } = world;
    const card = await feishu.untilReply(feishu.say("/doctor").id, ({ text }) =>
      /全量更新：正常.*发送文件：正常/s.test(text),
    );
    await world.process.kill();
    await world.startAgain();
    // A click is never delivered twice, and a cold start on a busy machine can outlast its 3 seconds.
    await ask(feishu, "/help");
    expect((await feishu.click(card.id, "点我")).toast.content).toContain("已收到");
    expect((await feishu.click(card.id, "提交", { form: "好" })).toast.content).toContain("已收到");
    await feishu.until(() => feishu.read(card.id).text.includes("一切正常"));
  });

  it("syncs a wiki through a kill with no message to wake it, answers from it, and removes it", async () => {
    const draft = using("search_knowledge", { query: "住宿 n29x" }, (call) =>
      drafted(`${/上限 \d+/.exec(toolResults(call)[0])} [1]`),
    );
    const world = await startOn(runtime, { script: cast({ draft }), environment: { XIAREN_OWNERS: ALICE } });
    const { feishu } = world;
    const link = feishu.wiki.addSpace({ id: "7", name: "手册", members: [ALICE] });
    for (let page = 0; page < 30; page++)
      feishu.wiki.write({ token: `p${page}`, space: "7", title: `差旅 n${page}x`, markdown: `住宿上限 ${page}00 元` });
    const reads = () => feishu.calls.filter(({ name }) => name === "document.markdown").length;
    const { id } = feishu.say(`/knowledge add ${link}`);
    await feishu.until(() => reads() >= 10);
    await world.process.kill();
    await world.startAgain();
    expect((await feishu.untilReply(id, "同步完成")).text).toContain("30 页");
    expect(reads()).toBeLessThanOrEqual(32);
    expect((await ask(feishu, { text: "住宿能报多少", from: BOB })).text).toMatch(/上限 2900.*差旅 n29x/s);
    feishu.wiki.pages.delete("p29");
    await ask(feishu, "/knowledge sync", "移除了 1 页");
    await ask(feishu, "/knowledge remove 手册", "已移除");
  });

  it("keeps a note through a kill, joins a file with its words, and reads the discussion", async () => {
    const draft = using("read_chat", {}, (call) =>
      drafted(`${call.prompt.match(/PG15|4711/g)},${toolResults(call)[0].match(/Bob: 周四/)}`),
    );
    const world = await startOn(runtime, { script: cast({ draft }) });
    const { feishu } = world;
    await ask(feishu, "/remember 生产库是 PG15", "已记入");
    await world.process.kill();
    await world.startAgain();
    await feishu.say({ text: "周四发布", from: BOB, mentions: [] }).acked;
    const first = feishu.say({ files: [{ name: "a.txt", bytes: Buffer.from("端口 4711") }] });
    await first.acked;
    const words = feishu.say("总结一下");
    const card = await feishu.untilReply(first.id, ({ buttons }) => buttons.includes("问问其他AI"));
    expect(card.text).toContain("PG15,4711,Bob: 周四");
    expect(feishu.repliesTo(words.id)).toEqual([]);
  });

  it("makes a long document and a task once, through a kill", async () => {
    const toolCalls = [
      { name: "create_doc", arguments: { title: "纪要", markdown: "一段\n\n".repeat(2500) } },
      { name: "create_task", arguments: { summary: "通知客户", due: "2099-01-01 09:00" } },
    ];
    const draft = (call) => (toolResults(call).length > 0 ? drafted("好了。") : { toolCalls });
    const world = await startOn(runtime, { script: cast({ draft, asked: '{"asked":true}' }) });
    const { feishu } = world;
    const written = () => [...feishu.madeDocuments.values()].map(({ blocks }) => blocks.length);
    feishu.injectFaults(({ name }) => (name === "document.append" && written()[0] > 0 ? "lose-reply" : undefined));
    const { id } = feishu.say("写成飞书文档，再建个任务");
    await feishu.until(() => written()[0] === 2000);
    await world.process.kill();
    feishu.injectFaults(undefined);
    await world.startAgain();
    const card = await feishu.untilReply(id, ({ buttons }) => buttons.includes("问问其他AI"));
    expect(card.text).toMatch(/\/docx\/.*\/todo\//s);
    expect([written(), feishu.madeTasks.size]).toEqual([[2500], 1]);
  });

  it("holds one person's burst over several chats to their share of the budget", async () => {
    const draft = { text: drafted("好了。"), delayMs: 2000, usage: { input: 1, output: 8000 } };
    // A call reserves and costs ¥0.08, which is all of a person's share.
    const environment = { XIAREN_DAILY_BUDGET: "0.4", XIAREN_ASSISTANT_MODEL: "priced", XIAREN_PRICES: "priced=0/10" };
    const { feishu, models } = await startOn(runtime, { script: cast({ draft }), environment });
    const ids = [GROUP, OTHER, "oc_third"].map((chat) => feishu.say({ text: "多少钱", chat }).id);
    const cards = await Promise.all(ids.map((id) => feishu.untilReply(id, ({ text }) => /好了|已经用完/.test(text))));
    expect([cards.filter(({ text }) => text.includes("好了")).length, models.calls.length]).toEqual([1, 1]);
  });

  it("consults, explains, takes a button once, and logs the task but no secret", async () => {
    const world = await startOn(runtime, { script: cast(CONSULTING) });
    const { feishu } = world;
    expect(await feishu.verifyWebhook()).toBe(true);
    expect(await (await world.request("/healthz")).json()).toMatchObject({ ok: true, transport: "webhook" });
    const said = feishu.say(`${QUESTION} ${APP.secret}`);
    const card = await feishu.untilReply(said.id, ({ buttons }) => buttons.includes("已解决"));
    expect(card.text).toContain(DONE);
    expect(card.text).toContain("综合答案");
    expect(await said.again()).toBe(true);
    expect((await ask(feishu, "/explain")).text).toContain("豆包");
    expect([feishu.refusals, world.models.refusals]).toEqual([[], []]);

    expect((await feishu.click(card.id, "已解决", { by: BOB })).toast.content).toContain("只有提问的人");
    expect((await feishu.click(card.id, "已解决")).toast.content).toContain("已记下");
    await feishu.until(() => !feishu.read(card.id).buttons.includes("已解决"));
    const records = (await world.api(`?task=${taskIn(card)}`)).state.timeline;
    expect(records.map(({ body }) => body.kind)).toEqual([
      "assessment",
      "plan",
      "consultation",
      "conclusion",
      "validation",
    ]);
    expect(feishu.repliesTo(said.id)).toHaveLength(1);
    expect(world.process.printed()).toContain(`"task":"${taskIn(card)}"`);
    expect(world.process.printed()).not.toMatch(/"level":"error"|uncaught/i);
    expect(world.process.printed() + JSON.stringify([records, world.models.calls])).not.toContain(APP.secret);
  });

  it("hears a voice message by either route, and draws a chart", async () => {
    const chart = { type: "pie", title: "占比", categories: ["甲"], series: [{ name: "量", values: [7] }] };
    const script = cast({ speech: "画个饼图", draft: using("send_chart", chart, () => drafted("画好了。")) });
    const world = await startOn(runtime, { script });
    const { feishu, models, environment } = world;
    const speak = () => ask(feishu, { direct: true, voice: { bytes: OGG, durationMs: 2000 } }, "量: 甲 7");
    expect((await speak()).text).toContain("听到：画个饼图");
    await world.process.kill();
    Object.assign(environment, {
      XIAREN_SPEECH_BASE_URL: environment.MOONSHOT_BASE_URL,
      XIAREN_SPEECH_API_KEY: environment.MOONSHOT_API_KEY,
      XIAREN_SPEECH_MODEL: "my-whisper",
    });
    await world.startAgain();
    expect((await speak()).text).toContain("听到：画个饼图");
    expect(models.calls.flatMap(({ audio, model }) => (audio ? model : []))).toEqual(["qwen3-asr-flash", "my-whisper"]);
    expect(models.refusals).toEqual([]);
  });

  it("shows two chats to the operator, and neither to the other", async () => {
    const world = await startOn(runtime, { script: cast(CONSULTING) });
    const { feishu, models } = world;
    const first = taskIn(await consulted(feishu, "青鸟项目的图片怎么发？"));
    const before = models.calls.length;
    const second = taskIn(await consulted(feishu, { text: "白鲸项目的图片怎么发？", chat: OTHER }));
    expect(JSON.stringify(models.calls.slice(before))).not.toContain("青鸟");
    expect((await ask(feishu, { text: `/explain ${first}`, chat: OTHER })).text).not.toContain("青鸟");
    expect((await ask(feishu, `/explain ${first}`)).text).toContain("青鸟");
    expect((await ask(feishu, { text: "/memory 青鸟", chat: OTHER })).text).toContain("没有找到");
    expect((await ask(feishu, "/memory 青鸟")).text).toContain(first);
    expect(feishu.calls.filter(({ path }) => path.includes("/bot/v3/info"))).toHaveLength(1);

    const client = new Client({ name: "test", version: "1" });
    onTestFinished(() => client.close());
    const requestInit = { headers: { authorization: `Bearer ${API_TOKEN}` } };
    await client.connect(new StreamableHTTPClientTransport(new URL(`${world.process.url}/mcp`), { requestInit }));
    const tool = async (name, input) =>
      (await client.callTool({ name: `majordomus_reasoning${name}`, arguments: input })).structuredContent;
    const explained = await world.api(`/explain?id=${first}`);
    expect(explained.record.body.kind).toBe("conclusion");
    expect(await tool("_explain", { id: first })).toEqual(explained);

    // Without a task's name, a record goes to the task that it refers to, whichever chat has it.
    const { record } = await tool("_record", { record: { kind: "plan", assessment: `${first}:1` } });
    expect(record.task).toBe(first);
    expect((await world.api("")).state.timeline.at(-1)).toEqual(record);
    const assessment = { kind: "assessment", subject: "灰雀", materiality: "low", confidence: "low" };
    const body = JSON.stringify({ task: "by-hand", record: assessment });
    expect((await world.request("/api/v1/reasoning/records", { method: "POST", body })).status).toBe(201);
    const all = await world.api("?task=all");
    expect(new Set(all.state.timeline.map(({ task }) => task))).toEqual(new Set([first, second, "by-hand"]));
    expect((await world.request("/api/v1/reasoning?task=t-nowhere")).status).toBe(404);
    expect((await world.api("/check")).checks).toContainEqual(
      expect.objectContaining({ name: "reviews_recorded", status: "passed" }),
    );

    const page = async (path) => (await world.request(path)).text();
    expect(await page("/cockpit")).toMatch(/灰雀.*白鲸.*青鸟/s);
    expect(await page(`/cockpit/tasks/${second}`)).toContain("白鲸");
    for (const path of ["/api/v1/reasoning", "/mcp", "/cockpit"])
      expect((await world.request(path, { headers: {} })).status).toBe(401);
  });

  it("forgets a task with every row that hangs on it", async () => {
    const world = await startOn(runtime, { script: cast(CONSULTING) });
    const { feishu } = world;
    const gone = taskIn(await consulted(feishu, "青鸟项目的图片怎么发？"));
    const kept = taskIn(await consulted(feishu, { text: "白鲸项目的图片怎么发？", chat: OTHER }));
    await ask(feishu, { text: `/forget ${gone}`, chat: OTHER }, "没有找到");
    await ask(feishu, `/forget ${gone}`, "已删除");
    expect((await world.request(`/api/v1/reasoning?task=${gone}`)).status).toBe(404);
    await world.process.kill();
    const databases = databasesIn(world.home);
    const stored = databases.map(dump).join();
    expect(stored).toContain("白鲸");
    expect(stored).not.toContain("青鸟");
    expect(rowsIn(databases, "runs").map(({ task }) => task)).toEqual([kept]);
    expect(new Set(rowsIn(databases, "markers").map(({ task }) => task))).toEqual(new Set([kept]));
  });

  it("deletes a task that is older than XIAREN_KEEP_DAYS, with its index entry, spend and export", async () => {
    const world = await startOn(runtime, { script: cast(CONSULTING), environment: { XIAREN_KEEP_DAYS: "30" } });
    const { feishu, home } = world;
    await consulted(feishu, QUESTION);
    await world.process.kill();
    const stored = databasesIn(home);
    const [{ id: task }] = rowsIn(stored, "tasks");
    for (const db of stored) {
      db.exec("update tasks set created_at = 1, state = json_set(state, '$.restedAt', 1)");
      db.exec("update outbox_posts set pending = 0");
      db.close();
    }
    const exported = join(home, "state/reasoning", task);
    if (runtime === node) {
      mkdirSync(exported);
      writeFileSync(join(exported, "0001-assessment.json"), "{}");
    }
    await world.startAgain();
    await ask(feishu, "/help");
    await expect.poll(() => world.process.printed(), PATIENTLY).toContain("old tasks were deleted");
    await expect.poll(() => existsSync(exported), PATIENTLY).toBe(false);
    await world.process.kill();
    expect(databasesIn(home).map(dump).join()).not.toContain(task);
  });

  it("runs code", async () => {
    const draft = using("run_js", { code: "2n ** 70n" }, (call) => drafted(toolResults(call)[0]));
    const { feishu } = await startOn(runtime, { script: cast({ draft }) });
    expect((await ask(feishu, "2 的 70 次方是多少？", ": ok")).text).toContain("1180591620717411303424");
  });

  it("takes an owner's decision in their direct chat, typed or clicked, and answers there", async () => {
    const closed = [];
    const tickets = await listen(createMcpHandler(() => ticketServer(closed)).fetch);
    onTestFinished(() => tickets.close());
    const draft = (call) =>
      using("mcp__tickets__close", { id: Number(/工单 (\d+)/.exec(call.prompt)[1]) }, () => drafted("处理完毕。"))(
        call,
      );
    const { feishu } = await startOn(runtime, {
      script: cast({ draft }),
      environment: { XIAREN_OWNERS: BOB },
      mcp: { mcpServers: { tickets: { url: `${tickets.url}/mcp` } } },
    });
    async function request(ticket: number, chat: string) {
      const { id } = feishu.say({ text: `关闭工单 ${ticket}`, chat });
      const card = await feishu.until(() =>
        feishu.directMessages(BOB).find(({ text }) => text.includes(`:${ticket}}`)),
      );
      return { card, run: /t-\w+\.r\d+/.exec(card.text)[0], finished: () => feishu.untilReply(id, "处理完毕") };
    }

    const clicked = await request(7, GROUP);
    await ask(feishu, { text: `/approve ${clicked.run}`, direct: true, from: ALICE }, "只有管理员");
    expect(closed).toEqual([]);
    expect((await feishu.click(clicked.card.id, "批准", { by: BOB })).toast.content).toBe("已批准。");
    await clicked.finished();

    const typed = await request(8, OTHER);
    const approval = feishu.say({ text: `/批准 ${typed.run}`, direct: true, from: BOB });
    expect((await feishu.untilReply(approval.id, "已批准")).chatId).toBe(typed.card.chatId);
    await approval.again();
    await typed.finished();
    expect(feishu.repliesTo(approval.id)).toHaveLength(1);

    const denied = await request(9, "oc_third");
    await ask(feishu, { text: `/deny ${denied.run}`, from: BOB }, "已拒绝");
    await feishu.until(() => feishu.read(denied.card.id).text.includes("已拒绝"));
    await ask(feishu, { text: "/approve t-nowhere.r1", direct: true, from: BOB }, "没有这个");
    expect(closed).toEqual([7, 8]);
  });

  it.each(["borrows", "lends"])("%s advisors as a peer", async (role) => {
    const [here, there] = [(options) => startOn(runtime, options), startWorld];
    const [startLender, startAsker] = role === "lends" ? [here, there] : [there, here];
    const script = cast({
      ...CONSULTING,
      doubao: (_call, nth) => ({ text: advice("doubao"), delayMs: nth === 1 ? 300 : 0 }),
    });
    const lender = await startLender({ script, environment: { XIAREN_PEER_TOKEN: PEER_TOKEN } });
    const { host } = new URL((lender.process ?? lender.server).url);
    const environment = { XIAREN_PEERS: `http://${PEER_TOKEN}@${host}`, XIAREN_SEND_SECONDS: "30" };
    const asker = await startAsker({ script, speakers: ["assistant"], environment });
    const card = await consulted(asker.feishu, QUESTION);
    expect(card.text).toContain(DONE);
    expect(card.text).toContain(host);
    expect(lender.models.callsTo("doubao")[0].prompt).toContain(QUESTION);
  });

  it("finishes the same card after SIGKILL in mid-consultation, with no new request", async () => {
    const doubao = (_call, nth) => (nth === 1 ? { text: "先", end: "hang" } : advice("doubao"));
    const world = await startOn(runtime, { script: cast({ ...CONSULTING, doubao }) });
    const { feishu, models } = world;
    const { id, acked } = feishu.say(QUESTION);
    const waiting = await feishu.untilReply(id, "【发送完成】");
    await acked;
    await world.process.kill();
    expect(feishu.undelivered).toBe(0);
    await world.startAgain();
    const card = await feishu.untilReply(id, ({ buttons }) => buttons.includes("已解决"));
    expect(card.id).toBe(waiting.id);
    expect(card.text).toContain("综合答案");
    expect(feishu.repliesTo(id)).toHaveLength(1);
    const [first, again] = models.callsTo("doubao");
    expect(again.prompt).toBe(first.prompt);
    expect(models.calls.filter((call) => call.who === "assistant" && jobOf(call) === "draft")).toHaveLength(1);
    expect(feishu.refusals).toEqual([]);
  });

  it("reads Chinese at the very end of an encrypted event, at every alignment", async () => {
    const world = await startOn(runtime, { script: cast({ draft: drafted("收到。") }) });
    const { feishu, models } = world;
    const text = "请原样读完这句话的最后几个汉字";
    const alignments = new Set();
    for (let shift = 0; alignments.size < 16; shift++) {
      const { event } = utter({ text, direct: true, from: `ou_person${shift + 100}` }, feishu.tenant);
      const { content, ...message } = event.message;
      const header = { event_type: "im.message.receive_v1", token: APP.verificationToken, app_id: APP.id };
      const payload = {
        schema: "2.0",
        header: { ...header, event_id: "e".repeat(shift + 1) },
        event: { sender: event.sender, message: { ...message, content } },
      };
      expect(JSON.stringify(payload)).toMatch(/汉字.{7}$/);
      alignments.add(Buffer.byteLength(JSON.stringify(payload)) % 16);
      expect((await world.request("/webhook/feishu", webhookPost(payload, Date.now()))).status).toBe(200);
      const call = await models.until(() => models.calls[shift]);
      expect(call.prompt).toContain(text);
    }
  });
});

describe("on workerd alone", { timeout: 120_000 }, () => {
  it("bundles the whole catalogue, and none of the project's Node-only sources", () => {
    const meta = readFileSync(metafile, "utf8");
    const inputs = Object.keys(JSON.parse(meta).inputs);
    const own = inputs.filter((path) => path.startsWith("src/"));
    expect(own).toContain("src/runtime/bot.ts");
    const isNodeOnly = (path) =>
      /\/node\/|^src\/(sandbox|advisors\/cli)\//.test(path) ||
      /["']node:|\bBuffer\.|\bprocess\.\w/.test(readFileSync(packagePath(path), "utf8"));
    expect(own.filter(isNodeOnly)).toEqual([]);
    expect(inputs.filter((path) => /node_modules\/(better-sqlite3|playwright-core|pino)\//.test(path))).toEqual([]);
    for (const name of readdirSync(packagePath(".ai/catalogue"))) expect(meta.includes(`-${name}"`), name).toBe(true);
  });

  it("says which advisors need Node, and takes the operator's catalogue", async () => {
    const XIAREN_CATALOGUE = "  advisors:\r\n    - id: doubao\r\n      title: 小豆\r\n";
    const environment = { XIAREN_ENABLE: "doubao-web,claude-cli", XIAREN_CATALOGUE };
    const world = await startOn(workerd, { script: cast(CONSULTING), environment });
    const { advisors } = await world.api("/advisors");
    for (const id of ["doubao-web", "claude-cli"]) {
      const reason = expect.stringMatching(/cannot host.*XIAREN_PEERS/);
      expect(advisors).toContainEqual(expect.objectContaining({ id, status: "unavailable", reason }));
    }
    expect((await ask(world.feishu, "/advisors")).text).toContain("小豆");
  });

  it.each([
    [{ XIAREN_POLL_LIMIT: "many" }, /XIAREN_POLL_LIMIT must be/],
    [{ XIAREN_ENABLE: "nobody" }, /XIAREN_ENABLE must be/],
    [{ FEISHU_APP_ID: "", FEISHU_APP_SECRET: "" }, /FEISHU_APP_ID and FEISHU_APP_SECRET are not set/],
    [
      {
        FEISHU_TRANSPORT: "websocket",
        XIAREN_MCP: { mcpServers: { files: { command: "npx" } } },
        XIAREN_CATALOGUE: "advisers: []",
      },
      /long connection needs Node.*XIAREN_MCP.*needs Node.*XIAREN_CATALOGUE/,
    ],
  ])("names the bad setting in its answer and its log: %j", async (wrong, sentence) => {
    const { home, environment } = await startStandIns({ script: cast({}) });
    const { url, printed } = await launch(workerd, home, { ...environment, ...wrong });
    const response = await fetch(`${url}/healthz`);
    expect(response.status).toBe(500);
    expect((await response.json()).error).toEqual({ code: "bad_settings", message: expect.stringMatching(sentence) });
    await expect.poll(printed, PATIENTLY).toMatch(sentence);
  });

  it("audits every chat's object, and refuses a newer database untouched", async () => {
    const world = await startOn(workerd, { script: cast(CONSULTING) });
    const { feishu } = world;
    const altered = taskIn(await consulted(feishu, QUESTION));
    const newer = taskIn(await consulted(feishu, { text: QUESTION, chat: OTHER }));
    async function change(task: string, statement: string) {
      await world.process.kill();
      const db = databasesIn(world.home).find((one) => rowsIn([one], "tasks").some(({ id }) => id === task));
      db.exec(statement);
      const rows = dump(db);
      db.close();
      await world.startAgain();
      return { path: db.name, rows };
    }

    await change(altered, "update records set body = json_set(body, '$.advisor', 'kimi') where kind = 'consultation'");
    expect((await world.api("/check")).findings).toContainEqual(expect.objectContaining({ where: `${altered}:3` }));

    const before = await change(newer, "insert into __drizzle_migrations (hash, created_at) values ('', 9e12)");
    expect(await feishu.say({ text: "/help", chat: OTHER }).acked).toBe(false);
    await expect.poll(world.process.printed, PATIENTLY).toContain("written by a newer xiaren");
    await ask(feishu, "/help");
    await world.process.kill();
    const after = databasesIn(world.home).find(({ name }) => name === before.path);
    expect(dump(after)).toBe(before.rows);
  });
});
