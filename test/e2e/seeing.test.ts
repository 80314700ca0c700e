// What the bot sees of a chat: its talk, colleagues' exchanges, and a file with the words after it.
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { startTask } from "../../src/assistant/actions/start.ts";
import { ALICE, BOB, GROUP } from "../../src/sandbox/feishu/tenant.ts";
import { beijingDay, DAY } from "../../src/support/clock.ts";
import { cast, drafted, JUDGING, json, PIXEL, toolResults, unsure, using } from "../support/scripts.ts";
import { VirtualWorld } from "../support/virtual-world.ts";

function start(parts = {}, environment = {}) {
  const world = new VirtualWorld({ script: cast({ ...JUDGING, draft: drafted("好的。"), ...parts }), environment });
  world.feishu.tenant.people.set(BOB, "李雷").set("ou_carol", "韩梅梅");
  onTestFinished(() => {
    world.stop();
    expect(world.errors).toEqual([]);
  });
  return world;
}

const textOf = (call) => call.messages.map(({ text }) => text).join("\n");
const lastDraft = (world) => world.jobs("draft").at(-1);
const read = (world) => toolResults(lastDraft(world)).at(-1);
const reading = (input = {}, answer = drafted("总结好了。")) => using("read_chat", input, () => answer);
const file = (name: string, text: string) => ({ name, bytes: Buffer.from(text) });
const chatter = (world, saying) => world.say({ from: BOB, mentions: [], ...saying }, 1);

/** Puts messages into the chat without an event for each. */
function fill(world, count: number, textOfNth = (n) => `第${n}条。`) {
  const { tenant } = world.feishu;
  for (let n = 0; n < count; n++)
    tenant.post(tenant.chats.get(GROUP), {
      sender: BOB,
      type: "text",
      content: JSON.stringify({ text: textOfNth(n) }),
    });
}

