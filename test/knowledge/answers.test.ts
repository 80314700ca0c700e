import { describe, expect, it } from "vitest";
import { BOB } from "../../src/sandbox/feishu/local-feishu.ts";
import { drafted, unsure } from "../support/scripts.ts";
import { LINK, searching, TRAVEL, withWiki } from "./support.ts";

const ADD = `/knowledge add ${LINK}`;
const QUESTION = "出差住宿和年假是怎么规定的";
const CLAIM = { claim: "上限 4711 元" };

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
    ["no citation", () => drafted("4711 元", CLAIM)],
  ])("with %s goes to nobody outside", async (_, answer) => {
    const { world } = withWiki({ draft: searching(answer) });
    await world.say(ADD);
    const id = await world.say(QUESTION, 120);
    expect([world.asked(), world.kinds(id)]).toEqual(["", "assessment plan conclusion"]);
    expect(world.bodies(id, "conclusion")[0].rationale).toContain("取决于团队知识库");
    expect(world.shown(id)).toMatch(/差旅制度|没有引用其中的页面/);
  });

  it("says that the wiki has nothing, and asks nobody", async () => {
    const { world } = withWiki({ draft: searching(() => unsure("我不知道。", { cannot_solve: true })) });
    await world.say(ADD);
    expect(await world.ask("食堂几点开门", 120)).toContain("知识库里没有找到相关内容");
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

  it("is not taken outside when it is doubted, and takes its page along when advisors are asked for later", async () => {
    const first = searching((result) => drafted(`见制度 ${travelIn(result)}`, CLAIM));
    const { world } = withWiki({
      draft: (call, nth) => (nth <= 2 ? first(call) : drafted("制度就是这么写的。", CLAIM)),
    });
    await world.say(ADD);
    await world.say(QUESTION);
    await world.say("不对吧", 120);
    expect(world.asked()).toBe("");
    await world.say("问问其他AI", 120);
    expect(toldOutside(world)).toContain("每晚上限 4711");
  });
});
