// What the cockpit's overview and /metrics are told, where time or an exact order matters.
import { Hono } from "hono";
import { describe, expect, test } from "vitest";
import { createApp } from "../../src/runtime/app.ts";
import { parseSettings } from "../../src/settings/settings.ts";
import { exposition } from "../../src/surfaces/metrics/exposition.ts";
import { RELEASED_TASKS, releasedDatabase } from "../fixtures/released-tasks.ts";
import { cast, drafted, JUDGING, json, toolResults, unsure } from "../support/scripts.ts";
import { VirtualWorld } from "../support/virtual-world.ts";

const TOKEN = "0123456789abcdef";
const refusal = (status: number) => ({ error: { status, body: { error: { message: "said the vendor" } } } });
const worldOf = (parts, options = {}) => new VirtualWorld({ script: cast({ ...JUDGING, ...parts }), ...options });
const faults = async (w) => (await w.bot.services.shared.lastFaults()).map(({ role, kind }) => `${role} ${kind}`);

function request(w, path: string, init = { headers: { authorization: `Bearer ${TOKEN}` } }) {
  const environment = { ...w.models.environment(w.options.speakers), ...w.options.environment };
  const settings = parseSettings({ ...environment, XIAREN_API_TOKEN: TOKEN }).value;
  const { context, chats } = w.bot.reasoning;
  return createApp({ ...w.bot.services, settings, context, chats, names: async () => [], webhook: new Hono() }).request(
    path,
    init,
  );
}

async function textOf(w, path = "/cockpit?lang=en") {
  const response = await request(w, path);
  expect(response.status).toBe(200);
  const html = await response.text();
  return html.slice(html.indexOf("<main")).replace(/(<[^>]*>)+/g, "|");
}

describe("a fault", () => {
  test("outlasts the rest and a restart, and loses the vendor's words with its task", async () => {
    const w = worldOf({ draft: unsure(), doubao: refusal(402) });
    const id = await w.say("为什么打不开", 60);
    await w.pass(3600);
    await w.crash();
    expect(await textOf(w)).toMatch(/last call failed\|doubao · api\|The account is out of credit.*said the vendor/);
    await w.ask(`/forget ${w.task(id).id}`);
    const shown = await textOf(w);
    expect(shown).toContain("out of credit");
    expect(shown).not.toMatch(/said the vendor|Open the task/);
  });

  test("is looked for, and nothing is written, while calls succeed", async () => {
    const w = worldOf({ draft: unsure() });
    const statements: string[] = [];
    const { prepare } = w.db.$client;
    w.db.$client.prepare = (sql) => statements.push(sql) && prepare.call(w.db.$client, sql);
    await w.say("为什么打不开", 60);
    const verbs = statements.filter((sql) => sql.includes("last_faults")).map((sql) => sql.split(" ")[0]);
    expect(verbs).toEqual(["select"]);
  });

  test.each([
    ["an empty reply", "", "assistant empty"],
    ["silence", { end: "hang" }, "assistant timeout"],
    ["no connection", { unreachable: true }, "assistant unreachable"],
  ])("of the assistant is told for %s", async (_, draft, expected) => {
    const w = worldOf({ draft }, { speakers: ["assistant"] });
    await w.say("你好", 200);
    expect(await faults(w)).toEqual([expected]);
  });

  test("is not made of a stopped draft, or of silence after sending a file", async () => {
    const sending = { toolCalls: [{ name: "send_file", arguments: { name: "a.txt", content: "a" } }] };
    const w = worldOf({
      draft: (call, nth) => (nth === 1 ? { end: "hang" } : toolResults(call).length ? "" : sending),
    });
    await w.say("你好");
    await w.say("/stop");
    expect(await faults(w)).toEqual([]);
    await w.say("发个文件");
    expect([toolResults(w.jobs("draft").at(-1))[0], await faults(w)]).toEqual([expect.stringContaining(": ok"), []]);
  });

  test("of the assistant's usual vendor shows though a stand-by answers, and goes with its setting", async () => {
    const w = worldOf({ deepseek: refusal(402), doubao: drafted("好。") }, { speakers: ["doubao", "deepseek"] });
    expect(await w.ask("你好")).toBe("好。");
    expect(await textOf(w)).toMatch(/Assistant\|last call failed\|deepseek\/.*Top up the account of DEEPSEEK_API_KEY/);
    w.options.speakers = ["doubao"];
    expect(await textOf(w)).not.toContain("last call failed");
  });
});

test("an advisor that the runtime cannot host is shown as a problem only if it was asked for", async () => {
  const w = worldOf({}, { environment: { XIAREN_ENABLE: "kimi-web" } });
  expect((await textOf(w)).match(/(?<=\|unavailable\|)\S+/g)).toEqual(["kimi-web"]);
  const down = (await (await request(w, "/metrics")).text()).match(/^xiaren_advisor_available.* 0$/gm);
  expect(down).toEqual(['xiaren_advisor_available{advisor="kimi-web"} 0']);
});

