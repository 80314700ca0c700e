import { expect, test } from "vitest";
import { APP } from "../../src/sandbox/feishu/local-feishu.ts";
import { ScriptedModels } from "../../src/sandbox/models/scripted-models.ts";
import { cast, drafted, JUDGING, OGG } from "../support/scripts.ts";
import { VirtualWorld } from "../support/virtual-world.ts";

const WORDS = "企业版多少钱";
const spoken = (voice = {}) => ({ direct: true, voice: { bytes: OGG, durationMs: 60_000, ...voice } });
const worldOf = (parts = {}, options = {}) =>
  new VirtualWorld({
    script: cast({ ...JUDGING, speech: WORDS, draft: drafted("每年 9 万。"), ...parts }),
    ...options,
  });
const transcriptions = (world) => world.models.calls.filter(({ kind }) => kind === "speech");

const keys = new ScriptedModels({ script: () => "" }).environment();
const named = (host: string, model = "my-whisper") => ({
  XIAREN_SPEECH_BASE_URL: `http://${host}/kimi/v1`,
  XIAREN_SPEECH_MODEL: model,
  XIAREN_SPEECH_API_KEY: keys.MOONSHOT_API_KEY,
});

test("what was heard is on the card, is the request, is priced, and is history", async () => {
  const world = worldOf();
  const id = await world.say(spoken());
  expect(world.shown(id)).toMatch(/^听到：企业版多少钱\n每年 9 万。\n已读取：语音（60 秒，由模型转写）/);
  expect(transcriptions(world)).toMatchObject([{ who: "qwen", model: "qwen3-asr-flash", audio: Buffer.from(OGG) }]);
  expect(world.jobs("draft")[0].prompt.match(/企业版多少钱/g)).toHaveLength(1);
  expect(world.bodies(id, "assessment")[0].subject).toBe(WORDS);
  expect(world.task(id).yuan).toBeCloseTo(60 * 0.00022, 6);
  expect(world.dump()).toMatch(/"qwen3-asr-flash"/);
  await world.say({ text: "那三年呢", direct: true });
  expect(world.jobs("draft")[1].messages[1].text).toContain(WORDS);
  expect([world.feishu.refusals, world.models.refusals, world.errors]).toEqual([[], [], []]);
});

test("the rules and the advisor get the spoken words, without a secret, and a restart does not pay twice", async () => {
  const draft = (_, nth) => (nth === 1 ? { end: "hang" } : drafted("不知道。"));
  const world = worldOf({ speech: `问问 Kimi：${WORDS} ${APP.secret}`, draft });
  const id = await world.say(spoken());
  await world.crash();
  await world.pass(200);
  expect(world.models.callsTo("kimi")[0].prompt).toContain(WORDS);
  expect(world.shown(id)).toMatch(/听到：问问 Kimi.*综合答案/s);
  expect(transcriptions(world)).toHaveLength(1);
  expect(world.dump()).not.toContain(APP.secret);
});

test("Feishu's own transcript is shown as heard, and no transcriber is called", async () => {
  const world = worldOf();
  const other = { type: "audio", content: { file_key: "f", speech_to_text: WORDS } };
  expect(await world.ask({ direct: true, other })).toMatch(/^听到：企业版多少钱\n每年 9 万。/);
  expect(transcriptions(world)).toEqual([]);
  expect(await world.ask({ direct: true, text: "那三年呢" })).not.toContain("听到");
});

test("the card is in the language that was spoken", async () => {
  expect(await worldOf({ speech: "How much is it?" }).ask(spoken())).toContain("Heard: How much is it?");
});

test("a quoted voice message is material, and the typed words stay the request", async () => {
  const world = worldOf();
  const quote = await world.say({ ...spoken(), direct: false });
  const id = await world.say({ text: "他问的是什么", quote });
  expect(world.shown(id)).toContain(`听到：${WORDS}`);
  expect(world.jobs("draft")[0].prompt).toMatch(/企业版多少钱.*<\/given-material>\s+他问的是什么$/s);
});

test.each([
  ["too long", { durationMs: 301_000 }, WORDS, /最长 300 秒/, 0],
  ["too large", { bytes: new Uint8Array(8e6) }, WORDS, /最大 7 MB/, 0],
  ["silent", {}, "。", /没有听到/, 1],
  ["refused", {}, { error: { status: 500 } }, /没能转成文字：.*改发文字/, 1],
  ["not answered", {}, { end: "hang" }, /没能转成文字：.*(超时|没有.*回)/, 1],
  ["answered with something else", {}, { error: { status: 200, body: { id: 1 } } }, /没能转成文字/, 1],
])("a message that is %s gets a sentence, and no other model is called", async (_, voice, speech, sentence, calls) => {
  const world = worldOf({ speech });
  const id = await world.say(spoken(voice), 70);
  expect(world.shown(id)).toMatch(sentence);
  expect(world.card(id)).toMatchObject({ streaming: false, buttons: [] });
  expect([world.models.calls.length, world.errors]).toEqual([calls, []]);
});

test("without a transcriber, the reply and /help say what to add, and nothing is downloaded", async () => {
  const world = worldOf({}, { speakers: ["assistant", "deepseek"] });
  const lack = /DASHSCOPE_API_KEY.*XIAREN_SPEECH_BASE_URL/;
  expect(await world.ask(spoken())).toMatch(lack);
  expect(await world.ask("/help")).toMatch(lack);
  expect(world.models.calls).toEqual([]);
  expect(world.feishu.calls.map(({ name }) => name)).not.toContain("resource.get");
  expect(await worldOf().ask("/help")).toContain("可以给我发语音");
});

test("a named service is sent a file, in place of the vendor", async () => {
  const world = worldOf({}, { environment: named("models.invalid") });
  expect(await world.ask(spoken())).toContain(`听到：${WORDS}`);
  expect(transcriptions(world)).toMatchObject([{ who: "kimi", model: "my-whisper", audio: OGG }]);
});

test.each([
  ["a vendor's key", {}, 0],
  ["a service elsewhere", named("models.invalid"), 0],
  ["a vendor's model behind this machine", named("127.0.0.1", "qwen3-asr-flash"), 0],
  ["a service on this machine", named("127.0.0.1"), 1],
])("offline, with %s", async (_, environment, calls) => {
  const world = worldOf({}, { environment: { ...environment, XIAREN_MODE: "offline" } });
  expect(await world.ask(spoken())).toMatch(calls ? /听到/ : /离线模式/);
  expect(transcriptions(world)).toHaveLength(calls);
});

test("messages that come together do not overspend, and a call that hung is counted", async () => {
  const world = worldOf({ speech: { end: "hang" } }, { environment: { XIAREN_DAILY_BUDGET: "0.02" } });
  const ids = [await world.say(spoken(), 0), await world.say(spoken(), 0), await world.say(spoken(), 200)];
  expect(transcriptions(world)).toHaveLength(1);
  expect((await world.bot.services.shared.spentToday()).total).toBeCloseTo(60 * 0.00022, 6);
  expect(ids.map(world.shown).filter((text) => text.includes("额度"))).toHaveLength(2);
});

test("a file and the voice message after it are one task", async () => {
  const world = worldOf();
  const id = await world.say({ direct: true, file: { name: "价格.txt", bytes: Buffer.from("企业版 9 万") } }, 1);
  await world.say(spoken());
  expect(world.shown(id)).toContain(`听到：${WORDS}`);
  expect(world.jobs("draft")).toMatchObject([{ prompt: expect.stringMatching(/企业版 9 万.*企业版多少钱$/s) }]);
});
