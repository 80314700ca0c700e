import { Hono } from "hono";
import { describe, expect, onTestFinished, test } from "vitest";
import { ALICE, BOB, GROUP } from "../../../src/sandbox/feishu/local-feishu.ts";
import { DAY, HOUR } from "../../../src/support/clock.ts";
import { silentLogger } from "../../../src/support/log.ts";
import { localDay } from "../../../src/support/time-zone.ts";
import { createCockpit } from "../../../src/surfaces/cockpit/cockpit.tsx";
import { Markdown } from "../../../src/surfaces/cockpit/markdown.tsx";
import { RELEASED_TASKS, releasedDatabase, restoreChat } from "../../fixtures/released-tasks.ts";
import { openDesk } from "../../reasoning/desk.ts";
import { advice, cast, drafted, JUDGING, json, unsure } from "../../support/scripts.ts";
import { VirtualWorld } from "../../support/virtual-world.ts";
import { TOKEN } from "./site.ts";

function open(options = {}, parts = {}) {
  const world = new VirtualWorld({ script: cast({ ...JUDGING, draft: drafted("好的。"), ...parts }), ...options });
  onTestFinished(() => world.stop());
  const { reasoning, services, names } = world.bot;
  const timeZone = options.environment?.XIAREN_TIMEZONE ?? "Asia/Shanghai";
  const { shared, clock } = services;
  const { context, chats } = reasoning;
  const cockpit = createCockpit({
    ...context,
    callees: () => [],
    chats,
    names,
    shared,
    clock,
    timeZone,
    token: TOKEN,
    log: silentLogger,
  });
  const site = new Hono().route("/cockpit", cockpit);
  /** The words of the page's main part, after `seconds`. */
  async function read(path: string, seconds = 0) {
    const headers = { authorization: `Bearer ${TOKEN}`, "accept-language": "en" };
    const response = site.request(`/cockpit${path}`, { headers });
    await world.pass(seconds);
    return (await (await response).text()).split("<main>")[1].replace(/(<[^>]+>)+/g, " ");
  }
  const outcomeOf = async (question: string) => {
    await read("/tasks");
    return (await shared.listedTask(world.task(question).id)).outcome;
  };
  return { world, read, outcomeOf };
}

describe("names", () => {
  const SCOPES = ["im:chat:read", "im:chat.members:read", "im:chat:readonly", "im:chat"];
  const lookUps = (world) => world.feishu.calls.filter(({ name }) => name.startsWith("chat.")).length;

  test("are ids with the scope to grant, until it is granted", async () => {
    const { world, read } = open();
    world.feishu.switches.withheldScopes = SCOPES;
    await world.say("你好");
    expect(await read("/tasks")).toMatch(/scope im:chat:read\..*你好 ou_alice oc_team/s);
    expect(await read("")).toContain("scope im:chat.members:read.");
    expect([await read("/tasks?q=ou_alice"), lookUps(world)]).toEqual([expect.stringContaining("你好"), 2]);
    world.feishu.switches.withheldScopes = [];
    await world.pass(60);
    expect(await read("/tasks")).toContain("你好 Alice Team");
    expect(await read("/tasks")).not.toContain("scope");
  });

  test("are kept for a week, and beyond it once the bot or the person has left", async () => {
    const { world, read } = open();
    await world.say("你好");
    await world.say({ text: "在吗", from: BOB });
    await read("/tasks");
    world.feishu.tenant.people.set(ALICE, "Alicia");
    world.feishu.tenant.people.delete(BOB);
    expect([await read("/tasks"), lookUps(world)]).toEqual([expect.stringContaining("你好 Alice Team"), 2]);
    await world.pass((7 * DAY) / 1000);
    expect(await read("/tasks")).toMatch(/在吗 Bob Team.*你好 Alicia Team/);
    world.feishu.tenant.chats.get(GROUP).hasBot = false;
    await world.pass((7 * DAY) / 1000);
    expect(await read("/tasks")).toMatch(/在吗 Bob Team.*你好 Alicia Team/);
  });

  test("of many chats come over several visits, which say so", async () => {
    const { world, read } = open();
    for (let nth = 0; nth < 21; nth++) await world.say({ text: "你好", chat: `oc_${nth}` });
    expect(await read("/tasks")).toContain("still to be fetched");
    expect(await read("/tasks")).not.toContain("still to be fetched");
  });
});

