import { describe, expect, it } from "vitest";
import { BOB } from "../../src/sandbox/feishu/local-feishu.ts";
import { drafted, inputOf, unsure } from "../support/scripts.ts";
import { LINK, searching, TRAVEL, withWiki } from "./support.ts";

const ADD = `/knowledge add ${LINK}`;
const SYNC = "/knowledge sync";
const QUESTION = "出差住宿和年假是怎么规定的";
const CLAIM = { claim: "上限 4711 元" };
const [TEAM, GENERAL] = [{ team_only: true }, { team_only: false }];

/** The number that the result gives the page on travel. */
const travelIn = (result: string) => /(\[\d\]) 差旅制度/.exec(result)[1];

const toldOutside = (world) =>
  world.models.calls
    .filter(({ who }) => who !== "assistant")
    .map(({ prompt }) => prompt)
    .join("\n");

describe("search_knowledge", () => {
  it("is offered only where there is a source, names it, and finds nothing of another chat", async () => {
    const { world, wiki, search } = withWiki();
    const offer = () => JSON.stringify(world.jobs("draft").at(-1).body.tools);
    await world.say(ADD);
    await search("住宿", { chat: "oc_other" });
    expect(offer()).not.toContain("search_knowledge");
    const link = wiki.write({ token: "menu", title: "菜单", markdown: "周一吃面", readers: ["oc_other"] });
    await world.say({ text: `/knowledge add ${link}`, chat: "oc_other" });
    expect(await search("住宿", { chat: "oc_other" })).toContain("No page has");
    expect(offer()).toMatch(/It holds: \\"菜单\\"\./);
  });

  it("links the cited page on the card, for anyone in the chat", async () => {
    const { world } = withWiki({ draft: searching((result) => drafted(`每晚 4711 元 ${travelIn(result)}。`)) });
    await world.say(ADD);
    const id = await world.say({ text: QUESTION, from: BOB });
    expect(world.shown(id)).toMatch(/来源.*差旅制度/s);
    expect(world.shown(id)).not.toMatch(/请假|知识库/);
    expect(JSON.stringify(world.feishu.tenant.message(world.card(id).id).card.json)).toContain(`/wiki/${TRAVEL})`);
  });

  it("stores no secret of a page or its title, however the export escapes it", async () => {
    const { world, write, search } = withWiki();
    const table =
      "<table><tbody><tr><td>\n\n账号\n\n</td><td>\n\n密码\n\n</td></tr><tr><td>ops</td><td>Zx81kqPw7m</td></tr></tbody></table>";
    const link = "[看板](https%3A%2F%2Fadmin%3AHq72nbVc9x%40ci.example.com)";
    write("keys", "部署 password=Tr0ub4dor9x", `key: sk-proj-4f9aB7cD2eF8gH1jK5mN3pQ6rS0t\n${table}\n${link}`);
    await world.say(ADD);
    expect(await search("部署 账号")).toContain("| ops | [REDACTED] |");
    expect(world.dump()).not.toMatch(/4f9aB7cD|Zx81kqPw7m|Tr0ub4dor9x|Hq72nbVc9x/);
  });

  it("finds the page about a word that more pages mention than a search reads", async () => {
    const { world, write, search } = withWiki();
    for (let page = 0; page < 130; page++) write(`p${page}`, `Notes ${page}`, "We spoke of the rollback.");
    write("guide", "Rollbacks", "Press the red button.");
    await world.say(ADD, 60);
    expect(await search("rollback")).toContain("[1] Rollbacks");
  });

  it.each(['" OR *', "NEAR(a b) ^", "%_\\", "😀"])("takes %s as plain words", async (query) => {
    const { world, search } = withWiki();
    await world.say(ADD);
    expect(await search(query)).toContain("No page has");
  });
});