describe("an answer's rating", () => {
  const ratings = async (w) => (await w.bot.services.shared.statistics(30)).ratings.map(({ rating }) => rating);
  const concluding = (verdict: string) => json({ verdict, reason: "查过了", answer: "复核后的答案。" });

  test.each([
    ["keep", ["/unsolved"], ["not_solved"]],
    ["keep", ["/unsolved", "/solved"], ["solved"]],
    ["correct", ["/unsolved", "/solved"], ["corrected"]],
    ["undecided", ["/unsolved", "/solved"], ["not_solved"]],
    ["keep", ["不对，你错了"], ["upheld"]],
    ["keep", ["/solved", "不对，你错了"], ["solved"]],
    ["correct", ["/solved", "不对，你错了"], ["corrected"]],
    ["undecided", ["不对，你错了"], []],
  ])("with the verdict %s, after %j", async (verdict, steps, expected) => {
    const draft = (_, nth) => drafted("是 5432。", { user_challenge: nth > 1 });
    const w = worldOf({ draft, conclude: concluding(verdict) });
    await w.say("默认端口是多少");
    for (const step of steps) await w.say(step, 60);
    expect(await ratings(w)).toEqual(expected);
  });

  test.each(Object.keys(RELEASED_TASKS).slice(-8))("is not guessed for the release's task: %s", async (name) => {
    const w = worldOf({}, { db: releasedDatabase(name) });
    const { ratings, tasks } = await w.bot.services.shared.statistics(30);
    const indexed = w.db.$client.prepare("select count(*) from task_index where round > 0").pluck().get();
    w.stop();
    expect([ratings, tasks]).toEqual([[], indexed]);
  });
});

test("no confidence is shown, in a record's fields or in the chat, where none was stated", async () => {
  const w = worldOf({ draft: "是 5432。" });
  const id = await w.say("默认端口是多少");
  const page = await textOf(w, `/cockpit/tasks/${w.task(id).id}`);
  expect([page, w.shown(id), await w.ask("/explain"), await w.ask("/status")].join()).not.toContain("把握");
});

test("the budget shows what calls under way hold, and what it cannot count", async () => {
  const w = worldOf({ draft: (_, nth) => (nth === 1 ? drafted("好。") : { text: "我想想", end: "hang" }) });
  await w.say("你好");
  expect(await textOf(w)).toMatch(/want of a price: 1\. The budget does not limit them/);
  w.options.environment = { XIAREN_PRICES: "scripted=1000/1000" };
  await w.crash();
  await w.say("再想想");
  expect(await textOf(w)).toMatch(/Spent\|¥0\.00\|Held for calls under way\|¥[1-9]/);
  await w.say("/stop");
  expect(await textOf(w)).toMatch(/under way\|¥0\.00.*counted by estimate.*The assistant and search/);
});

describe("/metrics", () => {
  test("has these names, and answers only a GET with the token", async () => {
    const w = worldOf({ draft: unsure() });
    await w.say("为什么打不开", 60);
    const response = await request(w, "/metrics");
    const text = await response.text();
    expect(response.headers.get("content-type")).toContain("version=0.0.4");
    expect(text.match(/(?<=# TYPE xiaren_).*/g)).toEqual([
      "tasks_total counter",
      "consultations_total counter",
      "consultation_duration_seconds summary",
      "verdicts_total counter",
      "advisor_available gauge",
      "consecutive_failures gauge",
      "model_calls_total counter",
      "unpriced_calls_total counter",
      "tokens_total counter",
      "spend_yuan_total counter",
      "budget_limit_yuan gauge",
      "budget_spent_yuan gauge",
      "budget_held_yuan gauge",
      "budget_stopped gauge",
    ]);
    expect(text).toContain('xiaren_verdicts_total{trigger="low_confidence",verdict="correct"} 1\n');
    const posted = await request(w, "/metrics", { method: "POST", headers: { authorization: `Bearer ${TOKEN}` } });
    const wrong = await request(w, "/metrics", { headers: { authorization: "Bearer wrong" } });
    expect([posted.status, wrong.status]).toEqual([405, 401]);
  });

  test("has counters that neither time nor forgetting lowers", async () => {
    const w = worldOf({ draft: unsure() });
    const id = await w.say("为什么打不开", 60);
    const counters = async () => (await (await request(w, "/metrics")).text()).match(/^xiaren_\w+_total.*/gm);
    const before = await counters();
    await w.ask(`/forget ${w.task(id).id}`);
    w.clockErrorMs = 40 * 86_400_000;
    expect([await counters(), before]).toEqual([before, expect.arrayContaining(["xiaren_tasks_total 1"])]);
    await w.say("还是打不开", 60);
    const doubled = ['xiaren_consultations_total{advisor="doubao",status="completed"} 2', "xiaren_tasks_total 2"];
    expect(await counters()).toEqual(expect.arrayContaining(doubled));
  });

  test("counts a task that the budget refuses", async () => {
    const w = worldOf({}, { environment: { XIAREN_DAILY_BUDGET: "0" } });
    await w.say("你好");
    expect(await (await request(w, "/metrics")).text()).toMatch(/tasks_total 1\n.*\{purpose="answering"\} 1\n/s);
  });

  test("keeps a label's value inside its quotes", () => {
    const samples = [{ labels: { model: 'a"b\\c\nd' }, value: 1 }];
    expect(exposition([{ name: "m", type: "gauge", help: "h", samples }])).toContain('m{model="a\\"b\\\\c\\nd"} 1\n');
  });
});