describe("a task's outcome", () => {
  test("is corrected where a second opinion caught its answer, and not where the answer was upheld", async () => {
    const verdicts = ["correct", "keep"].map((verdict) => json({ verdict, reason: "端口", answer: "5432" }));
    const { world, outcomeOf } = open(
      {},
      {
        draft: drafted("3306", { claim: "端口是 3306" }),
        compare: json({ agree: false, reason: "端口不同" }),
        conclude: (_, nth) => verdicts[nth - 1],
        doubao: advice("doubao"),
      },
    );
    const [caught, upheld] = [await world.say("默认端口是多少"), await world.say({ text: "另一个库呢", chat: "oc_2" })];
    expect([await outcomeOf(caught), await outcomeOf(upheld)]).toEqual(["corrected", "answered"]);
  });

  test("follows the newest rating, also one from the API", async () => {
    const { world, outcomeOf } = open({}, { draft: unsure() });
    const id = await world.say("图片怎么发");
    await world.click(id, "没解决");
    expect(await outcomeOf(id)).toBe("not_solved");
    await world.click(id, "已解决");
    expect(await outcomeOf(id)).toBe("solved");
    const conclusion = world.bodies(id, "validation").at(-1).conclusion;
    const record = { kind: "validation", conclusion, check: "suite", outcome: "fail" };
    await world.bot.reasoning.context.archive.write({ record }, []);
    expect(await outcomeOf(id)).toBe("not_solved");
  });

  test("is answered again, as its card is, once its correction is forgotten", async () => {
    const { world, outcomeOf } = open();
    const wrong = await world.say("这个目录能删吗");
    const correction = await world.say({ text: "不对吧", quote: world.card(wrong).id });
    expect(await outcomeOf(wrong)).toBe("corrected");
    await world.say(`/forget ${world.task(correction).id}`);
    expect(await outcomeOf(wrong)).toBe("answered");
  });

  test("is refused also for the release's refusals, which bear no mark", async () => {
    const environment = { XIAREN_ASSISTANT_MODEL: "priced", XIAREN_PRICES: "priced=0/10" };
    const draft = { text: drafted("好的。"), usage: { input: 1, output: 20_000_000 } };
    const { world, outcomeOf } = open({ environment }, { draft });
    await world.say("很贵的问题");
    const id = await world.say("再问一个");
    world.db.$client.exec(`update tasks set state = json_remove(state, '$.overBudget');
      update task_index set asker = null, words = '', outcome = null, is_stale = 1`);
    expect(await outcomeOf(id)).toBe("refused");
  });

  test("is mended when the index missed its ending", async () => {
    const { world, outcomeOf } = open({}, { draft: { end: "hang" } });
    const id = await world.say("你好");
    expect(await outcomeOf(id)).toBe("working");
    world.bot.services.shared.noteTask = () => Promise.reject(new Error("down"));
    await world.say("/stop");
    expect(await outcomeOf(id)).toBe("stopped");
  });
});

test("a day is the bot's own", async () => {
  const zone = "America/Los_Angeles";
  const { world, read } = open({ environment: { XIAREN_TIMEZONE: zone } });
  const day = localDay(world.clock.now() + DAY, zone);
  while (localDay(world.clock.now() + HOUR, zone) < day) await world.pass(3600);
  await world.say("前一天的");
  await world.pass(3600);
  await world.say("当天的");
  expect(await read(`/tasks?from=${day}&to=${day}`)).toMatch(new RegExp(`all 1 .*当天的 Alice Team ${day} 00:`));
});

