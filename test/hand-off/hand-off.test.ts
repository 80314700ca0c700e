import { beforeEach, describe, expect, it } from "vitest";
import { MINUTE } from "../../src/support/clock.ts";
import { CODE, createRig } from "./rig.ts";

const PRIVATELY = { chat: "oc_direct", direct: true, sender: "ou_owner", mentions: [] };
const OWNER = { user: "ou_owner" };

let rig: ReturnType<typeof createRig>;
beforeEach(() => {
  rig = createRig();
});

describe("a picture captcha", () => {
  it("goes to the chat that asked, and resumes the question from the form", async () => {
    const asked = await rig.ask("picture");
    expect(asked.card()?.view.header?.title).toBe("需要你帮忙输入验证码");
    expect(asked.card()?.text).toContain("img_0");
    expect(rig.ownerCards()).toEqual([]);
    expect(await rig.click(asked.card(), "code", { input: ` ${CODE} ` })).toContain("正在验证");
    expect([asked.outcome, asked.challenge.dismissed, rig.forgiven]).toEqual([true, true, ["a-web"]]);
    expect(asked.card()?.view.header?.tone).toBe("green");
    expect(rig.clock.pending).toBe(0);
    expect(rig.everythingKept()).not.toContain(CODE);
  });

  it.each([
    "/code 7QX2",
    "@_user_1 /CODE 7QX2",
    "／Code　７ＱＸ２ @_user_1",
    "/验证码 7QX2",
    "/验证码7QX2",
    "/code7QX2",
    "/code：「7QX2」",
    "@_user_1 7QX2",
    "7 Q X 2",
    "好的 /code 7QX2",
    "/验证码是7QX2",
    "验证码是 7QX2。",
  ])("is answered by %s, which is stored nowhere", async (text) => {
    const asked = await rig.ask("picture");
    expect((await rig.say(text)).kept).toBe(true);
    expect(asked.outcome).toBe(true);
    expect(rig.everythingKept()).not.toMatch(/7QX2|７ＱＸ２/);
  });

  it.each([
    "hello",
    "how to",
    "node.js",
    "这个验证码是什么？",
    "/codex 是什么",
    "/code/main.py 报错",
    "/status",
    "/skip",
  ])("leaves %s to the inbox", async (text) => {
    await rig.ask("picture");
    expect((await rig.say(text)).kept).toBe(false);
  });

  it("shows a fresh picture after a wrong code, and goes to the owner after the third", async () => {
    const asked = await rig.ask("picture");
    for (const tries of [1, 2]) {
      expect((await rig.say("/code AAAA")).reply).toContain("验证码不对");
      expect(asked.card()?.text).toContain(`img_${tries}`);
      expect(asked.outcome).toBe("waiting");
    }
    await rig.say("/code AAAA");
    expect(asked.outcome).toBe(false);
    expect(asked.card()?.text).toContain("错了 3 次");
    expect(rig.ownerCards()[0]?.text).toContain("xiaren login a-web");
    await rig.say(`/code ${CODE}`);
    expect(asked.challenge.submitted).toHaveLength(3);
  });

  it("counts a redelivered code once, and keeps it from the inbox even after a restart", async () => {
    const asked = await rig.ask("picture");
    const { id } = await rig.say("AAAA");
    await rig.say("AAAA", { id });
    for (const _ of [1, 2]) await rig.click(asked.card(), "code", { id: "ev_same", input: "BBBB" });
    expect(asked.challenge.submitted).toEqual(["AAAA", "BBBB"]);
    rig.restart();
    expect((await rig.say("AAAA", { id })).kept).toBe(true);
    expect((await rig.say("AAAA")).kept).toBe(false);
  });

  it("takes no code and no skip from a stranger or another chat, but does from an owner", async () => {
    const asked = await rig.ask("picture");
    const stranger = { sender: "ou_stranger" };
    expect((await rig.say(`/code ${CODE}`, stranger)).reply).toContain("只能由提问的人或管理员");
    expect(await rig.say(CODE, { ...stranger, mentions: [] })).toMatchObject({ kept: true, reply: undefined });
    expect(await rig.click(asked.card(), "code", { ...stranger, input: CODE })).toContain("只能由提问的人或管理员");
    expect(await rig.click(asked.card(), "skip", stranger)).toContain("只有提问的人");
    expect(rig.skip("ou_stranger")).toContain("只有提问的人");
    expect((await rig.say(`/code ${CODE}`, { chat: "oc_other" })).reply).toContain("没有等待输入");
    expect(await rig.click(asked.card(), "code", { chat: "oc_other", input: CODE })).toContain("没有等待输入");
    expect([asked.outcome, asked.challenge.submitted]).toEqual(["waiting", []]);
    await rig.say(`/code ${CODE}`, { sender: "ou_owner" });
    expect(asked.outcome).toBe(true);
  });

  it("answers a click while the site is slow, and checks one code at a time", async () => {
    const asked = await rig.ask("picture");
    asked.challenge.submit = () => new Promise(() => {});
    expect(await rig.click(asked.card(), "code", { input: "" })).toContain("只填验证码");
    expect(await rig.click(asked.card(), "code", { input: CODE })).toContain("正在验证");
    expect(await rig.click(asked.card(), "code", { input: CODE })).toContain("还在验证");
    await rig.clock.advance(2 * MINUTE);
    expect(asked.outcome).toBe(false);
  });

  it("logs nothing of a failure that quotes the code", async () => {
    const asked = await rig.ask("picture");
    asked.challenge.submit = (code) => Promise.reject(new Error(`fill("${code}") timed out`));
    await rig.say(CODE);
    expect(asked.outcome).toBe(false);
    expect(rig.everythingKept()).not.toContain(CODE);
  });

  it("moves on after 2 minutes; the owner solving it later only forgives the advisor", async () => {
    const asked = await rig.ask("picture");
    await rig.clock.advance(2 * MINUTE - 1);
    expect(asked.outcome).toBe("waiting");
    await rig.clock.advance(1);
    expect([asked.outcome, asked.challenge.dismissed, rig.forgiven]).toEqual([false, false, []]);
    expect(asked.card()?.text).toContain("等了 2 分钟");
    await rig.say(CODE, PRIVATELY);
    expect([asked.outcome, asked.challenge.dismissed, rig.forgiven]).toEqual([false, true, ["a-web"]]);
  });

  it("is skipped by command or button, stays open for the owner, and expires in the end", async () => {
    const typed = await rig.ask("picture");
    expect(rig.skip("ou_asker")).toContain("已跳过");
    expect(rig.skip("ou_asker")).toContain("不用跳过");
    const clicked = await rig.ask("picture", {}, "b-web");
    expect(await rig.click(clicked.card(), "skip")).toContain("已跳过");
    expect([typed.outcome, clicked.outcome, rig.ownerCards().length]).toEqual([false, false, 2]);
    await rig.clock.advance(30 * MINUTE);
    expect([typed.challenge.dismissed, rig.forgiven, rig.clock.pending]).toEqual([true, [], 0]);
    expect(typed.card()?.text).toContain("已过期");
  });

  it("is withdrawn when its question is stopped", async () => {
    const asked = await rig.ask("picture");
    asked.stop.abort();
    await rig.clock.advance(0);
    expect([asked.outcome, asked.challenge.dismissed, rig.ownerCards()]).toEqual([false, true, []]);
    expect(asked.card()?.text).toContain("不需要验证了");
  });

  it("goes to the owner's window when its picture cannot be sent", async () => {
    rig.uploads.work = false;
    const asked = await rig.ask("picture");
    expect(asked.outcome).toBe(false);
    expect(rig.ownerCards()[0]?.text).toContain("xiaren login a-web");
  });

  it("speaks English to an asker who does", async () => {
    const asked = await rig.ask("picture", { language: "en" });
    const { reply } = await rig.say("/code AAAA");
    expect(`${asked.card()?.text}${reply}`.replaceAll("顾问甲", "")).not.toMatch(/\p{Script=Han}/u);
  });
});

