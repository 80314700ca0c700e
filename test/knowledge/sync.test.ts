import { describe, expect, it } from "vitest";
import { ALICE, BOB, GROUP } from "../../src/sandbox/feishu/local-feishu.ts";
import { listKnowledge } from "../../src/store/knowledge/sources.ts";
import { LINK, SPACE, TRAVEL, withWiki } from "./support.ts";

const DAY = 86_400;
const ADD = `/knowledge add ${LINK}`;
const NOTHING = "No page has these words";

const failing = (world, name: string, fault, when = (_call) => true) =>
  world.feishu.injectFaults((call) => (call.name === name && when(call) ? fault : undefined));

describe("attaching", () => {
  it("takes a space, says who gets answers, and lists it", async () => {
    const { world, search } = withWiki();
    expect(await world.ask("/知识库")).toContain("还没有添加");
    const card = await world.ask(`/知识库 添加 ${LINK}`);
    expect(card).toMatch(/同步完成.*团队手册.*2 页.*共调用飞书 3 次.*所有人都能/s);
    expect(card).not.toContain("未经核实");
    expect(await search("住宿上限")).toContain("§ 住宿\n出差住宿每晚上限 4711 元。");
    await world.pass(3 * 3600);
    expect(await world.ask({ text: "/knowledge", from: BOB })).toMatch(/团队手册.*2 页.*上次同步在 3 小时前/s);
    expect(listKnowledge(world.db, GROUP)).toMatchObject([
      { title: "团队手册", url: LINK, kind: "space", pages: 2, stage: "ended", addedBy: ALICE, gaps: [] },
    ]);
    expect([listKnowledge(world.db, "oc_other"), world.feishu.refusals, world.errors]).toEqual([[], [], []]);
  });

  it("takes a page with what is under it, and nothing beside it", async () => {
    const { world, write, search } = withWiki();
    write("child", "海外出差", "签证费实报实销。", { parent: TRAVEL });
    write("grandchild", "日本", "新干线可报销。", { parent: "child" });
    await world.say(`/knowledge add [差旅](https://example.feishu.cn/wiki/${TRAVEL}?from=copy)`, 10);
    expect(await search("新干线")).toContain("https://example.feishu.cn/wiki/grandchild");
    expect(await search("年假")).toContain(NOTHING);
  });

  it.each([
    [`https://acme.sg.larksuite.com/wiki/${TRAVEL}?fromScene=spaceOverview#share-Ab1`, "acme.sg.larksuite.com"],
    [`https://acme.feishu.cn/wiki/settings/${SPACE}/members?tab=1，谢谢`, "acme.feishu.cn"],
    [`${LINK}?ccm_open_type=lark_wiki_spaceLink&open_tab_from=wiki_home`, "example.feishu.cn"],
  ])("takes %s, and links pages at its host", async (link, host) => {
    const { world, search } = withWiki();
    await world.say(`/知识库 添加${link}`);
    expect(await search("住宿")).toContain(`https://${host}/wiki/${TRAVEL}\n`);
  });

  it("takes a document, once however often it is added, and follows its edits", async () => {
    const { world, wiki, search, calls } = withWiki();
    const link = wiki.write({ token: "rota", title: "On-call", markdown: "Handover is on Mondays.", readers: [GROUP] });
    await world.say(`/knowledge add ${link}`);
    await world.say(`/knowledge add ${link}`);
    expect([listKnowledge(world.db, GROUP).length, calls("document.markdown")]).toEqual([1, 1]);
    wiki.write({ token: "rota", title: "Rota", markdown: "Handover is on Fridays." });
    expect(await world.ask("/knowledge sync")).toContain("Rota");
    expect(await search("handovers")).toMatch(/docx\/rota\nHandover is on Fridays/);
  });

  it.each([
    ["someone who is no owner", { text: ADD, from: BOB }, "只有管理员"],
    ["no link", "/knowledge add", "一次给一个链接"],
    ["two links", `${ADD} https://example.feishu.cn/wiki/leave`, "一次给一个链接"],
    ["a sheet", "/knowledge add https://example.feishu.cn/sheets/abc", "只能添加"],
    ["a page that is not there", "/knowledge add https://example.feishu.cn/wiki/nope", "找不到"],
    ["a page closed to the bot", "/knowledge add https://example.feishu.cn/wiki/closed", "添加文档应用"],
    ["a page that the owner may not read", "/knowledge add https://example.feishu.cn/wiki/pay", "无法确认"],
    ["a shortcut to that page", "/knowledge add https://example.feishu.cn/wiki/short", "无法确认"],
    ["a space that the owner is not in", "/knowledge add https://example.feishu.cn/wiki/settings/9", "无法确认你是"],
    ["a mind map", "/knowledge add https://example.feishu.cn/wiki/map", "只有文档"],
    ["an unknown word", "/knowledge frobnicate", "/知识库 添加"],
  ])("refuses %s", async (_, saying, sentence) => {
    const { world, wiki, write, calls } = withWiki();
    write("closed", "密", "", { closedToBot: true });
    write("pay", "工资", "", { readers: [BOB] });
    write("short", "捷径", "", { shortcutTo: "pay" });
    write("map", "导图", "", { type: "mindnote" });
    wiki.addSpace({ id: "9", name: "人事", members: [BOB] });
    expect(await world.ask(saying)).toContain(sentence);
    expect([listKnowledge(world.db, GROUP), calls("document.markdown")]).toEqual([[], 0]);
  });

  it("takes a public space from any colleague", async () => {
    const { world, wiki } = withWiki();
    wiki.addSpace({ id: SPACE, name: "团队手册", members: [], isPublic: true });
    expect(await world.ask(ADD)).toContain("同步完成");
  });

  it("takes the owner's word only where the app may not see who has access, and says so", async () => {
    const { world } = withWiki();
    failing(world, "wiki.members", "unreachable");
    await world.say(ADD);
    expect(listKnowledge(world.db, GROUP)).toEqual([]);
    world.feishu.injectFaults(undefined);
    world.feishu.switches.withheldScopes = ["wiki:member:retrieve", "wiki:wiki:readonly", "wiki:wiki"];
    expect(await world.ask(ADD)).toMatch(/同步完成.*未经核实/s);
  });

  it.each(["wiki:space:read", "wiki:node:retrieve", "docs:document.content:read"])("names %s", async (scope) => {
    const { world } = withWiki();
    world.feishu.switches.withheldScopes = [scope, "wiki:wiki:readonly", "wiki:wiki"];
    expect(await world.ask(ADD)).toContain(`应用缺少权限 ${scope}`);
  });
});

