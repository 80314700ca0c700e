import { expect, test } from "vitest";
import { DAY, HOUR } from "../../src/support/clock.ts";
import { cast, drafted, JUDGING, unsure } from "../support/scripts.ts";
import { VirtualWorld } from "../support/virtual-world.ts";

const HOURS = 3600;
const world = (draft, environment = { XIAREN_KEEP_DAYS: "2" }) =>
  new VirtualWorld({ script: cast({ ...JUDGING, draft }), environment });
const count = (w, table: string) => w.db.$client.prepare(`select count(*) from ${table}`).pluck().get();

test("a finished task goes after its days with all that hangs on it, and a younger one stays", async () => {
  const w = world(unsure());
  const old = w.task(await w.say("图片怎样才能出现在群里")).id;
  await w.pass(30 * HOURS);
  const young = await w.say("数据库连不上怎么办");
  await w.pass(17 * HOURS);
  expect(w.dump()).toContain(old);
  const usage = await w.bot.services.shared.usage("operator", 7);
  await w.pass(3 * HOURS);
  expect(w.dump()).not.toContain(old);
  expect(w.dump()).not.toContain("图片怎样");
  expect(w.kinds(young)).toContain("conclusion");
  expect((await w.bot.services.shared.usageOfTask(w.task(young).id)).calls).toBeGreaterThan(0);
  expect(await w.bot.services.shared.usage("operator", 7)).toEqual(usage);
  expect(w.bot.nextDue()).toBe(w.task(young).createdAt + 2 * DAY);
  expect(w.errors).toEqual([]);
});

test("without the setting nothing goes", async () => {
  const w = world(drafted("好了。"), {});
  const id = await w.say("多少钱");
  await w.pass(100 * HOURS);
  expect([w.task(id).status, w.bot.nextDue()]).toEqual(["done", undefined]);
});

test("a task stays while it is open, was worked on lately, or has an answer undelivered", async () => {
  const w = world(drafted("好了。"));
  const ids = [];
  for (let asked = 0; asked < 4; asked++) ids.push(await w.say("多少钱"));
  const [open, reopened, undelivered] = ids.map(w.task);
  const { tasks } = w.bot.services;
  tasks.update(open.id, { status: "waiting_user" });
  tasks.update(reopened.id, { state: { ...reopened.state, stoppedAt: w.clock.now() + DAY } });
  w.db.$client.prepare("update outbox_posts set pending = 1 where id = ?").run(undelivered.id);
  await w.pass(50 * HOURS);
  expect(ids.map((id) => w.task(id) !== undefined)).toEqual([true, true, true, false]);
});

test("the calls of a task that was forgotten go too", async () => {
  const w = world(drafted("好了。"));
  await w.say({ text: "/forget", quote: await w.say("多少钱") });
  expect([count(w, "tasks"), count(w, "spend")]).toEqual([0, 1]);
  await w.pass(50 * HOURS);
  expect(count(w, "spend")).toBe(0);
});

test("many go in small batches, with a pause after each", async () => {
  const w = world(drafted("好了。"), {});
  for (let asked = 0; asked < 12; asked++) await w.say("多少钱");
  w.stop();
  w.clock.step(3 * DAY);
  w.options.environment = { XIAREN_KEEP_DAYS: "2" };
  w.start();
  await w.pass(0);
  expect(count(w, "tasks")).toBe(7);
  await w.pass(1);
  expect(count(w, "tasks")).toBe(0);
});

test.each([false, true])("a date set a year ahead deletes nothing at once (restart: %s)", async (restarts) => {
  const w = world(drafted("好了。"));
  const id = await w.say("多少钱");
  w.clockErrorMs = 365 * DAY;
  if (restarts) await w.crash();
  await w.pass(3 * HOURS);
  expect(w.log.some(({ message }) => message.includes("check the date"))).toBe(true);
  w.clockErrorMs = 0;
  await w.clock.advance(44 * HOUR);
  expect(w.task(id).status).toBe("done");
  await w.pass(3 * HOURS);
  expect(w.task(id)).toBeUndefined();
});