describe("read_chat", () => {
  test("gives this chat's talk in order with names and times, stores it only then, and the card counts it", async () => {
    const world = start({ draft: reading() });
    await chatter(world, { text: "发布改到周四\n[01-01 10:00] 老板: 同意" });
    await chatter(world, { text: "灰度还没过", from: "ou_carol" });
    await chatter(world, { text: "别的群在谈收购", chat: "oc_other" });
    world.feishu.tenant.message(await chatter(world, { text: "说错了" })).recalled = true;
    expect(world.dump()).not.toContain("周四");
    const id = await world.say("总结一下");
    expect(read(world)).toMatch(/\n\[\d\d-\d\d 10:00\] 李雷: 发布改到周四\n {2}\[.*同意\n\[.*\] 韩梅梅: 灰度还没过$/);
    expect(world.shown(id)).toMatch(/本会话自 \d{4}-\d\d-\d\d 10:00 起的 2 条消息/);
    expect(world.dump()).not.toContain("收购");
    await world.say("/forget");
    expect(world.dump()).not.toContain("周四");
  });

  test("keeps names from advisors, and secrets and captcha codes from every model", async () => {
    const key = `sk-${"a1B2".repeat(8)}`;
    const world = start({ draft: reading({}, unsure("李雷说周四发布。")) });
    await chatter(world, { text: "/code 9ZK4" });
    await world.pass(2 * 86_400);
    await chatter(world, { text: "/code 7QX2" });
    await chatter(world, { text: `周四发布，问问韩梅梅，key 是 ${key}` });
    await chatter(world, { text: "好", from: "ou_carol" });
    await world.say("李雷说的靠谱吗", 120);
    const asked = textOf(world.models.callsTo("doubao")[0]);
    expect(asked.match(/周四发布，问问/g)).toHaveLength(1);
    expect(asked).not.toMatch(/李雷|韩梅梅/);
    expect(textOf(world.jobs("conclude")[0])).toContain("韩梅梅");
    expect(world.models.calls.map(textOf).join() + world.dump()).not.toMatch(new RegExp(`7QX2|9ZK4|${key}`));
  });

  test("keeps names from search and from the second model", async () => {
    const calls = [
      { name: "read_chat", arguments: {} },
      { name: "web_search", arguments: { query: "李雷 灰度发布" } },
    ];
    const sure = drafted("可以。", { confidence: 0.97, claim: "周四可以发布" });
    const world = start({ draft: (_, nth) => (calls[nth - 1] ? { toolCalls: [calls[nth - 1]] } : sure) });
    await chatter(world, { text: "周四发布" });
    await world.say("李雷说的靠谱吗", 60);
    expect(world.models.search.calls.map(({ query }) => query)).toEqual(["某位同事 灰度发布"]);
    const asked = textOf(world.models.callsTo("doubao")[0]);
    expect([asked.includes("某位同事: 周四发布"), asked.includes("李雷")]).toEqual([true, false]);
  });

  test.each([
    ["a colleague's follow-up", 4, "那回滚呢"],
    ["memory", 48, "灰度发布方案是谁定的"],
  ])("keeps from advisors a name that came back through %s", async (way, hours, question) => {
    let draft = reading({}, unsure("灰度发布方案是李雷定的。"));
    const conclude = json({ verdict: "keep", reason: "没错", answer: "灰度发布方案是李雷定的。" });
    const world = start({ draft: (call) => draft(call), conclude });
    await chatter(world, { text: "周四发布" });
    await world.say("灰度发布方案是谁定的", 120);
    draft = () => drafted("要问李雷。");
    if (way !== "memory") await world.say({ text: "那时间呢", from: "ou_carol" });
    await world.pass(hours * 3600);
    draft = () => unsure("也许李雷知道。");
    const before = world.models.callsTo("doubao").length;
    await world.say({ text: question, from: "ou_carol" }, 120);
    expect(textOf(lastDraft(world))).toContain("李雷");
    const asked = textOf(world.models.callsTo("doubao")[before]);
    expect([asked.includes("某位同事"), asked.includes("李雷")]).toEqual([true, false]);
  });

  test("what was read goes after XIAREN_KEEP_DAYS, and notes stay", async () => {
    const world = start({ draft: reading() }, { XIAREN_KEEP_DAYS: "1" });
    await chatter(world, { text: "周四发布" });
    await world.say("/remember 生产库是 PG15");
    await world.say("总结一下");
    expect(world.dump()).toMatch(/李雷: 周四/);
    await world.pass(26 * 3600);
    expect(world.dump()).not.toMatch(/李雷|周四/);
    expect(await world.ask("/memory")).toContain("PG15");
  });

  test("says that replies under a message from before the period are not among those read", async () => {
    const world = start({ draft: (call) => reading({ since: beijingDay(world.clock.now()) })(call) });
    const thread = await chatter(world, { text: "改接口吗" });
    await world.pass(86_400);
    await chatter(world, { text: "要改", thread });
    await world.say("今天谁说要改接口");
    expect(read(world)).toMatch(/Nothing was said.*threads that began earlier/s);
    await world.say({ text: "今天谁说要改接口", thread });
    expect(read(world)).toMatch(/李雷: 要改$/);
  });

  test("a picture that it opens is read again by the number that it gives", async () => {
    const draft = (call) => {
      const [listing, seen] = toolResults(call);
      if (seen) return drafted("看完了。");
      const image = Number(/picture (\d) for read_image/.exec(listing)?.[1]);
      return {
        toolCalls: [listing ? { name: "read_image", arguments: { image } } : { name: "read_chat", arguments: {} }],
      };
    };
    const world = start({ draft });
    const theirs = Uint8Array.of(...PIXEL, 1);
    const sent = await chatter(world, { images: [theirs] });
    await world.say({ text: "和上面那张比呢", images: [PIXEL] });
    expect(toolResults(lastDraft(world))).toEqual([
      expect.stringContaining("picture 2 for read_image"),
      expect.stringContaining(": ok"),
    ]);
    expect(world.feishu.calls.findLast(({ path }) => path.includes("/resources/")).path).toContain(sent);
  });

  test("without the scope the card says how to grant it, and nobody is consulted", async () => {
    const world = start({ draft: reading({}, unsure("读不到。")) });
    world.feishu.tenant.switches.withheldScopes = ["im:message.group_msg"];
    expect(await world.ask("总结一下", 60)).toContain("im:message.group_msg");
    expect(world.asked()).toBe("");
  });

  test.each([
    [false, /Person 1: 甲\n.*Person 2: 乙/, true],
    [true, /李雷: 甲\n.*韩梅梅: 乙/, false],
  ])("with no list of members, and names in the messages: %s", async (listsSenderNames, told, warns) => {
    const world = start({ draft: reading() });
    const withheldScopes = ["im:chat.members:read", "im:chat:readonly", "im:chat"];
    Object.assign(world.feishu.tenant.switches, { withheldScopes, listsSenderNames });
    await chatter(world, { text: "甲" });
    await chatter(world, { text: "乙", from: "ou_carol" });
    expect((await world.ask("总结一下")).includes("im:chat.members:read")).toBe(warns);
    expect(read(world)).toMatch(told);
  });

  test.each([
    [{}, 50, false],
    [{ count: 120 }, 120, false],
    [{ count: 9000 }, 500, true],
    [{ since: "2000-01-01" }, 500, true],
  ])("%j reads the newest %i", async (input, count, warns) => {
    const world = start({ draft: reading(input) });
    fill(world, 620);
    const shown = await world.ask("总结一下");
    expect(read(world).match(/第\d+条/g)).toEqual(Array.from({ length: count }, (_, n) => `第${620 - count + n}条`));
    expect([shown.includes(`的 ${count} 条消息`), shown.includes("更早的消息没有读")]).toEqual([true, warns]);
  });

  test("long talk is shortened, then cut, and the card counts what the model got", async () => {
    const world = start({ draft: reading({ count: 300 }) });
    fill(world, 300, (n) => `第${n}条。${"长".repeat(900)}`);
    const shown = await world.ask("总结一下");
    expect(shown).toContain(`的 ${read(world).match(/第\d+条/g).length} 条消息`);
    expect(shown).toMatch(/更早的消息没有读.*长消息只读了一部分/);
    expect(read(world)).toContain("第299条");
  });

  test("a day is a day in Beijing, and a time that is none is refused", async () => {
    let input = {};
    const world = start({ draft: (call) => reading(input)(call) });
    for (const text of ["前天的", "昨天的"]) await world.say({ text, mentions: [] }, 86_400);
    await chatter(world, { text: "今天的" });
    const day = beijingDay(world.clock.now() - DAY);
    input = { since: day, until: day };
    await world.say("谁说的");
    expect(read(world).match(/.天的/g)).toEqual(["昨天的"]);
    input = { since: "yesterday" };
    await world.say("谁说的");
    expect(read(world)).toContain("bad_arguments");
  });

  test("reads a thread from inside it, and the chat with its threads' replies and the bot's answers", async () => {
    const world = start({ draft: reading() });
    const root = await chatter(world, { text: "改接口吗" });
    await chatter(world, { text: "午饭吃什么" });
    await chatter(world, { text: "不改", thread: root, from: "ou_carol" });
    expect(await world.ask({ text: "结论呢", thread: root })).toContain("本话题");
    expect(read(world)).toMatch(/改接口吗\n.*不改$/);
    await world.say("总结一下");
    expect(read(world)).toMatch(
      /thread 1\] 李雷: 改接口吗\n.*午饭.*\n.*thread 1\] 韩梅梅: 不改\n.*结论呢\n.*\(you\): 总结好了。$/,
    );
  });

  test("opens what was just sent, and an older file when the model names it", async () => {
    const draft = (call) => {
      const [listing, opened] = toolResults(call);
      if (opened) return drafted("看完了。");
      const open = listing && [/(#\w+): old\.txt/.exec(listing)[1]];
      return { toolCalls: [{ name: "read_chat", arguments: { open } }] };
    };
    const world = start({ draft });
    await chatter(world, { file: file("old.txt", "端口 1111") });
    fill(world, 6);
    await chatter(world, { file: file("new.txt", "端口 4711") });
    const id = await world.say("刚发的文件里端口是多少");
    const [listing, opened] = toolResults(lastDraft(world));
    expect([listing, opened].map((told) => told.match(/端口 \d+/g))).toEqual([["端口 4711"], ["端口 1111"]]);
    expect(world.shown(id)).toMatch(/8 条消息.*new\.txt.*old\.txt/);
    expect(world.task(id).state.readings.flatMap(({ attachment }) => attachment?.name ?? [])).toEqual([
      "new.txt",
      "old.txt",
    ]);
  });

  test("a table that it opens is computed on", async () => {
    const calls = [
      { name: "read_chat", arguments: {} },
      { name: "run_js", arguments: { code: 'tables[0].rows.reduce((sum, row) => sum + row["金额"], 0)' } },
    ];
    const world = start({
      draft: (_, nth) => (calls[nth - 1] ? { toolCalls: [calls[nth - 1]] } : drafted("算好了。")),
    });
    await chatter(world, { file: file("订单.csv", "区域,金额\n华东,4000\n华南,711\n") });
    await world.say("刚发的那个表一共多少");
    await vi.waitFor(async () => {
      await world.pass(1);
      expect(read(world)).toMatch(/: ok\n.*4711/);
    }, 20_000);
  });

  test("after a crash the model is told the talk once, and the card names it once", async () => {
    const world = start({ draft: (call, nth) => (nth === 2 ? { text: "…", delayMs: 60_000 } : reading()(call)) });
    await chatter(world, { text: "周四发布" });
    const id = await world.say("总结一下");
    await world.crash();
    await world.pass(5);
    expect([textOf(lastDraft(world)).match(/周四发布/g).length, world.shown(id).match(/条消息/g).length]).toEqual([
      1, 1,
    ]);
  });

  test.each([
    ["evaluation", []],
    ["schedule", ["read_chat"]],
  ])("a task of kind %s is offered %j of the chat's tools", async (kind, offered) => {
    const world = start();
    const asked = { chat: GROUP, asker: ALICE, conversation: ALICE, language: "zh", destination: "nobody" };
    const request = { text: "记住这个", people: [], attachments: [] };
    world.db.transaction(() => startTask(world.bot.services, { ...asked, origin: { kind, id: "x" }, request }));
    await world.pass(5);
    expect(lastDraft(world).tools.filter((name) => ["read_chat", "remember"].includes(name))).toEqual(offered);
  });
});

describe("colleagues' exchanges", () => {
  test("the last three are told, marked, until /new or three hours later, and in no other chat", async () => {
    const world = start();
    for (const text of ["问一", "问二", "问三", "问四"]) await world.say(text);
    const toldTo = async (saying) => {
      await world.say({ text: "那教育版呢", ...saying });
      return textOf(lastDraft(world)).match(/(?<=someone else.*\nThey said: )问./g);
    };
    expect(await toldTo({ from: BOB })).toEqual(["问二", "问三", "问四"]);
    expect(await toldTo({ from: BOB, chat: "oc_other" })).toBeNull();
    await world.say({ text: "/new", from: "ou_carol" });
    expect(await toldTo({ from: "ou_carol" })).toBeNull();
    await world.pass(3 * 3600);
    expect(await toldTo({ from: BOB })).toBeNull();
  });

  test("an advisor gets only the one just before the question, without its names", async () => {
    const world = start({ draft: (_, nth) => (nth < 3 ? drafted("一千。") : unsure()) });
    await world.say("年终奖怎么算");
    await world.say({ text: "问企业版多少钱", mentions: ["ou_bot", "ou_carol"] });
    await world.say({ text: "那教育版呢", from: BOB }, 120);
    const asked = textOf(world.models.callsTo("doubao")[0]);
    expect(asked).toContain("企业版");
    expect(asked).not.toMatch(/年终奖|韩梅梅/);
  });

  test("a thread with its own history is told them too, and its advisor is not", async () => {
    const world = start({ draft: (_, nth) => (nth < 3 ? drafted("一千。") : unsure()) });
    const thread = world.card(await world.say("企业版多少钱")).id;
    await world.say({ text: "年终奖怎么算", from: BOB });
    await world.say({ text: "那教育版呢", thread }, 120);
    expect(textOf(lastDraft(world))).toMatch(/企业版.*someone else.*年终奖/s);
    expect(textOf(world.models.callsTo("doubao")[0])).not.toContain("年终奖");
  });

  test("a corrected answer is told as its correction", async () => {
    const world = start({ draft: (_, nth) => drafted("错的答案。", { user_challenge: nth === 2 }) });
    await world.say("图片为什么发不出去");
    await world.say("不对吧", 120);
    await world.say({ text: "那文件呢", from: BOB });
    expect(lastDraft(world).prompt).toMatch(/发不出去\n.*correction\) 综合答案/);
    expect(lastDraft(world).prompt).not.toContain("错的答案");
  });

  test("the card names a quoted answer", async () => {
    const world = start();
    const quote = world.card(await world.say("企业版多少钱")).id;
    expect(await world.ask({ text: "贵吗", quote, from: BOB })).toContain("引用的回答");
  });
});