describe("a sync", () => {
  it("says what it will spend before it reads, keeps within the rates, and spends little on its card", async () => {
    const { world, write, fill, calls } = withWiki();
    fill(300);
    for (let page = 0; page < 120; page++) write(`c${page}`, "子页", undefined, { parent: `p${page}` });
    let release: (fault?: undefined) => void;
    world.feishu.injectFaults((call) =>
      call.name === "document.markdown" && !release ? new Promise((resolve) => (release = resolve)) : undefined,
    );
    const id = await world.say(ADD, 3);
    expect(world.shown(id)).toContain("每 50 页调用飞书 1 次");
    await world.pass(90);
    expect(world.shown(id)).toContain("读取要调用飞书 422 次（列出页面已用 127 次）");
    release();
    await world.pass(120);
    expect(world.shown(id)).toContain("共调用飞书 549 次");
    expect([calls("wiki.nodes"), calls("document.markdown"), world.feishu.refusals]).toEqual([127, 422, []]);
    expect(world.feishu.repliesTo(id)).toHaveLength(1);
    expect(world.feishu.calls.filter(({ name }) => /^(card|message)/.test(name)).length).toBeLessThanOrEqual(14);
  });

  it("reads only what changed, and drops what was deleted or closed", async () => {
    const { world, wiki, write, fill, calls, search } = withWiki();
    fill(5);
    await world.say(ADD);
    write(TRAVEL, "差旅制度", "住宿每晚上限 900 元。");
    wiki.pages.delete("leave");
    wiki.pages.get("p3").closedToBot = true;
    expect(await world.ask("/knowledge sync")).toMatch(/5 页.*读取了 1 个.*移除了 2 页/s);
    expect(calls("document.markdown")).toBe(8);
    expect(world.dump()).not.toMatch(/4711|年假每年|n3x/);
    expect(await search("住宿")).toContain("900");
    expect(await search("n3x 年假")).toContain(NOTHING);
  });

  it("goes on past an empty stretch of the list", async () => {
    const { world, write, fill, search } = withWiki();
    fill(110, { closedToBot: true });
    write("last", "末页", "zebra");
    await world.say(ADD, 10);
    expect(await search("zebra")).toContain("末页");
  });

  it("names what it could not index", async () => {
    const { world, write, search } = withWiki();
    write("sheet", "预算表", "", { type: "sheet" });
    write("under", "预算说明", "quokka", { parent: "sheet" });
    write("short", "工资捷径", "", { shortcutTo: "leave" });
    write("huge", "巨页", "字".repeat(4e6));
    write("long", "长页", `${"很长的一句话。\n".repeat(12_000)}wombat\n${"很长的一句话。\n".repeat(1000)}numbat`);
    const card = await world.ask(ADD, 10);
    expect(card).toMatch(/不是文档）：预算表.*快捷方式.*：工资捷径.*10 MB.*：巨页.*前 100000 个字符：长页/s);
    expect(await search("quokka wombat")).toMatch(/^(?=.*预算说明)(?=.*wombat)/s);
    expect(await search("numbat")).toContain(NOTHING);
  });

  it("asks before it reads over 1,000 pages, and stops at the chat's 5,000", async () => {
    const { world, wiki, fill, calls } = withWiki();
    await world.say(`/knowledge add ${wiki.write({ token: "other", title: "别处", readers: [ALICE] })}`);
    // Indexing so many would only make the test slow.
    world.db.$client.exec("update knowledge_sources set pages = 3999");
    fill(1006);
    const id = await world.say(ADD, 600);
    expect([world.shown(id).includes("读取要调用飞书 1001 次"), calls("document.markdown")]).toEqual([true, 1]);
    expect(await world.click(id, "确认调用 1001 次", BOB)).toContain("只有管理员");
    await world.crash();
    await world.click(id, "确认调用 1001 次");
    await world.pass(300);
    expect(world.shown(id)).toMatch(/同步完成.*1001 页.*最多 5000 页.*等 7 页/s);
    expect(calls("document.markdown")).toBe(1002);
  });

  it("tells the model that a source may be out of date while its sync waits for an owner", async () => {
    const { world, fill, search } = withWiki();
    await world.say(ADD);
    fill(1001);
    await world.say("/knowledge sync", 60);
    expect(await search("住宿")).toContain("may be out of date");
  });

  it("goes on after a crash, on the same card, and repeats at most the call in hand", async () => {
    const { world, fill, calls } = withWiki();
    fill(120);
    const id = await world.say(ADD, 1);
    await world.crash();
    await world.pass(12);
    expect(calls("document.markdown")).toBeGreaterThan(10);
    expect(world.bot.nextDue()).toBeLessThanOrEqual(world.clock.now());
    await world.crash();
    await world.pass(120);
    expect(world.shown(id)).toMatch(/同步完成.*122 页/s);
    expect(calls("document.markdown")).toBeLessThanOrEqual(123);
    expect(world.errors).toEqual([]);
  });

  it.each([
    ["/knowledge sync", 2],
    ["/knowledge remove 团队手册", 0],
  ])("goes on with the pages that %s drops, after a halt among them", async (command, left) => {
    const { world, wiki, fill } = withWiki();
    fill(40);
    await world.say(ADD, 30);
    for (let page = 0; page < 40; page++) wiki.pages.delete(`p${page}`);
    const stored = () => world.db.$client.prepare("select count(*) from knowledge_pages").pluck().get();
    world.db.$client.exec(`create trigger halt before delete on knowledge_pages
      when (select count(*) from knowledge_pages) < 30 begin select raise(abort, 'disk full'); end`);
    await world.say(command, 10);
    expect(stored()).toBe(32);
    await world.crash();
    world.db.$client.exec("drop trigger halt");
    await world.pass(3700);
    expect(stored()).toBe(left);
    expect(listKnowledge(world.db, GROUP).map(({ pages }) => pages)).toEqual(left ? [left] : []);
  });

  it.each([
    ["wiki.nodes", "unreachable"],
    ["wiki.nodes", { code: 131001, msg: "rpc fail" }],
    ["wiki.nodes", { code: 99991403, status: 429 }],
    ["document.markdown", "unreachable"],
    ["document.markdown", { code: 99991672 }],
  ])("keeps what it had when %s fails with %j, says how stale it is, and catches up", async (name, fault) => {
    const { world, write, fill, search } = withWiki();
    fill(60);
    await world.say(ADD, 30);
    await world.pass(3 * DAY);
    write(TRAVEL, "差旅制度", "住宿每晚上限 900 元。");
    let seen = 0;
    failing(world, name, fault, () => name !== "wiki.nodes" || ++seen > 1);
    const id = await world.say("/knowledge sync", 120);
    expect(world.shown(id)).toContain("同步中断");
    expect(await world.ask("/knowledge")).toMatch(/62 页.*上次同步在 3 天前.*同步中断/s);
    expect(await search("住宿 n59x")).toMatch(/^(?=.*may be out of date)(?=.*4711)(?=.*n59x)/s);
    world.feishu.injectFaults(undefined);
    await world.pass(3700);
    expect(world.shown(id)).toContain("同步完成");
    expect(await search("住宿")).toContain("900");
  });

  it("takes no list for whole that promises more and does not say where", async () => {
    const { world, search } = withWiki();
    await world.say(ADD);
    const path = "/open-apis/wiki/v2/spaces/:id/nodes";
    world.feishu.addRoutes({ name: "odd", method: "GET", path, handle: () => ({ items: [], has_more: true }) });
    expect(await world.ask("/knowledge sync", 60)).toContain("格式不对");
    expect(await search("住宿")).toContain("4711");
  });

  it("waits out a rate limit, and passes over one page that will not export", async () => {
    const { world, write, search } = withWiki();
    await world.say(ADD);
    write(TRAVEL, "差旅制度", "住宿 900 元。");
    write("leave", "请假", "年假 15 天。");
    let seen = 0;
    world.feishu.injectFaults(({ name }) => {
      if (name !== "document.markdown" || ++seen > 10) return undefined;
      return seen <= 6 ? { code: 99991400, status: 429 } : { code: 2889905, status: 500 };
    });
    expect(await world.ask("/knowledge sync", 300)).toMatch(/同步完成.*导出失败.*差旅制度/s);
    expect(await search("住宿 年假")).toMatch(/^(?=.*4711)(?=.*15 天)/s);
  });

  it("drops a space that was closed to the bot, and takes it up when it opens again", async () => {
    const { world, wiki, search } = withWiki();
    await world.say(ADD);
    wiki.spaces.get(SPACE).closedToBot = true;
    expect(await world.ask("/knowledge sync")).toMatch(/0 页.*已全部移除.*无权访问/s);
    expect(await search("住宿")).toContain("deleted or closed");
    wiki.spaces.get(SPACE).closedToBot = false;
    expect(await world.ask("/knowledge sync")).toMatch(/同步完成.*2 页/s);
  });

  it("is made unasked when a search finds a source a day old, and else monthly, in silence", async () => {
    const { world, write, calls, search } = withWiki();
    const id = await world.say(ADD);
    const card = world.shown(id);
    await world.pass(10 * DAY);
    write("leave", "请假", "年假 15 天。");
    expect(calls("wiki.nodes")).toBe(1);
    await search("年假");
    expect(await search("年假")).toContain("15 天");
    expect(calls("wiki.nodes")).toBe(2);
    await world.pass(1.1 * DAY);
    expect(calls("wiki.nodes")).toBe(3);
    const sent = world.feishu.messagesIn().length;
    await world.pass(31 * DAY);
    expect([calls("wiki.nodes"), world.feishu.messagesIn().length, world.shown(id)]).toEqual([4, sent, card]);
  });

  it("spends about ten calls a day unasked on a source that is searched daily", async () => {
    const { world, write, fill, calls, search } = withWiki();
    fill(40);
    for (let page = 0; page < 40; page++) write(`c${page}`, "子页", undefined, { parent: `p${page}` });
    await world.say(ADD, 120);
    for (let day = 0; day < 30; day++) {
      await search("年假");
      await world.pass(DAY);
    }
    expect(calls("wiki.nodes") - 41).toBe(7 * 41);
  });
});

