import { expect, test } from "vitest";
import { BOB } from "../../../src/sandbox/feishu/local-feishu.ts";
import { ok } from "../../../src/support/result.ts";
import { cast, drafted, JUDGING, unsure, using } from "../../support/scripts.ts";
import { VirtualWorld } from "../../support/virtual-world.ts";

const OWNER = "ou_owner";
const environment = { XIAREN_OWNERS: OWNER };
const SLOW = "选哪个库";
const QUICK = "今天星期几";

/** `SLOW` goes to an advisor who never answers; `QUICK` is answered at once. */
const world = () =>
  new VirtualWorld({
    environment,
    script: cast({
      draft: (call) => (call.messages.at(-1).text.includes(QUICK) ? drafted("星期五。") : unsure()),
      doubao: { end: "hang" },
    }),
  });
const statuses = (w, ...questions) => questions.map((id) => w.task(id).status);

test("/stop reaches a slow consultation behind a later quick answer", async () => {
  const w = world();
  const [slow, quick] = [await w.say(SLOW), await w.say(QUICK)];
  expect(statuses(w, slow, quick)).toEqual(["running", "done"]);
  expect(await w.ask("/stop")).toContain("已停止");
  expect(statuses(w, slow, quick)).toEqual(["cancelled", "done"]);
  expect(w.models.callsTo("doubao")[0].state).toBe("closed");
  expect(await w.ask("/stop")).toContain("已经结束");
});

test("each /stop takes the sender's latest open task in this chat, and nobody else's", async () => {
  const w = world();
  const first = await w.say({ text: SLOW, from: OWNER });
  const second = await w.say({ text: SLOW, from: OWNER });
  const others = [await w.say({ text: SLOW, from: BOB }), await w.say({ text: SLOW, from: OWNER, direct: true })];
  const stop = () => w.say({ text: "/stop", from: OWNER }, 1);
  await stop();
  expect(statuses(w, first, second)).toEqual(["running", "cancelled"]);
  await stop();
  await stop();
  expect(statuses(w, first, ...others)).toEqual(["cancelled", "running", "running"]);
});

test("/stop that names an ended task, by quote, thread or id, leaves the open one alone", async () => {
  const w = world();
  const [slow, quick] = [await w.say(SLOW), await w.say(QUICK)];
  const card = w.card(quick).id;
  for (const saying of [{ text: "/stop", quote: card }, { text: "/stop", thread: card }, `/stop ${w.task(quick).id}`])
    expect(await w.ask(saying)).toContain("已经结束");
  expect(w.task(slow).status).toBe("running");
});

test.each([
  ["the asker", undefined, "cancelled"],
  ["an owner", OWNER, "cancelled"],
  ["a bystander", BOB, "running"],
])("in a thread, /stop from %s aims past a later quick answer", async (_, from, status) => {
  const w = world();
  w.feishu.addChat("oc_topics", "topic");
  const thread = await w.say({ text: SLOW, chat: "oc_topics" });
  await w.say({ text: QUICK, thread });
  expect(await w.ask({ text: "/stop", from, thread })).toContain(from === BOB ? "只有提问的人" : "已停止");
  expect(w.task(thread).status).toBe(status);
});

test("/status aims at the sender's latest task, open or not", async () => {
  const w = world();
  await w.say(SLOW);
  const quick = await w.say(QUICK);
  expect(await w.ask("/status")).toContain(w.task(quick).id);
});

test.each([
  ["/solved", "pass"],
  ["/unsolved", "fail"],
])("%s aims at the sender's latest task", async (command, outcome) => {
  const w = new VirtualWorld({ script: cast({ ...JUDGING, draft: unsure() }) });
  const asked = [await w.say(SLOW), await w.say("怎么部署"), await w.say({ text: "怎么备份", from: BOB })];
  await w.say(command);
  expect(asked.map((id) => w.bodies(id, "validation").map((body) => body.outcome))).toEqual([[], [outcome], []]);
});

test.each(["/approve", "/deny"])("a bare %s decides the owner's own latest task, never another's", async (text) => {
  const tool = { name: "ticket", effect: "changes", description: "", parameters: { type: "object" } };
  const w = new VirtualWorld({
    environment,
    tools: [{ ...tool, run: async () => ok("T-1") }],
    script: cast({ draft: using("ticket", {}, () => drafted("好。")) }),
  });
  const [own, bobs] = [await w.say({ text: "建个工单", from: OWNER }), await w.say({ text: "建个工单", from: BOB })];
  await w.say({ text, from: OWNER });
  expect(await w.ask({ text, from: OWNER })).toContain("没有这个等待批准的操作");
  expect(statuses(w, own, bobs)).toEqual(["done", "waiting_user"]);
});