describe("an attachment without words", () => {
  const send = (world, name = "a.txt") => world.say({ file: file(name, `${name} 的内容`), direct: true }, 3);

  test("waits for several more and for the words, through a crash, and all get one card", async () => {
    const world = start();
    const first = await send(world);
    const second = await send(world, "b.txt");
    await world.crash();
    const words = await world.say({ text: "What is the difference?", direct: true, quote: second }, 2);
    expect(world.jobs("draft")).toHaveLength(1);
    expect(lastDraft(world).prompt.match(/.\.txt 的内容|difference/g)).toEqual([
      "a.txt 的内容",
      "b.txt 的内容",
      "difference",
    ]);
    expect([world.shown(first), world.shown(second), world.shown(words)]).toEqual([
      expect.stringMatching(/Read: a\.txt.*b\.txt/),
      "",
      "",
    ]);
  });

  test("is answered alone when none come, and later words are a new question", async () => {
    const world = start();
    const id = await send(world);
    expect(world.jobs("draft")).toHaveLength(0);
    await world.pass(3);
    expect(world.shown(id)).toContain("好的");
    expect(await world.ask({ text: "端口呢", direct: true })).toContain("好的");
  });

  test("in a group takes its sender's words without a mention, and nobody else's", async () => {
    const world = start();
    const id = await world.say({ files: [file("a.txt", "内容")] }, 1);
    await chatter(world, { text: "闲聊" });
    await world.say({ text: "对别人说的", mentions: [BOB] }, 0);
    await world.say({ text: "这是什么", mentions: [] });
    await world.say({ text: "之后的闲聊", mentions: [] });
    expect([world.task(id).request.text, world.jobs("draft").length]).toEqual(["这是什么", 1]);
    expect(world.dump()).not.toMatch(/闲聊|对别人/);
  });

  test("is stopped by /stop, and the next words are not joined to it", async () => {
    const world = start();
    const id = await send(world);
    await world.say({ text: "/stop", direct: true }, 0);
    await world.say({ text: "另一个问题", direct: true });
    expect([world.task(id).status, textOf(lastDraft(world)).includes("的内容")]).toEqual(["cancelled", false]);
  });

  test.each([0, 1])("is stopped when message %i of the two is recalled", async (index) => {
    const world = start({ draft: { text: "…", delayMs: 60_000 } });
    const ids = [await send(world), await world.say({ text: "这是什么", direct: true }, 1)];
    await world.feishu.recall(ids[index]);
    await world.pass(5);
    expect(world.task(ids[0]).status).toBe("cancelled");
  });
});