describe("a word typed alone", () => {
  const WORDS = ["nginx", "Redis", "http2", "sha256"];
  const COLLEAGUE = [{ key: "@_user_1", id: "ou_colleague", name: "同事" }];
  const taken = async (texts: string[], how = {}) => {
    const kept = [];
    for (const text of texts) if ((await rig.say(text, how)).kept) kept.push(text);
    return kept;
  };

  it("is a question after a skip, for the asker and for the owner", async () => {
    const asked = await rig.ask("picture");
    rig.skip("ou_asker");
    expect(await taken([...WORDS, "JSON"])).toEqual([]);
    expect(await taken(WORDS, PRIVATELY)).toEqual([]);
    expect(asked.challenge.submitted).toEqual([]);
  });

  it("is a question after the wait has run out, or the tries have", async () => {
    await rig.ask("picture");
    await rig.clock.advance(2 * MINUTE);
    expect(await taken(WORDS)).toEqual([]);
    for (const _ of [1, 2, 3]) await rig.say("/code AAAA");
    expect(await taken(WORDS)).toEqual([]);
    expect(await taken([CODE])).toEqual([CODE]);
  });

  it("is a question from a bystander, whose code is still kept out and refused", async () => {
    const asked = await rig.ask("picture");
    const stranger = { sender: "ou_stranger" };
    expect(await taken(WORDS, stranger)).toEqual([]);
    expect((await rig.say(CODE, stranger)).reply).toContain("只能由提问的人或管理员");
    expect(asked.challenge.submitted).toEqual([]);
  });

  it("is a question while an SMS code is wanted, unless it could be one", async () => {
    const asked = await rig.ask("sms", OWNER);
    expect(await taken([...WORDS, "JSON", "123456"], PRIVATELY)).toEqual(["123456"]);
    expect(asked.challenge.submitted).toEqual(["123456"]);
  });

  it.each([
    ["the group", []],
    ["a colleague", COLLEAGUE],
  ])("is neither tried nor answered when it is said to %s", async (_, mentions) => {
    const asked = await rig.ask("picture");
    for (const sender of ["ou_asker", "ou_owner", "ou_stranger"]) {
      expect(await taken(WORDS, { sender, mentions })).toEqual([]);
      expect(await rig.say(CODE, { sender, mentions })).toMatchObject({ kept: true, reply: undefined });
    }
    expect([asked.outcome, asked.challenge.submitted]).toEqual(["waiting", []]);
  });

  it("is a code while the sender's question waits, and the reply says how to ask instead", async () => {
    const asked = await rig.ask("picture");
    expect((await rig.say("kmnp")).reply).toContain("完整的话");
    expect(asked.challenge.submitted).toEqual(["kmnp"]);
  });

  it("is a code later on if it looks like one, is called one, or quotes the card", async () => {
    const asked = await rig.ask("picture");
    rig.skip("ou_asker");
    await rig.say("验证码是 kmnp");
    await rig.say("hkmn", { parent: asked.card()?.id, mentions: [] });
    await rig.say(CODE);
    expect(asked.challenge.submitted).toEqual(["kmnp", "hkmn", CODE]);
    expect(rig.everythingKept()).not.toMatch(/kmnp|hkmn|7QX2/);
  });

  it("is a code in capitals that comes just too late", async () => {
    const asked = await rig.ask("picture");
    await rig.clock.advance(2 * MINUTE);
    await rig.say("KMNP");
    expect(asked.challenge.submitted).toEqual(["KMNP"]);
  });
});