test("a match far into a long message is shown, and a file is found by its name", async () => {
  const { world, read } = open();
  await world.say(`${"前情提要。".repeat(100)}死锁怎么查`);
  await world.say({ files: [{ name: "季度预算.txt", bytes: Buffer.from("1") }] }, 10);
  expect(await read("/tasks?q=死锁")).toMatch(/…[^ ]{30} 死锁 怎么查/);
  expect(await read("/tasks?q=季度")).toContain("季度 预算.txt");
});

test.each([
  ["/forget", {}, (world, id) => world.say(`/forget ${world.task(id).id}`)],
  ["XIAREN_KEEP_DAYS", { XIAREN_KEEP_DAYS: "1" }, (world) => world.pass((2 * DAY) / 1000)],
])("%s takes the words of a task without records out of the index", async (_, environment, remove) => {
  const { world, read } = open({ environment }, { draft: { end: "hang" } });
  const id = await world.say("青鸟项目的报价");
  await world.say("/stop");
  expect(await read("/tasks?q=青鸟")).toContain("stopped 1");
  await remove(world, id);
  expect(await read("/tasks?q=青鸟")).toContain("No task matches");
  expect(world.dump()).not.toContain("青鸟");
});

test("/forget leaves a task's words in no row of the index, not even in that of a challenge to it", async () => {
  const { world, read } = open();
  const id = await world.say("青鸟项目的报价");
  await world.say({ text: "不对吧", quote: world.card(id).id });
  await world.say(`/forget ${world.task(id).id}`);
  const index = JSON.stringify(world.db.$client.prepare("select * from task_index").all());
  expect([index.includes("不对吧"), index.includes("青鸟")]).toEqual([true, false]);
  expect(await read("/tasks?q=青鸟")).toContain("No task matches");
});

test.each(Object.keys(RELEASED_TASKS))("the release's task (%s) is found by its asker and its words", async (name) => {
  const { world, read } = open({ db: releasedDatabase(name) }, { draft: { end: "hang" } });
  restoreChat(name, world.feishu.tenant);
  const { id, asker, request } = world.task(RELEASED_TASKS[name].question);
  const q = encodeURIComponent(`${world.feishu.tenant.nameOf(asker)} ${request.text.slice(0, 6)}`);
  expect(await read(`/tasks?q=${q}`)).toContain(id);
  expect(await read(`/tasks/${id}`)).toContain(request.text.slice(0, 6));
});

test("/explain quotes an answer without its Markdown", async () => {
  const { world } = open({}, { draft: drafted("## 步骤\n- **先备份**\n\n| 表 | 行数 |\n|---|---|\n| orders | 12 |") });
  await world.say("怎么删表");
  expect(await world.ask("/explain")).toContain("步骤 • 先备份 表 / 行数; orders / 12;");
});

test("a task's page says what its spend leaves out", async () => {
  const { world, read } = open({ environment: { XIAREN_ASSISTANT_MODEL: "no-such-price" } });
  const id = await world.say("你好");
  expect(await read(`/tasks/${world.task(id).id}`)).toMatch(/Spend unknown.*leaves out 1 of 1 model calls/);
});

test("a search goes through an index of many stretches, either way", async () => {
  const { shared, clock } = openDesk();
  const entry = { chat: "oc_1", asker: "ou_1", startedAt: 1, status: "done", outcome: "answered" } as const;
  for (let nth = 1; nth <= 4500; nth++)
    await shared.noteTask({ ...entry, task: `${nth}`, words: nth % 500 ? "" : "死锁" });
  async function finished(pending) {
    for (let turn = 0; turn < 20; turn++) await clock.advance(0);
    return pending;
  }
  const filter = { terms: ["死锁"] };
  const around = async (place) => {
    const { tasks, hasNewer, hasOlder } = await finished(shared.findTasks(filter, { limit: 5, ...place }));
    return [hasNewer, tasks.map(({ seq }) => seq / 500).join(""), hasOlder];
  };
  expect(await around({})).toEqual([false, "98765", true]);
  expect(await around({ olderThan: 2500 })).toEqual([true, "4321", false]);
  expect(await around({ newerThan: 500 })).toEqual([true, "65432", true]);
  expect(await around({ newerThan: 3000 })).toEqual([false, "98765", true]);
  expect(await finished(shared.countTasks(filter))).toMatchObject([{ count: 9 }]);
});

