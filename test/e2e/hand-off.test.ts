import { describe, expect, it, onTestFinished, vi } from "vitest";
import { ALICE, BOB } from "../../src/sandbox/feishu/tenant.ts";
import { startSites } from "../../src/sandbox/sites/sites.ts";
import type { SiteId } from "../../src/sandbox/sites/skins.ts";
import { systemClock } from "../../src/support/clock.ts";
import { advice, cast, JUDGING, unsure } from "../support/scripts.ts";
import { bytesUnder, startWorld } from "../support/world.ts";

const QUESTION = "图片链接 403 了，怎么发到群里？";
const ASKING = "需要你帮忙输入验证码";
const DONE = "【Skill执行完成】";

/** Alice asks, and Bob owns the bot. Its only advisors are `enabled`, in a real browser. */
async function start(...enabled: SiteId[]) {
  const sites = await startSites({ clock: systemClock, answer: (site) => advice(site), chunkMs: 100 });
  onTestFinished(() => sites.close());
  const world = await startWorld({
    script: cast({ draft: unsure(), ...JUDGING }),
    speakers: ["assistant"],
    catalogue: [{ name: "local-sites.yaml", text: sites.override }],
    environment: {
      PATH: process.env.PATH,
      XIAREN_ENABLE: enabled.join(),
      XIAREN_OWNERS: BOB,
    },
  });
  const statusOf = async (id: string) =>
    (await world.api("/advisors")).advisors.find((advisor: { id: string }) => advisor.id === id).status;
  return { world, feishu: world.feishu, sites, statusOf };
}

describe("a web advisor's challenge, through the whole bot", { timeout: 120_000 }, () => {
  it("resumes the question after a wrong code and a right one, and keeps neither", async () => {
    const { world, feishu, sites } = await start("doubao-web");
    const site = sites.site("doubao-web");
    site.raise("picture");
    const { id } = feishu.say(QUESTION);
    const card = await feishu.untilReply(id, ASKING);
    expect(card.resourceKeys).toHaveLength(1);
    expect((await feishu.click(card.id, "提交", { form: "WRONG1Z" })).toast?.content).toContain("正在验证");
    expect((await feishu.untilReply(id, "还可以试 2 次")).resourceKeys).not.toEqual(card.resourceKeys);

    // Spelt so that it cannot turn up in the database's bytes by chance.
    const typed = [...site.code()].join(" ");
    const code = feishu.say(`/code ${typed}`);
    const answer = await feishu.untilReply(id, DONE);
    await code.again();
    expect(answer.text).toContain("综合答案");
    expect(answer.text).not.toContain("【校验失败】");
    expect(feishu.read(card.id).text).toContain("验证已通过");
    expect(feishu.repliesTo(code.id)).toEqual([]);
    expect(site.posted.filter((text) => text.includes(QUESTION))).toHaveLength(1);
    expect(feishu.refusals).toEqual([]);

    const kept = [
      bytesUnder(`${world.home}/state`).toString("latin1"),
      ...world.log,
      JSON.stringify(world.models.calls),
    ].join();
    expect(kept).toContain(code.id);
    for (const secret of [typed, "WRONG1Z"]) expect(kept.includes(secret)).toBe(false);
  });

  // These sites throw the question away at a captcha, so it has to be posted again.
  it.each(["kimi-web", "deepseek-web"] as const)("%s: a right code leaves no failure marker", async (advisor) => {
    const { feishu, sites } = await start(advisor);
    const site = sites.site(advisor);
    site.raise("picture");
    const { id } = feishu.say(QUESTION);
    await feishu.untilReply(id, ASKING);
    feishu.say(`/code ${site.code()}`);
    expect((await feishu.untilReply(id, DONE)).text).not.toMatch(/【(校验|自检)失败】/);
  });

  it("tries no talk among colleagues as a code, and answers one word after a skip", async () => {
    const { feishu, sites } = await start("doubao-web");
    const site = sites.site("doubao-web");
    site.raise("picture");
    const { id } = feishu.say(QUESTION);
    const card = await feishu.untilReply(id, ASKING);
    const code = site.code();
    const aside = feishu.say({ text: "lunch", mentions: [BOB] });
    await feishu.click(card.id, "跳过");
    await feishu.untilReply(id, "【Skill执行异常】");
    const answer = await feishu.untilReply(feishu.say("nginx").id);
    expect(answer.text).not.toContain("验证码不对");
    // The site draws a new picture for each wrong code.
    expect([site.code(), feishu.repliesTo(aside.id)]).toEqual([code, []]);
  });

  it("closes the stale card after a restart, and asks again", async () => {
    const { world, feishu, sites } = await start("kimi-web");
    const site = sites.site("kimi-web");
    site.raise("picture");
    const { id } = feishu.say(QUESTION);
    const stale = await feishu.untilReply(id, ASKING);
    await world.restart();
    await feishu.untilReply(id, "我重启过");
    await feishu.untilReply(id, (reply) => reply.id !== stale.id && reply.text.includes(ASKING));
    feishu.say(site.code().toLowerCase());
    expect((await feishu.untilReply(id, DONE)).text).not.toContain("【切换AI】");
  });

  it("records and says that every advisor needs a login, which only the owner sees", async () => {
    const { world, feishu, sites, statusOf } = await start("qwen-web", "deepseek-web");
    for (const site of ["qwen-web", "deepseek-web"] as const) sites.site(site).raise("qr");
    const { id } = feishu.say({ text: QUESTION, from: ALICE });
    expect((await feishu.untilReply(id, "【Skill执行异常】")).text).toContain("登录");
    const { state } = await world.api("");
    expect(state.consultations.map(({ body }: { body: object }) => body)).toMatchObject([
      { advisor: "qwen-web", status: "needs_human" },
      { advisor: "deepseek-web", status: "needs_human" },
    ]);
    await feishu.until(() => feishu.directMessages(BOB).filter((card) => card.resourceKeys.length > 0).length === 2);
    await feishu.until(() => feishu.repliesTo(id).filter(({ text }) => text.includes("只有管理员")).length === 2);
    expect(feishu.messagesIn().flatMap(({ resourceKeys }) => resourceKeys)).toEqual([]);

    expect(await statusOf("qwen-web")).toBe("temporarily_failed");
    sites.site("qwen-web").solve();
    await vi.waitFor(async () => expect(await statusOf("qwen-web")).toBe("available"), { timeout: 30_000 });
    expect(await statusOf("deepseek-web")).toBe("temporarily_failed");
    expect(sites.site("qwen-web").posted).toEqual([]);
  });
});
