import { describe, expect, it, onTestFinished } from "vitest";
import { componentsOf } from "../../../../src/sandbox/feishu/card.ts";
import { ALICE, BOB } from "../../../../src/sandbox/feishu/local-feishu.ts";
import { drafted } from "../../../support/scripts.ts";
import { VirtualWorld } from "../../../support/virtual-world.ts";

function scene() {
  const world = new VirtualWorld({ script: () => drafted("Boil it."), environment: { XIAREN_OWNERS: ALICE } });
  onTestFinished(() => world.stop());
  const { feishu } = world;
  const cardOf = (id: string) => feishu.repliesTo(id).findLast(({ type }) => type !== "file");
  async function submit(id: string, form = "只写给表单的话") {
    const { toast } = await feishu.click(cardOf(id).id, "提交", { form });
    await world.pass(5);
    return toast.content;
  }
  const refuse = (name: string, code: number) =>
    feishu.injectFaults((call) => (call.name === name ? { code, msg: "no" } : undefined));
  return { world, feishu, cardOf, submit, refuse, begin: (text = "/doctor") => world.say(text, 10) };
}

describe("/doctor", () => {
  it("streams, shows every component, takes a click and an entry, and finds that all works", async () => {
    const { world, feishu, cardOf, submit, begin } = scene();
    const id = await world.say("/doctor", 2);
    expect(cardOf(id).streaming).toBe(true);
    await world.pass(5);
    const asking = cardOf(id);
    const tags = new Set([...componentsOf(asking.card.body.elements)].map(({ element }) => element.tag));
    for (const tag of ["markdown", "hr", "collapsible_panel", "button", "form", "input", "img"])
      expect(tags).toContain(tag);
    expect(asking).toMatchObject({ streaming: false, mentions: [ALICE], buttons: ["点我", "提交"] });
    expect(feishu.repliesTo(id).find(({ type }) => type === "file").text).toBe("doctor.txt");

    expect((await feishu.click(asking.id, "点我")).toast.content).toBe("点击已收到。");
    await world.pass(5);
    expect(await submit(id)).toBe("表单已收到。");
    expect(cardOf(id).text).toContain("体检：一切正常");
    expect(cardOf(id).text.match(/✅/g)).toHaveLength(10);
    expect([cardOf(id).buttons, feishu.refusals, world.errors, world.models.calls]).toEqual([[], [], [], []]);
    expect(world.dump()).not.toContain("只写给表单的话");
    expect(world.bot.nextDue()).toBeUndefined();
    expect(cardOf(await begin("/体检")).text).toContain("等你操作");
  });

  it("is listed by /help, and refused to others, whose clicks count for nothing", async () => {
    const { world, feishu, cardOf, begin } = scene();
    expect(await world.ask("/help")).toContain("/doctor（/体检）");
    expect(await world.ask({ text: "/doctor", from: BOB })).toContain("只有管理员");
    const id = await begin();
    expect((await feishu.click(cardOf(id).id, "点我", { by: BOB })).toast.content).toContain("只有管理员");
    await world.pass(5);
    expect(cardOf(id).text).toContain("⏳ 按钮回调");
  });

  it("says when neither callback comes, and how to subscribe, in the owner's language", async () => {
    const { world, cardOf, begin } = scene();
    await world.say("How do I cook shrimp?");
    const id = await begin();
    await world.pass(120);
    expect(cardOf(id).text).toMatch(/❌ Callback from a button: Nothing came.*card\.action\.trigger/);
    expect(cardOf(id).text).toContain("❌ Callback from a form: Nothing came");
    expect(cardOf(id).buttons).toEqual([]);
    expect(await world.ask("/doctor click")).toContain("No check-up is waiting");
  });

  it("does not blame the subscription when one of the two came", async () => {
    const { world, cardOf, submit, begin } = scene();
    const id = await begin();
    await submit(id);
    await world.pass(120);
    expect(cardOf(id).text).toContain("❌ 按钮回调：两分钟内没有收到。另一个回调是通的");
    expect(cardOf(id).text).toContain("✅ 表单回调");
  });

  it("takes typed commands for both, and does not count them as callbacks", async () => {
    const { world, cardOf, begin } = scene();
    const id = await begin();
    expect(await world.ask("/doctor nonsense")).toContain("单发 /doctor");
    await world.say("/体检 点击");
    await world.say("/doctor entry hello");
    expect(cardOf(id).text).toContain("有 2 项需要留意");
    expect(cardOf(id).text).toMatch(/⚠️ 按钮回调：你发的是文字命令.*card\.action\.trigger/);
  });

  it("names the scopes that CardKit and uploads lack, also while the outbox has stopped trying CardKit", async () => {
    const { feishu, cardOf, begin } = scene();
    feishu.switches.withheldScopes.push("cardkit:card:write", "im:resource", "im:resource:upload");
    const first = await begin();
    for (const line of [
      /✅ 发送卡片/,
      /❌ CardKit 创建：.*cardkit:card:write/,
      /⚠️ CardKit 流式更新/,
      /⚠️ CardKit 全量更新/,
      /❌ 上传图片：.*im:resource/,
      /❌ 发送文件：.*im:resource/,
      /❌ 权限：.*auth\?q=cardkit:card:write,im:resource/,
    ])
      expect(cardOf(first).text).toMatch(line);
    expect(cardOf(await begin()).text).toContain("❌ CardKit 创建：刚才被飞书拒绝过");
    expect(cardOf(first)).toMatchObject({ buttons: [], text: expect.stringContaining("已经开始了新的体检") });
  });

  it("sees a refused stream, which the outbox hides behind full updates", async () => {
    const { cardOf, refuse, begin } = scene();
    refuse("card.content", 300120);
    const { text } = cardOf(await begin());
    expect(text).toMatch(/❌ CardKit 流式更新：.*300120/);
    expect(text).toContain("✅ CardKit 全量更新");
  });

  it.each([
    ["card.update", /❌ CardKit 全量更新：.*10002/],
    ["card.create", /❌ CardKit 创建：.*10002/],
  ])("reports the fall back to plain text when %s is refused", async (call, line) => {
    const { world, cardOf, refuse, begin } = scene();
    refuse(call, 10002);
    const id = await begin();
    await world.pass(20);
    expect(cardOf(id).type).toBe("text");
    expect(cardOf(id).text).toMatch(line);
    expect(cardOf(id).text).toContain("❌ 发送卡片：回复会退成纯文本");
    expect(cardOf(id).text).toContain("⚠️ 按钮回调：纯文本没有按钮");
  });

  it("claims no scope when they cannot be listed, and does not wait for ever on an upload", async () => {
    const { world, feishu, cardOf, begin } = scene();
    feishu.injectFaults(({ name }) => ({ "scope.list": { code: 99991672 }, "image.upload": "hang" })[name]);
    const id = await begin();
    await world.pass(10);
    expect(cardOf(id).text).toContain("❌ 权限：没能列出权限");
    expect(cardOf(id).text).toContain("❌ 上传图片");
  });

  it.each([0, 1, 2, 3, 10])("leaves no card streaming after a crash %d seconds in, and goes on", async (seconds) => {
    const { world, feishu, cardOf, submit } = scene();
    const id = await world.say("/doctor", seconds);
    await world.crash();
    await world.pass(10);
    expect(cardOf(id).streaming).toBe(false);
    await submit(id);
    await world.crash();
    await world.pass(120);
    expect(feishu.repliesTo(id).filter(({ card }) => card)).toHaveLength(1);
    expect(cardOf(id).text).toContain("✅ 表单回调");
    expect(cardOf(id).text).toContain("❌ 按钮回调");
    expect(cardOf(id).text).not.toContain("⏳");
  });
});