describe("what only an owner can do", () => {
  it.each([
    ["picture", { sender: "ou_owner" }],
    ["sms", PRIVATELY],
  ] as const)("%s: an owner's own question moves on at the third wrong code", async (kind, how) => {
    const asked = await rig.ask(kind, OWNER);
    for (const _ of [1, 2]) await rig.say("/code 0000", how);
    expect(asked.outcome).toBe("waiting");
    await rig.say("/code 0000", how);
    expect([asked.outcome, asked.challenge.dismissed]).toEqual([false, false]);
    expect(asked.card()?.text).toContain("先不等它了");
    expect(rig.ownerCards()[0]?.text).toContain("xiaren login a-web");
  });

  it.each(["sms", "qr", "puzzle", "login"] as const)(
    "%s: anyone else's question moves on at once, and is told",
    async (kind) => {
      const asked = await rig.ask(kind);
      expect(asked.outcome).toBe(false);
      expect(asked.card()?.text).toContain("只有管理员能处理");
      expect(asked.card()?.text).not.toMatch(/"(image|form)"/);
      const blocks = rig.ownerCards()[0]?.view.blocks.map((block) => block.kind);
      expect([blocks?.includes("form"), blocks?.includes("image")]).toEqual([kind === "sms", kind === "qr"]);
      asked.challenge.clear();
      await rig.clock.advance(0);
      expect(rig.forgiven).toEqual(["a-web"]);
    },
  );

  it("takes an SMS code only in the owner's direct chat", async () => {
    const asked = await rig.ask("sms", OWNER);
    expect(await rig.say(CODE, { sender: "ou_owner" })).toMatchObject({
      kept: true,
      reply: expect.stringContaining("私聊"),
    });
    expect((await rig.say(`/code ${CODE}`, { ...PRIVATELY, sender: "ou_asker" })).reply).toContain("没有等待输入");
    await rig.click(rig.ownerCards()[0], "code", { input: CODE });
    expect(asked.challenge.submitted).toEqual([]);
    await rig.say(CODE, PRIVATELY);
    expect(asked.outcome).toBe(true);
  });

  it("keeps an owner's own question waiting, until it is cleared or skipped in the direct chat", async () => {
    const [scanned, skipped] = [await rig.ask("qr", OWNER), await rig.ask("puzzle", OWNER, "b-web")];
    expect(scanned.card()?.text).not.toContain("img_");
    scanned.challenge.clear();
    await rig.clock.advance(0);
    expect([scanned.outcome, skipped.outcome]).toEqual([true, "waiting"]);
    expect((await rig.say("/skip", PRIVATELY)).reply).toContain("已跳过");
    expect(skipped.outcome).toBe(false);
  });

  it("takes a peer's captcha to the owner alone", async () => {
    const asked = await rig.ask("picture", "peer");
    expect([asked.outcome, asked.card()]).toEqual([false, undefined]);
    await rig.click(rig.ownerCards()[0], "code", { chat: "oc_direct", sender: "ou_owner", input: CODE });
    expect(rig.forgiven).toEqual(["a-web"]);
  });
});

