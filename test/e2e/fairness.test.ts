import { afterEach, expect, test } from "vitest";
import { advice, cast, drafted, JUDGING, unsure } from "../support/scripts.ts";
import { type VirtualOptions, VirtualWorld } from "../support/virtual-world.ts";

let w: VirtualWorld;
afterEach(() => w.stop());

function world(parts: Parameters<typeof cast>[0], options: Partial<VirtualOptions> = {}) {
  w = new VirtualWorld({ script: cast({ ...JUDGING, draft: unsure(), ...parts }), ...options });
}

// The catalogue gives Kimi one slot, and ranks it before DeepSeek.
const stuckKimi = () =>
  world(
    { kimi: (_, nth) => (nth === 1 ? { text: advice("kimi"), thinking: "想", paceMs: 15_000 } : advice("kimi")) },
    { speakers: ["assistant", "kimi", "deepseek"] },
  );
const inChat = (chat: string, text = "图片为什么打不开") => ({ text, chat, from: `ou_${chat}` });
const consulted = (id: string) => w.bodies(id, "consultation").map(({ advisor, status }) => `${advisor} ${status}`);

test("a busy advisor is passed over for an idle one, and the plan says so", async () => {
  stuckKimi();
  await w.say(inChat("oc_a"), 1);
  const id = await w.say(inChat("oc_b"), 2);
  expect(consulted(id)).toEqual(["deepseek completed"]);
  expect(w.bodies(id, "plan")[0].plan.excluded).toContainEqual({
    advisor: "kimi",
    status: "available",
    reason: "正忙于别的问题，先问别的顾问。",
  });
});

test("a task that is already waiting moves to an advisor that falls idle, at no cost to the busy one", async () => {
  stuckKimi();
  const { roster, shared } = w.bot.services;
  const never = new AbortController().signal;
  await roster.acquire("kimi", never);
  const held = await Promise.all(
    Array.from({ length: roster.get("deepseek").concurrency }, () => roster.acquire("deepseek", never)),
  );
  const ids = [await w.say(inChat("oc_a")), await w.say(inChat("oc_b"))];
  expect(w.asked()).toBe("");
  for (const release of held) release();
  await w.pass(10);
  for (const id of ids) expect(consulted(id)).toEqual(["kimi cancelled", "deepseek completed"]);
  expect(w.bodies(ids[0], "consultation")[0].diagnostic).toContain("正忙于别的问题");
  expect((await shared.health()).find(({ advisor }) => advisor === "kimi")?.failuresInARow ?? 0).toBe(0);
});

test("an advisor that was named is waited for", async () => {
  stuckKimi();
  await w.say(inChat("oc_a"), 1);
  const id = await w.say(inChat("oc_b", "问问 Kimi，图片为什么打不开"), 10);
  expect(consulted(id)).toEqual([]);
  await w.pass(300);
  expect(consulted(id)).toEqual(["kimi completed"]);
});

test("a looping model is cut off, its call is dropped, and one card says so", async () => {
  const text = ["先检查权限。", ...Array(2000).fill("然后再试一次，".repeat(20))];
  world({ draft: { text, paceMs: 10 } }, { speakers: ["assistant"], environment: { XIAREN_MODE: "fast" } });
  const id = await w.say("图片为什么打不开", 3);
  expect(w.jobs("draft").map(({ state }) => state)).toEqual(["closed"]);
  await w.pass(10);
  expect(w.feishu.repliesTo(id).length).toBeLessThanOrEqual(2);
  expect(w.shown(id)).toContain("一直在重复");
  expect(w.task(id).state.draft.text).toBe("先检查权限。然后再试一次，");
});

test("a looping advisor is asked once, and the next takes over", async () => {
  world({ doubao: { thinking: "再想想。".repeat(6000), end: "hang" } });
  const id = await w.say("图片为什么打不开", 30);
  expect(consulted(id)).toEqual(["doubao malformed", "qwen completed"]);
  expect(w.models.callsTo("doubao")).toHaveLength(1);
});

test("a long answer whose lines are nearly alike is shown whole", async () => {
  const rows = Array.from({ length: 3000 }, (_, n) => `第 ${n} 行：和上一行一样`);
  world({ draft: drafted(rows.join("\n")) });
  const shown = await w.ask("列出来", 30);
  expect(rows.filter((row) => !shown.includes(row))).toEqual([]);
});

test("/stop with nothing to stop is limited like any message, and still stops a task past the limit", async () => {
  world({ draft: { text: "还在写", end: "hang" } });
  const question = await w.say("写一篇长文", 1);
  const idle = [];
  for (let n = 0; n < 40; n++) idle.push(await w.say("/stop t-none", 0));
  await w.say("/stop", 20);
  expect(idle.filter((id) => w.shown(id))).toHaveLength(20);
  expect(w.task(question).status).toBe("cancelled");
});