describe("a chat that the bot has left", () => {
  it("spends no calls, even in the middle of a sync, and goes on when the bot is back", async () => {
    const { world, fill, calls } = withWiki();
    fill(100);
    await world.say(ADD, 5);
    await world.feishu.removeBot().acked;
    await world.pass(1);
    const read = calls("document.markdown");
    await world.crash();
    await world.pass(40 * DAY);
    expect([read < 50, calls("document.markdown"), calls("wiki.nodes")]).toEqual([true, read, 3]);
    await world.feishu.addBot().acked;
    await world.pass(60);
    expect(listKnowledge(world.db, GROUP)).toMatchObject([{ pages: 102, stage: "ended" }]);
  });

  it("is synced again by a search, if no event said that the bot is back", async () => {
    const { world, write, search } = withWiki();
    await world.say(ADD);
    world.bot.services.knowledge.pauseSyncs(GROUP);
    write("leave", "请假", "年假 15 天。");
    await search("年假");
    expect(await search("年假")).toContain("15 天");
  });
});

describe("removing", () => {
  it("deletes the source and its index, also in the middle of a sync", async () => {
    const { world, fill, calls } = withWiki();
    fill(100);
    const id = await world.say(ADD, 10);
    const [{ id: source }] = listKnowledge(world.db, GROUP);
    expect(await world.ask("/knowledge remove k-nope", 1)).toContain(source);
    expect(await world.ask({ text: `/knowledge remove ${source}`, chat: "oc_other" }, 1)).toContain("还没有添加");
    expect(await world.ask(`/knowledge remove ${source}`, 60)).toContain("已移除「团队手册」");
    expect(calls("document.markdown")).toBeLessThan(60);
    expect(world.shown(id)).toContain("已被之后的命令结束");
    const count = (table) => world.db.$client.prepare(`select count(*) from knowledge_${table}`).pluck().get();
    expect(["sources", "pages", "parts", "index"].map(count)).toEqual([0, 0, 0, 0]);
    expect(world.bot.nextDue()).toBeUndefined();
  });
});