test.each([
  ["- [x] a & b <i>", '<ul><li>☑ a &amp; b <span class="verbatim">&lt;i&gt;</span></li></ul>'],
  ["[a](data:text/html,b) \\*c\\*", "<p>a *c*</p>"],
  [`${">".repeat(15_000)} deep`, "deep"],
  [`**${"long ".repeat(5000)}**`, '<div class="verbatim">**long'],
])("Markdown keeps its text (%#)", (text, html) => {
  expect(String(Markdown({ text }))).toContain(html);
});

describe("/advisors", () => {
  test("gives the overview's causes and times, and none of the vendor's words", async () => {
    const refusal = (status, code) => ({ error: { status, body: { error: { code, message: "about 青鸟" } } } });
    const vendors = {
      doubao: refusal(404, "InvalidEndpointOrModel.NotFound"),
      qwen: refusal(400, "Arrearage"),
      kimi: "",
      deepseek: "",
    };
    const environment = { XIAREN_TIMEZONE: "Europe/Berlin" };
    const { world, read } = open({ environment }, { draft: unsure(), ...vendors });
    await world.say("How is a picture sent?", 120);
    const [card, overview] = [await world.ask("/advisors"), await read("")];
    expect(card).toContain("2 available, of which 2 failed last time");
    expect(card).toMatch(/Doubao.*retired.*\nQwen.*out of credit.*\nKimi · last call failed · Its reply was empty/);
    expect(overview).toContain(/It is not asked until 2026-12-01 04:0\d/.exec(card)[0]);
    expect([overview.includes("青鸟"), card.includes("青鸟")]).toEqual([true, false]);
  });

  test("says that nobody is asked once the budget has stopped consulting", async () => {
    const environment = { XIAREN_ASSISTANT_MODEL: "priced", XIAREN_PRICES: "priced=0/10" };
    const { world } = open({ environment }, { draft: { text: drafted("好。"), usage: { input: 1, output: 900_000 } } });
    expect(await world.ask("/顾问")).not.toContain("预算");
    await world.say("很贵的问题");
    expect(await world.ask("/顾问")).toContain("今天不再为你请教顾问");
  });
});

test("the overview says why a task that was not solved is a corrected answer in the chart", async () => {
  const { world, read } = open({}, { draft: unsure() });
  await world.click(await world.say("图片怎么发"), "没解决");
  expect(await read("")).toMatch(/not solved 1 .*counts as corrected, whatever became of its task.*corrected 1/);
});

test("the overview leaves out no day when the clocks have gone forward", async () => {
  const { world, read } = open({ environment: { XIAREN_TIMEZONE: "Europe/Berlin" } });
  const passUntil = (time: string) => world.pass((Date.parse(time) - world.clock.now()) / 1000);
  await passUntil("2027-03-28T12:00+02:00");
  await world.say("你好");
  await passUntil("2027-03-29T00:30+02:00");
  expect(await read("")).toMatch(/Figures for each day.* 2027-03-28 1 /);
});

test("in Chinese, a retired model is not put down to the key or the account alone", async () => {
  const doubao = { error: { status: 404, body: { error: { code: "InvalidEndpointOrModel.NotFound" } } } };
  const { world, read } = open({}, { draft: unsure(), doubao });
  await world.say("图片怎么发");
  expect(await read("?lang=zh")).toContain("密钥、账户或模型有问题 1");
  expect(await world.ask("/explain")).toContain("密钥、账户或模型有问题");
});