describe("an answer that turns on the wiki", () => {
  it.each([
    ["a claim", (result) => drafted(`4711 元 ${travelIn(result)}`, CLAIM)],
    ["high stakes and doubt", (result) => unsure(`4711 元 ${travelIn(result)}`, { ...CLAIM, materiality: "high" })],
    ["no citation", () => drafted("4711 元", { ...CLAIM, ...TEAM })],
  ])("with %s goes to nobody outside", async (_, answer) => {
    const { world } = withWiki({ draft: searching(answer) });
    await world.say(ADD);
    const id = await world.say(QUESTION, 120);
    expect([world.asked(), world.kinds(id)]).toEqual(["", "assessment plan conclusion"]);
    expect(world.bodies(id, "conclusion")[0].rationale).toContain("取决于团队自己的");
    expect(world.shown(id)).toMatch(/差旅制度|没有引用其中的页面/);
  });

  it("says that the wiki has nothing, and asks nobody", async () => {
    const { world } = withWiki({ draft: searching(() => unsure("我不知道。", { cannot_solve: true, ...TEAM })) });
    await world.say(ADD);
    expect(await world.ask("食堂几点开门", 120)).toContain("知识库里没有找到相关内容");
    await world.say("不对吧", 120);
    expect(world.asked()).toBe("");
  });

  it("is checked as usual if the wiki had nothing and the model answered from what it knows", async () => {
    const { world } = withWiki({
      draft: searching(() => drafted("308 是永久重定向。", { claim: "308 是永久重定向" })),
    });
    await world.say(ADD);
    expect(world.kinds(await world.say("HTTP 308", 120))).toContain("second_opinion");
  });

  it("goes to advisors on request, with the cited page and no other", async () => {
    const { world } = withWiki({ draft: searching((result) => drafted(`见制度 ${travelIn(result)}`, CLAIM)) });
    await world.say(ADD);
    const id = await world.say(QUESTION);
    await world.click(id, "问问其他AI");
    await world.pass(120);
    expect(toldOutside(world)).toMatch(/team's own wiki.*每晚上限 4711/s);
    expect(toldOutside(world)).not.toMatch(/12 天|团队手册/);
  });

  /** Answers from the wiki once, and from then on without a search. */
  async function answeredOnce(selfCheck = TEAM) {
    const first = searching((result) => drafted(`出差住宿见制度 ${travelIn(result)}`, { ...CLAIM, ...TEAM }));
    const made = withWiki({ draft: (call, nth) => (nth <= 2 ? first(call) : drafted("就是这么写的。", selfCheck)) });
    await made.world.say(ADD);
    await made.world.say(QUESTION);
    return made;
  }

  it.each([TEAM, GENERAL, {}])("is looked at again with its passage when it is doubted (%j)", async (selfCheck) => {
    const { world } = await answeredOnce(selfCheck);
    await world.say("不对吧", 120);
    expect(toldOutside(world)).toContain("每晚上限 4711");
    expect(toldOutside(world)).not.toContain("12 天");
    expect(JSON.stringify(inputOf(world.jobs("conclude")[0]).material)).toContain("每晚上限 4711");
  });

  it.each([
    ["removed", ({ world }) => world.say("/knowledge remove 团队手册")],
    ["closed", ({ world, wiki }) => Object.assign(wiki.pages.get(TRAVEL), { closedToBot: true }) && world.say(SYNC)],
    ["changed", ({ world, write }) => write(TRAVEL, "差旅制度", "## 住宿\n每晚 900 元。") && world.say(SYNC)],
  ])("hands on no passage of a page that was %s since", async (_, change) => {
    const made = await answeredOnce();
    await change(made);
    await made.world.say("问问其他AI", 120);
    expect(toldOutside(made.world)).toContain(QUESTION);
    expect(toldOutside(made.world)).not.toContain("每晚上限 4711");
  });

  it("is not replaced by an answer from before the wiki was attached", async () => {
    const fromWiki = searching((result) => unsure(`4711 元 ${travelIn(result)}`, GENERAL));
    const { world } = withWiki({
      draft: (call) => (call.tools.includes("search_knowledge") ? fromWiki(call) : unsure("一般是 500 元。")),
    });
    await world.click(await world.say(QUESTION, 120), "已解决");
    await world.say(ADD);
    await world.say({ text: QUESTION, from: BOB }, 120);
    expect(toldOutside(world)).toContain("每晚上限 4711");
  });

  it.each([
    ["is not recalled", TEAM, false],
    ["unlike a general one", GENERAL, true],
  ])("%s from memory", async (_, selfCheck, isRecalled) => {
    const { world } = withWiki({ draft: searching(() => drafted("出差住宿和年假的规定是这样。", selfCheck)) });
    await world.say(ADD);
    await world.say(`/ask ${QUESTION}`, 120);
    await world.pass(3 * 86_400);
    await world.say({ text: QUESTION, from: BOB });
    expect(world.jobs("draft").at(-1).prompt.includes("this chat's memory of")).toBe(isRecalled);
  });
});

describe("a general question in a chat with a wiki", () => {
  it("has the model say which kind it is, there and nowhere else", async () => {
    const { world } = withWiki({ draft: drafted("好。") });
    await world.say("你好");
    await world.say(ADD);
    await world.say("你好");
    expect(world.jobs("draft").map(({ system }) => system.includes("team_only"))).toEqual([false, true]);
  });

  it.each([
    ["nothing", "HTTP 308", GENERAL],
    ["pages beside the point", "高铁为什么没有安全带", GENERAL],
    ["such pages, and the model does not say", "高铁为什么没有安全带", {}],
  ])("is consulted on in doubt when the search found %s", async (_, question, selfCheck) => {
    const { world } = withWiki({ draft: searching(() => unsure("说不准。", selfCheck)) });
    await world.say(ADD);
    const id = await world.say(question, 120);
    expect(toldOutside(world)).toContain(question);
    expect(toldOutside(world)).not.toContain("二等座");
    expect(world.shown(id).includes("知识库")).toBe(selfCheck !== GENERAL);
  });

  it("is consulted on when it is doubted, without the pages that were found", async () => {
    const { world } = withWiki({ draft: searching(() => drafted("因为很平稳。", GENERAL)) });
    await world.say(ADD);
    await world.say("高铁为什么没有安全带");
    await world.say("不对吧", 120);
    expect(toldOutside(world)).toContain("安全带");
    expect(toldOutside(world)).not.toContain("二等座");
  });

  it("is marked as unchecked if the web search failed, whatever the wiki found", async () => {
    const toolCalls = ["search_knowledge", "web_search"].map((name) => ({ name, arguments: { query: "高铁" } }));
    const { world } = withWiki({ draft: (_, nth) => (nth === 1 ? { toolCalls } : drafted("时速 350。", GENERAL)) });
    world.models.search.script = () => new Response("", { status: 500 });
    await world.say(ADD);
    expect(await world.ask("高铁现在最快多少", 60)).toContain("未经联网核实");
  });

  it("is consulted on though it cites a page, which goes along", async () => {
    const { world } = withWiki({ draft: searching(() => unsure("我们坐二等座 [1]，安全带说不准。", GENERAL)) });
    await world.say(ADD);
    await world.say("高铁为什么没有安全带", 120);
    expect(toldOutside(world)).toContain("高铁二等座");
  });
});