describe("several challenges", () => {
  it("has one open for an advisor: a second question joins it, and both resume", async () => {
    const [first, second] = [
      await rig.ask("picture"),
      await rig.ask("picture", { chat: "oc_other", user: "ou_other" }),
    ];
    expect(second.challenge.dismissed).toBe(true);
    await rig.say(CODE, { chat: "oc_other", sender: "ou_other" });
    expect([first.outcome, second.outcome, first.challenge.submitted]).toEqual([true, true, [CODE]]);
  });

  it("asks the owner once however many questions meet a login, and tells each asker", async () => {
    const asked = [await rig.ask("qr"), await rig.ask("qr"), await rig.ask("qr")];
    expect(rig.ownerCards()).toHaveLength(1);
    for (const { card } of asked) expect(card()?.text).toContain("只有管理员");
  });

  it("replaces one that nobody waits for", async () => {
    const old = await rig.ask("picture");
    rig.skip("ou_asker");
    const fresh = await rig.ask("picture");
    expect([old.challenge.dismissed, fresh.challenge.dismissed]).toEqual([true, false]);
    expect(old.card()?.text).toContain("取代");
  });

  it("does not guess which of two a code is for, unless its card is quoted", async () => {
    const [one, two] = [await rig.ask("picture"), await rig.ask("picture", {}, "b-web")];
    expect((await rig.say(CODE)).reply).toContain("不止一个");
    await rig.say(CODE, { parent: two.card()?.id });
    expect([one.outcome, two.outcome]).toEqual(["waiting", true]);
  });
});

describe("with nothing open", () => {
  it("keeps /code out of the store and answers politely, up to the limit for a minute", async () => {
    const said = [];
    for (let count = 0; count < 21; count++) said.push(await rig.say("/code 9ZK4"));
    expect(said[19]).toMatchObject({ kept: true, reply: expect.stringContaining("没有保存") });
    expect(said[20]).toMatchObject({ kept: true, reply: undefined });
    expect(rig.everythingKept()).not.toContain("9ZK4");
  });

  it("closes the cards that a killed process left", async () => {
    const asked = await rig.ask("sms", OWNER);
    const stale = rig.ownerCards()[0];
    rig.restart();
    for (const card of [asked.card(), rig.ownerCards()[0]]) expect(card?.text).toContain("我重启过");
    expect(await rig.click(stale, "code", { sender: "ou_owner", input: CODE })).toContain("没有等待输入");
  });

  it("leaves no timer and no page behind when the program stops", async () => {
    const asked = await rig.ask("picture");
    asked.stop.abort();
    rig.stop();
    await rig.clock.advance(0);
    expect(asked.card()?.text).toContain("我重启过");
    expect([asked.challenge.dismissed, rig.clock.pending]).toEqual([true, 0]);
  });
});
